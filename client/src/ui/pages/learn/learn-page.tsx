// The course. It needs no server, so it also works offline.

import { COURSE, type Lesson } from '@colife/shared/game/course.ts';
import { type Judgement, judge } from '@colife/shared/game/judge.ts';
import { sideOf } from '@colife/shared/game/zones.ts';
import { LIFE_RULE } from '@colife/shared/rule/rule.ts';
import { useComputed, useSignal } from '@preact/signals';
import { Check, Lightbulb, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { Logo } from '../../common/brand.tsx';
import { keysAfter, read, write } from '../../common/browser-store.ts';
import { Form, Submit } from '../../common/fields.tsx';
import { keepForOffline } from '../offline.ts';
import { DraftStatus, TrialButtons } from '../play/entry-controls.tsx';
import { EntryDraft } from '../play/entry-draft.ts';
import { openClass } from '../play/game-rooms.ts';
import { Verdict } from '../play/outcome.tsx';
import { PlayBoard } from '../play/play-board.tsx';
import { draftScene } from '../play/scenes.ts';
import '../play/play.css';
import './learn.css';

/** With a lesson's id, the key of the entry that solved it. */
const SOLVED = 'course.';

function lessonInAddress(): Lesson {
  const solved = keysAfter(SOLVED);
  const named = COURSE.find(({ id }) => `#${id}` === location.hash);
  return named ?? COURSE.find(({ id }) => !solved.includes(id)) ?? COURSE[0];
}

export function LearnPage(): JSX.Element {
  const lesson = useSignal(lessonInAddress());
  const solved = useSignal(keysAfter(SOLVED));
  useEffect(() => {
    document.title = 'Learn · colife';
    keepForOffline();
    addEventListener('hashchange', () => (lesson.value = lessonInAddress()));
  }, []);
  const { id, title, text } = lesson.value;
  return (
    <main class="play">
      <header>
        <a class="icon-button" href="/" aria-label="Lobby">
          <Logo />
        </a>
        <h1>{title}</h1>
        <span class="tag">
          {solved.value.length} of {COURSE.length} solved
        </span>
      </header>
      <div class="heading">
        <nav class="lessons" aria-label="Lessons">
          {COURSE.map((each, at) => (
            <a
              key={each.id}
              href={`#${each.id}`}
              title={each.title}
              aria-label={`${each.title}${solved.value.includes(each.id) ? ', solved' : ''}`}
              aria-current={each.id === id}
            >
              {solved.value.includes(each.id) ? <Check class="met" /> : at + 1}
            </a>
          ))}
        </nav>
        <p class="task">{text}</p>
      </div>
      <Attempt key={id} lesson={lesson.value} onSolved={() => (solved.value = keysAfter(SOLVED))} />
    </main>
  );
}

function Attempt({ lesson, onSolved }: { lesson: Lesson; onSolved(): void }): JSX.Element {
  const { id, game, title, text, hint } = lesson;
  const draft = useMemo(() => {
    const zone = { x: 0, y: 0, width: sideOf(game), height: sideOf(game) };
    const made = new EntryDraft(game, { zone, colour: 0, cells: game.cells }, LIFE_RULE);
    made.replace(JSON.parse(read(SOLVED + id) ?? '[]'));
    return made;
  }, []);
  useEffect(() => () => draft.reset(), []);
  const scene = useComputed(() => draftScene(draft));
  const checked = useSignal<(Judgement & { entry: unknown }) | null>(null);
  const showsHint = useSignal(false);
  const verdict = checked.value?.entry === draft.cells.value ? checked.value : null;
  const check = (): void => {
    const entry = draft.cells.value;
    checked.value = { ...judge(game, entry, LIFE_RULE), entry };
    if (checked.value.met || game.goal.kind !== 'predict') draft.run();
    if (!checked.value.met) return;
    write(SOLVED + id, JSON.stringify(entry));
    onSolved();
  };
  const next = COURSE[COURSE.indexOf(lesson) + 1];
  return (
    <>
      <div class="stage">
        <PlayBoard
          scene={scene}
          label="Your zone. Arrows move, and Space places."
          onTouch={(cell, isDrag) => draft.touch(cell, isDrag)}
        />
      </div>
      <div class="sheet">
        <div class="attempt">{verdict ? <Verdict {...verdict} /> : <DraftStatus draft={draft} />}</div>
        <div class="sheet-buttons">
          <TrialButtons draft={draft} onClear={() => draft.replace([])} />
          {verdict?.met ? (
            <a class="button primary large" href={next ? `#${next.id}` : '/'}>
              {next ? 'Next' : 'Finish'}
            </a>
          ) : (
            <Button label="Check" class="primary large" run={check} />
          )}
        </div>
        {showsHint.value && <p class="muted">{hint}</p>}
        <Form onSubmit={() => openClass({ name: title, brief: text, game: { ...game, hostPlays: false } })}>
          <Button
            label="Hint"
            icon={Lightbulb}
            class="grow"
            aria-pressed={showsHint.value}
            run={() => (showsHint.value = !showsHint.value)}
          />
          <Submit label="Set for a class" icon={Users} class="grow" />
        </Form>
      </div>
    </>
  );
}
