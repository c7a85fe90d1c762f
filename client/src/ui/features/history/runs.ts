import { type Box, boxesOverlap, type Size, shortWay } from '@colife/shared/cells/torus.ts';
import type { HistoryEntry } from '@colife/shared/protocol/model.ts';

/** A stroke joins its author's run if it is this soon after it, this near in cells, and this small. */
const STROKE = { gapMs: 30_000, reach: 64, mostCells: 500 };

/** One line of the history: an edit, or strokes of one person that all stand or are all reverted. */
export interface Run {
  /** Newest first. */
  edits: HistoryEntry[];
  box: Box | null;
}

/** Both lists are newest first. What others draw meanwhile does not end a run. */
export function foldIntoRuns(entries: HistoryEntry[], size: Size): Run[] {
  const runs: Run[] = [];
  const open = new Map<string, { edits: HistoryEntry[]; box: Box }>();
  for (const entry of entries.toReversed()) {
    const { author, box, added, removed, reverted, time } = entry;
    const key = `${author?.id} ${reverted}`;
    const run = open.get(key);
    if (!author || !box || added + removed > STROKE.mostCells) {
      open.delete(key);
      runs.push({ edits: [entry], box });
    } else if (
      run &&
      (time ?? 0) - (run.edits[0].time ?? 0) <= STROKE.gapMs &&
      boxesOverlap(widened(run.box, STROKE.reach), box, size)
    ) {
      run.edits.unshift(entry);
      run.box = boxAround(run.box, box, size);
    } else {
      const begun = { edits: [entry], box };
      open.set(key, begun);
      runs.push(begun);
    }
  }
  return runs.sort((a, b) => b.edits[0].id - a.edits[0].id);
}

export function widened({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** Joins them the short way round. */
function boxAround(a: Box, b: Box, size: Size): Box {
  const span = (
    start: number,
    length: number,
    other: number,
    otherLength: number,
    side: number,
  ): number[] => {
    const middles = [start + Math.floor(length / 2), other + Math.floor(otherLength / 2)];
    const near = middles[0] + shortWay(middles[0], middles[1], side) - Math.floor(otherLength / 2);
    const from = Math.min(start, near);
    return [from, Math.min(side, Math.max(start + length, near + otherLength) - from)];
  };
  const [x, width] = span(a.x, a.width, b.x, b.width, size[0]);
  const [y, height] = span(a.y, a.height, b.y, b.height, size[1]);
  return { x, y, width, height };
}
