import { COURSE } from '@colife/shared/game/course.ts';
import type { Game, Goal } from '@colife/shared/protocol/game.ts';
import { DEFAULT_GAME, GAME_LIMITS } from '@colife/shared/protocol/game-limits.ts';
import { COLOUR_COUNT, LIMITS } from '@colife/shared/protocol/limits.ts';
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { type Answers, Field, Form, Select, Switch } from '../../common/fields.tsx';

export interface GameChoice {
  game: Game;
  brief: string;
}

interface GameFormProps {
  initial: GameChoice;
  onSubmit(choice: GameChoice, answers: Answers): unknown;
  /** Further fields, and the buttons. */
  children: ComponentChildren;
}

/** A prediction needs given cells, which only the course's lessons bring. */
const GOALS = {
  duel: 'Duel: the most cells of your colour',
  'still-life': 'Make a still life',
  oscillator: 'Make an oscillator',
  spaceship: 'Make a spaceship',
  becomes: 'Make a given object',
  extinct: 'Make it die out',
  'longest-life': 'Last the longest',
  'most-cells': 'Grow the most cells',
};

export const USUAL_CHALLENGE: Game = {
  goal: { kind: 'oscillator' },
  cells: 8,
  seconds: 180,
  generations: 50,
  rounds: 1,
  hostPlays: false,
};

const OPTIONS: Record<string, string> = {
  ...GOALS,
  ...Object.fromEntries(COURSE.map(({ id, title }, at) => [`lesson ${id}`, `Lesson ${at + 1}: ${title}`])),
};

function choiceNamed(name: string): GameChoice {
  const lesson = COURSE.find(({ id }) => name === `lesson ${id}`);
  if (lesson) return { game: { ...lesson.game, hostPlays: false }, brief: lesson.text };
  return {
    game: name === 'duel' ? DEFAULT_GAME : { ...USUAL_CHALLENGE, goal: { kind: name } as Goal },
    brief: '',
  };
}

export function GameForm({ initial, onSubmit, children }: GameFormProps): JSX.Element {
  const lesson = COURSE.find(({ text }) => text === initial.brief);
  const name = useSignal(lesson ? `lesson ${lesson.id}` : initial.game.goal.kind);
  const choice = useSignal(initial);
  const { game, brief } = choice.value;
  const { goal, hostPlays = true } = game;
  const submit = (answers: Answers): unknown => {
    const [cells, seconds, generations, rounds] = (
      ['cells', 'seconds', 'generations', 'rounds'] as const
    ).map((field) => answers.whole(field, 1, GAME_LIMITS[field]));
    const chosen = { ...game, cells, seconds, generations, rounds };
    if (goal.kind === 'becomes') chosen.goal = { kind: goal.kind, apgcode: answers.text('apgcode') };
    if (goal.kind === 'duel') chosen.computers = answers.whole('computers', 0, COLOUR_COUNT - 1);
    return onSubmit({ game: chosen, brief: answers.text('brief') }, answers);
  };
  const choose = (to: string): void => {
    [name.value, choice.value] = [to, choiceNamed(to)];
  };
  return (
    <Form class="stack" onSubmit={submit}>
      <Select label="Goal" options={OPTIONS} value={name.value} onChange={choose} />
      {goal.kind === 'becomes' && (
        <Field label="Its apgcode, as Identify shows it" name="apgcode" initial={goal.apgcode ?? 'xs6_696'} />
      )}
      <label class="field">
        <span>The task in your own words</span>
        <textarea
          key={brief}
          name="brief"
          rows={3}
          maxLength={LIMITS.briefLength}
          placeholder="Optional"
          defaultValue={brief}
        />
      </label>
      <div class="row pairs">
        <Field label="Cells" name="cells" inputMode="numeric" initial={game.cells} />
        <Field label="Seconds" name="seconds" inputMode="numeric" initial={game.seconds} />
        <Field label="Generations" name="generations" inputMode="numeric" initial={game.generations} />
        <Field label="Rounds" name="rounds" inputMode="numeric" initial={game.rounds} />
      </div>
      {goal.kind === 'duel' && (
        <Field label="Computer players" name="computers" initial={game.computers ?? 0} />
      )}
      <Switch
        label="I play too"
        on={hostPlays}
        onChange={(on) => (choice.value = { brief, game: { ...game, hostPlays: on } })}
      />
      {children}
    </Form>
  );
}
