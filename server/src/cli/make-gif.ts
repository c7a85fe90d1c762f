import type { Life } from '@colife/shared/engine/life.ts';
import { drawGif } from '@colife/shared/pictures/gif.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { GifFlags } from './gif-options.ts';
import { progressBar } from './progress.ts';

const BAR_STEPS = 1000;

/** Of the next generations, computed in a copy. */
export function makeGif(
  life: Life,
  generations: number,
  { from = life.generation, step, fps, theme, timeLapse, whole }: GifFlags,
): Uint8Array {
  if (from < life.generation) {
    const start = grouped(life.generation);
    throw new Refusal(
      'bad-request',
      `Generation ${grouped(from)} is out of reach: the file starts at ${start}.`,
    );
  }
  const request = {
    from,
    to: life.generation + generations,
    step,
    fps,
    theme,
    timeLapse,
    follow: whole ? false : undefined,
  };
  const slices = drawGif({ state: life.encode(), edits: [] }, request);
  // It shows only on a terminal.
  const bar = progressBar('drawing the GIF');
  bar.start(BAR_STEPS, 0);
  try {
    for (let slice = slices.next(); ; slice = slices.next()) {
      if (slice.done) return slice.value;
      bar.update(Math.floor(slice.value * BAR_STEPS));
    }
  } finally {
    bar.stop();
  }
}
