import type { Moment } from '../moment.ts';

export interface Thinning<Kept extends Moment> {
  bytesOf(checkpoint: Kept): number;
  mostBytes: number;
  mostCheckpoints?: number;
  /** So many of the latest always stay, as does the first. 1 by default. */
  keepLatest?: number;
  /** A checkpoint whose loss is no more than this goes even within the limits. */
  negligibleLoss?: number;
  /** What else a gap between two checkpoints costs, added to the loss. */
  extraLoss?(before: Kept, after: Kept): number;
}

/**
 * Drops the checkpoints that save the least replay time, so that gaps grow with age. A checkpoint's loss is
 * the gap that it would leave, as a share of that gap's age. All three lists are oldest first.
 */
export function thin<Kept extends Moment>(
  checkpoints: readonly Kept[],
  rules: Thinning<Kept>,
): { kept: Kept[]; dropped: Kept[] } {
  const { mostBytes, mostCheckpoints = checkpoints.length, keepLatest = 1, negligibleLoss = -1 } = rules;
  const kept = [...checkpoints];
  const lossAt = (index: number): number => {
    const [before, after] = [kept[index - 1], kept[index + 1]];
    const gap = kept[index].generation === after.generation ? 0 : after.generation - before.generation;
    const age = kept[kept.length - 1].generation - after.generation + 1;
    return gap / age + (rules.extraLoss?.(before, after) ?? 0);
  };
  let bytes = kept.reduce((total, checkpoint) => total + rules.bytesOf(checkpoint), 0);
  while (kept.length > 1 + keepLatest) {
    const losses = kept.slice(1, -keepLatest).map((_, index) => lossAt(index + 1));
    const least = Math.min(...losses);
    if (least > negligibleLoss && bytes <= mostBytes && kept.length <= mostCheckpoints) break;
    bytes -= rules.bytesOf(kept.splice(losses.indexOf(least) + 1, 1)[0]);
  }
  return { kept, dropped: checkpoints.filter((checkpoint) => !kept.includes(checkpoint)) };
}
