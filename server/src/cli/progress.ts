import type { Life } from '@colife/shared/engine/life.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { SingleBar } from 'cli-progress';

const SLICE_MS = 100;

/** On standard error. `words` may name figures in braces. */
export function progressBar(words: string): SingleBar {
  return new SingleBar({
    format: `{bar} {percentage}%  ${words}  {eta_formatted} left`,
    barsize: 24,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // Cuts long lines rather than changing the terminal's mode, which Ctrl+C would leave changed.
    linewrap: true,
    gracefulExit: false,
  });
}

/** Steps in slices that take about a tenth of a second, and shows a bar between them. */
export function stepWithProgress(life: Life, generations: number): void {
  const bar = progressBar('generation {generation}  population {population}');
  const figures = (): object => ({
    generation: grouped(life.generation),
    population: grouped(life.population),
  });
  bar.start(generations, 0, figures());
  try {
    const from = life.generation;
    for (let done = 0; done < generations; done = life.generation - from) {
      life.stepToward(generations - done, SLICE_MS);
      bar.update(life.generation - from, figures());
    }
  } finally {
    bar.stop();
  }
}
