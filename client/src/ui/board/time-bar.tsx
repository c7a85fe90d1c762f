import { grouped } from '@colife/shared/refusal.ts';
import { Pause, Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { shortcutOf } from '../commands/command.ts';
import { CommandIcon } from '../commands/command-controls.tsx';
import { TIME } from '../commands/time-commands.ts';
import { Tip } from '../common/icon-button.tsx';
import { compact } from '../common/wording.ts';
import { BoardContext, type BoardViewModel, useBoardModel } from './board-view-model.ts';
import { rateLabel } from './speed.ts';
import { Timeline } from './timeline.tsx';

/** `graphed` is the board on screen or, during a look at the past, the one whose past that is. */
export function TimeBar({ graphed }: { graphed: BoardViewModel }): JSX.Element {
  const { state, task, mayPropose, page } = useBoardModel();
  const moving = state.value.running || task.value !== null;
  const run = { ...TIME.run, label: moving ? 'Pause' : 'Run', icon: moving ? Pause : Play };
  return (
    <section class="bar time-bar" aria-label="Time">
      <div class="transport">
        <CommandIcon command={TIME.restart} />
        <CommandIcon command={TIME.back} />
        <CommandIcon command={run} class="run" />
        <CommandIcon command={TIME.step} />
        {!mayPropose.value && (
          <span class={moving ? 'lamp lit' : 'lamp'}>
            {moving ? 'Running' : page.screens.past.value ? 'Past' : 'Paused'}
          </span>
        )}
      </div>
      <div class="speed">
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
    <button
      type="button"
      class="button go-to"
      aria-label={TIME.goTo.label}
      onClick={() => TIME.goTo.run(model)}
    >
      Go to
      <Tip label="Go to a generation" shortcut={shortcutOf(TIME.goTo)} />
    </button>
  );
}

function Rate(): JSX.Element {
  const { speed } = useBoardModel().state.value;
  return (
    <dl class="readouts rate">
      <div>
        <dt>Gen/s</dt>
        <dd>{rateLabel(speed)}</dd>
      </div>
    </dl>
  );
}

function Figures(): JSX.Element {
  const { generation, population } = useBoardModel().figures.value;
  return (
    <dl class="readouts figures">
      <div>
        <dt>Generation</dt>
        <dd>{generation < 1e12 ? grouped(generation) : compact(generation)}</dd>
      </div>
      <div>
        <dt>Population</dt>
        <dd>{grouped(population)}</dd>
      </div>
    </dl>
  );
}
