import type { Box } from '@colife/shared/cells/torus.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import type { ComponentChildren, JSX } from 'preact';
import { scaleInWords } from '../../../view/zoom.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { CommandItem, CommandSwitch } from '../../board/command-controls.tsx';
import { isLogarithmic } from '../../board/population-history.ts';
import { proposeRule } from '../../board/propose-rule.ts';
import { useRoomOnScreen } from '../../board/room-view-model.ts';
import { rateLabel } from '../../board/speed.ts';
import { type Answers, Field, Form, SettingForm, Submit, Switch } from '../../common/fields.tsx';
import { RuleField } from '../../common/rules/rule-field.tsx';
import {
  boxLabel,
  cellLabel,
  compact,
  durationLabel,
  ruleNames,
  sizeLabel,
  verdictLabel,
} from '../../common/wording.ts';
import { TIME } from '../time/index.ts';
import { CHANGE_SIZE } from './size-dialog.tsx';

export function InfoPanel(): JSX.Element {
  const { mayPropose } = useBoardModel();
  return (
    <>
      <Facts />
      {mayPropose.value && <Proposals />}
      <GraphAxis />
      <Notes />
    </>
  );
}

interface FactProps {
  label: string;
  /** What experts call it. */
  term?: string;
  children: ComponentChildren;
}

function Fact({ label, term, children }: FactProps): JSX.Element {
  return (
    <div>
      <dt title={term}>{label}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Facts(): JSX.Element {
  const { figures, state, viewport, editor, mayPropose } = useBoardModel();
  const room = useRoomOnScreen();
  const { generation, population, bounds, areal, verdict } = figures.value;
  const { rule, size, speed, running, start, pastDropped } = state.value;
  const pulse = room?.pulse.value;
  const cursor = editor.cursor.value;
  const placed = (box: Box | null): string => (box ? `${boxLabel(box)} at ${cellLabel(box, size)}` : 'None');
  return (
    <dl class="facts">
      <Fact label="Generation">{grouped(generation)}</Fact>
      <Fact label="Population">{grouped(population)}</Fact>
      <Fact label="Outcome" term="Verdict">
        {verdict && areal ? verdictLabel(verdict) : areal ? 'No repeat found' : 'Nothing has lived yet'}
      </Fact>
      <Fact label="Rule">{ruleNames(rule).join(', ')}</Fact>
      <Fact label="Size">{sizeLabel(size)}</Fact>
      {!figures.value.wrap && <Fact label="Edges">All is dead beyond them</Fact>}
      <Fact label="Area reached" term="Areal">
        {placed(viewport.settings.arealByLiveCells.value ? bounds : areal)}
      </Fact>
      <Fact label="Scale">{scaleInWords(viewport.zoom.value)}</Fact>
      <Fact label="Pointer">{cursor ? cellLabel(cursor, size) : '–'}</Fact>
      {pulse && <Fact label="Time run">{durationLabel(pulse.runMs)}</Fact>}
      {pulse && (
        <Fact label="Generations a second">
          {compact(running ? pulse.generationsPerSecond : 0)}
          {!speed.hyperspeed && ` of ${rateLabel(speed)}`}
        </Fact>
      )}
      {!mayPropose.value && <Fact label="Delay">{grouped(speed.delayMs)} ms</Fact>}
      {!mayPropose.value && <Fact label="Generations per step">{grouped(speed.generationsPerStep)}</Fact>}
      {pulse?.generationsPerStep && speed.hyperspeed && (
        <Fact label="Hyperspeed's step">{grouped(pulse.generationsPerStep)}</Fact>
      )}
      {pastDropped && <Fact label="Past dropped before">generation {grouped(start)}</Fact>}
      {room && (
        <Fact label="Computed">{room.connection.mirroring ? 'In this browser' : 'On the server'}</Fact>
      )}
      {room?.onBroadcast.value && <Fact label="Broadcast">A few seconds behind</Fact>}
    </dl>
  );
}

function Proposals(): JSX.Element {
  const model = useBoardModel();
  const { speed, rule } = model.state.value;
  const setSpeed = (answers: Answers): Promise<boolean> =>
    model.propose({
      kind: 'speed',
      delayMs: answers.whole('delay', 0, LIMITS.delayMs),
      generationsPerStep: answers.whole('step', 1),
      ...(speed.hyperspeed && { hyperspeed: true }),
    });
  const travel = (answers: Answers): Promise<boolean> => {
    const generations = answers.whole('generations', 1);
    if (answers.text('way') === 'back') return model.propose({ kind: 'rewind', generations });
    return model.propose({ kind: 'step', generations });
  };
  const goTo = (answers: Answers): Promise<boolean> => model.goTo(answers.whole('generation', 0));
  return (
    <section class="stack">
      <h3>{useRoomOnScreen() ? 'Propose' : 'Change'}</h3>
      <SettingForm onSubmit={setSpeed}>
        <Field label="Delay in ms" name="delay" initial={Math.round(speed.delayMs)} inputMode="numeric" />
        <Field
          label="Generations per step"
          name="step"
          initial={speed.generationsPerStep}
          inputMode="numeric"
        />
        <Submit label="Set" aria-label="Set the speed" />
      </SettingForm>
      <CommandSwitch command={TIME.hyperspeed} hint="The step doubles for as long as the computer keeps up" />
      <Form onSubmit={travel}>
        <Field label="Generations" name="generations" initial={100} inputMode="numeric" />
        <Submit label="Forward" name="way" value="forward" />
        <Submit label="Back" name="way" value="back" />
      </Form>
      <Form onSubmit={goTo}>
        <Field label="Go to generation" name="generation" inputMode="numeric" />
        <Submit label="Go" />
      </Form>
      {model.mayChangeRule.value && (
        <SettingForm onSubmit={(answers) => proposeRule(model, answers.text('rule'))}>
          <RuleField initial={ruleTitle(rule)} />
          <Submit label="Set" aria-label="Set the rule" />
        </SettingForm>
      )}
      <CommandItem command={TIME.restart} />
      <CommandItem command={CHANGE_SIZE} />
    </section>
  );
}

function GraphAxis(): JSX.Element {
  const model = useBoardModel();
  return (
    <Switch
      label="Logarithmic graph"
      hint="Each tenfold of generations gets the same width"
      on={isLogarithmic(model)}
      onChange={(on) => (model.page.view.logarithmicGraph.value = on)}
    />
  );
}

function Notes(): JSX.Element | null {
  const { name, author, comments } = useBoardModel().state.value.notes;
  if (!name && !author && comments.length === 0) return null;
  return (
    <section class="stack">
      <h3>From the pattern's file</h3>
      {(name || author) && <p>{[name, author].filter(Boolean).join(' · ')}</p>}
      {comments.length > 0 && <p class="comments">{comments.join('\n')}</p>}
    </section>
  );
}
