import { COLOURS } from '@colife/shared/cells/cells.ts';
import { countWhile } from '@colife/shared/count-while.ts';
import type { PopulationGraph, ScoreSample } from '@colife/shared/protocol/model.ts';

type Points = PopulationGraph['points'];

/**
 * For each colour that has cells, the curve of its score plus those of the colours before it.
 *
 * Scores are sampled less often than the population, and curves through them would leave gaps under its peaks. So
 * they only give each colour's share, and the shares divide the population at each of its own samples.
 */
export function scoreStack(points: Points, scores: ScoreSample[]): { colour: number; top: Points }[] {
  const populations = new Map(points);
  const upTo = ([, ...cells]: ScoreSample, colour: number): number =>
    cells.slice(0, colour + 1).reduce((sum, score) => sum + score, 0);
  // How many cells have no colour is known only where both were sampled.
  const coloured: Points = scores.flatMap((sample) => {
    const population = populations.get(sample[0]);
    return population ? [[sample[0], Math.min(1, upTo(sample, COLOURS) / population)]] : [];
  });
  const scored = scores.filter((sample) => upTo(sample, COLOURS) > 0);
  const colours = [...Array(COLOURS).keys()].filter((colour) =>
    scores.some((sample) => sample[1 + colour] > 0),
  );
  return colours.map((colour) => {
    const shares: Points = scored.map((sample) => [sample[0], upTo(sample, colour) / upTo(sample, COLOURS)]);
    const top: Points = points.map(([at, population]) => [
      at,
      at < scores[0][0] ? 0 : population * valueAt(coloured, at) * valueAt(shares, at),
    ]);
    return { colour, top };
  });
}

/** On straight lines between the samples, and level beyond them. */
function valueAt(samples: Points, generation: number): number {
  const next = countWhile(samples.length, (index) => samples[index][0] <= generation);
  const [before, after] = [samples[next - 1], samples[next]];
  if (!before || !after) return (before ?? after)?.[1] ?? 1;
  return before[1] + ((after[1] - before[1]) * (generation - before[0])) / (after[0] - before[0]);
}
