import { grouped } from '@colife/shared/refusal.ts';
import { RateMeter } from '@colife/shared/time/rate-meter.ts';
import { Pause, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { BoardContext, type BoardViewModel, useBoardModel } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { shortcutOf } from '../../board/command.ts';
import { CommandIcon } from '../../board/command-controls.tsx';
import { rateLabel } from '../../board/speed.ts';
import { abbreviated, compact } from '../../common/wording.ts';
import { TIME } from './index.ts';
import { Timeline } from './timeline.tsx';

const RATE_WINDOW_MS = 1000;

/** `graphed` is the board on screen or, during a look at the past, the one whose past that is. */
export function TimeBar({ graphed }: { graphed: BoardViewModel }): JSX.Element {
  const { state, task, mayPropose, page } = useBoardModel();
  const moving = state.value.running || task.value !== null;
  const run = { ...TIME.run, label: moving ? 'Pause' : 'Run', icon: moving ? Pause : Play };
  return (
    <section class="bar time-bar" aria-label="Time">
      <div class="transport">
        <CommandIcon command={TIME.toStart} class="extra" />
        <CommandIcon command={TIME.back} class="extra" />
        <CommandIcon command={run} class="run" />
        <CommandIcon command={TIME.step} />
        {!mayPropose.value && (
          <span class={moving ? 'lamp lit' : 'lamp'}>
            {moving ? 'Running' : page.screens.past.value ? 'Past' : 'Paused'}
          </span>
        )}
      </div>
      <div class="speed extra-on-phone">
        <CommandIcon command={TIME.slower} />
        <Rate />
        <CommandIcon command={TIME.faster} />
      </div>
      <Figures />
      <GoTo />
      <BoardContext.Provider value={graphed}>
        <Timeline key={graphed} />
      </BoardContext.Provider>
    </section>
  );
}

function GoTo(): JSX.Element | null {
  const model = useBoardModel();
  if (!model.mayPropose.value) return null;
  return (
    <Button
      label="Go to"
      tip="Go to a generation"
      shortcut={shortcutOf(TIME.goTo)}
      class="go-to extra"
      aria-label={TIME.goTo.label}
      run={() => TIME.goTo.run(model)}
    />
  );
}

function Rate(): JSX.Element {
  const { speed, running } = useBoardModel().state.value;
  return (
    <dl class="readouts rate" title="Generations a second">
      <div>
        <dt>{speed.hyperspeed && running ? 'Hyper' : 'Speed'}</dt>
        <dd>{speed.hyperspeed && running ? <MeasuredRate /> : rateLabel(speed)}</dd>
      </div>
    </dl>
  );
}

function MeasuredRate(): JSX.Element {
  const { generation } = useBoardModel().figures.value;
  const meter = useMemo(() => new RateMeter(RATE_WINDOW_MS), []);
  return <>{compact(meter.perSecond(performance.now(), generation))}</>;
}

function Figures(): JSX.Element {
  const { generation, population } = useBoardModel().figures.value;
  return (
    <dl class="readouts figures">
      <Figure label="Generation" value={generation} exactBelow={1e10} />
      <Figure label="Population" value={population} exactBelow={generation < 1e8 ? 1e8 : 1e7} />
    </dl>
  );
}

/** The limits let both figures fit a phone. The Info panel has every digit. */
function Figure({
  label,
  value,
  exactBelow,
}: {
  label: string;
  value: number;
  exactBelow: number;
}): JSX.Element {
  return (
    <div>
      <dt>{label}</dt>
      <dd title={grouped(value)}>{value < exactBelow ? grouped(value) : abbreviated(value, 4)}</dd>
    </div>
  );
}
