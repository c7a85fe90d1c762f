import { Flag, Minus, Play, Plus, SkipBack, StepBack, StepForward } from 'lucide-preact';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { nextSpeed } from '../../board/speed.ts';
import { GenerationDialog } from './generation-dialog.tsx';

function runOrPause(model: BoardViewModel): Promise<boolean> {
  const { state, task } = model.board;
  return model.propose({ kind: state.running || task ? 'pause' : 'run' });
}

function goForward(model: BoardViewModel, generations: number): Promise<unknown> {
  return model.proposeInTurn(() => ({ kind: 'step', generations }));
}

function goBack(model: BoardViewModel, generations: number): Promise<unknown> {
  return model.proposeInTurn(() => {
    const { picture, state } = model.board;
    if (picture.generation > state.start || state.running) return { kind: 'rewind', generations };
    model.page.notify({ text: 'This is the earliest generation.' });
    return null;
  });
}

/** One who decides alone has seen no ballot, and so none of the ways to keep later edits. */
async function rewindToStart(model: BoardViewModel): Promise<void> {
  const { board, page } = model;
  const to = board.state.start;
  if (!(await model.propose({ kind: 'rewind', to })) || !(await board.graph()).future?.edits.length) return;
  page.notify({
    text: 'A run from here goes without the later edits.',
    offer: {
      label: 'Replay with them',
      accept: () => page.attempt(() => model.propose({ kind: 'replay', to })),
    },
  });
}

function changeSpeed(model: BoardViewModel, direction: 1 | -1): Promise<unknown> {
  return model.proposeInTurn(() => {
    const speed = nextSpeed(model.board.state.speed, direction);
    return speed && { kind: 'speed', ...speed };
  });
}

function toggleHyperspeed(model: BoardViewModel): Promise<unknown> {
  return model.proposeInTurn(() => {
    const { hyperspeed, ...speed } = model.board.state.speed;
    return { kind: 'speed', ...speed, ...(!hyperspeed && { hyperspeed: true }) };
  });
}

function stepSize(model: BoardViewModel): number {
  return model.board.state.speed.generationsPerStep;
}

const needs = 'proposing';

export const TIME = {
  run: { label: 'Run or pause', icon: Play, keys: ['Enter'], needs, run: runOrPause },
  step: {
    label: 'Step',
    icon: StepForward,
    keys: ['Space'],
    needs,
    repeats: true,
    run: (model) => goForward(model, 1),
  },
  back: {
    label: 'Step back',
    icon: StepBack,
    keys: ['Backspace'],
    needs,
    repeats: true,
    run: (model) => goBack(model, 1),
  },
  stride: {
    label: 'Forward by the step size',
    keys: ['Shift+Space'],
    needs,
    repeats: true,
    run: (model) => goForward(model, stepSize(model)),
  },
  strideBack: {
    label: 'Back by the step size',
    keys: ['Shift+Backspace'],
    needs,
    repeats: true,
    run: (model) => goBack(model, stepSize(model)),
  },
  toStart: {
    label: 'Rewind to the start',
    icon: SkipBack,
    keys: ['Shift+R'],
    needs,
    run: rewindToStart,
  },
  restart: {
    label: 'Make this the start',
    icon: Flag,
    keys: ['Shift+O'],
    needs: 'replacing',
    run: (model) => model.propose({ kind: 'restart' }),
  },
  goTo: {
    label: 'Go to a generation…',
    keys: ['Shift+G'],
    needs,
    run: ({ page }) => (page.dialog.value = { title: 'Go to a generation', Body: GenerationDialog }),
  },
  faster: {
    label: 'Faster',
    icon: Plus,
    keys: ['+', '='],
    needs,
    addsUp: true,
    run: (model) => changeSpeed(model, 1),
  },
  slower: {
    label: 'Slower',
    icon: Minus,
    keys: ['-', '_'],
    needs,
    addsUp: true,
    run: (model) => changeSpeed(model, -1),
  },
  hyperspeed: {
    label: 'Hyperspeed',
    keys: ['*'],
    needs,
    active: (model) => model.state.value.speed.hyperspeed ?? false,
    run: toggleHyperspeed,
  },
} satisfies Record<string, Command>;
