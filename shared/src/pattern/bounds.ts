import { occupiedSpans, projectionsOf, type Span, smallestArc } from '../cells/arcs.ts';
import type { Cells } from '../cells/cells.ts';
import { type Box, FULL_SIDE, FULL_SIZE, type Size } from '../cells/torus.ts';

/** The smallest box that holds the cells and any marks, which may cross the seam. Null if there are none. */
export function cellBounds(cells: Cells, size: Size = FULL_SIZE): Box | null {
  return boundsBy(cells, size, smallestArc);
}

/** As `cellBounds`, but never across the seam of a side below 2^32, where Golly's grid ends. */
export function unbrokenBounds(cells: Cells, size: Size): Box | null {
  return boundsBy(cells, size, (spans, side) =>
    side === FULL_SIDE ? smallestArc(spans, side) : [spans[0][0], spans[spans.length - 1][1]],
  );
}

function boundsBy(
  cells: Cells,
  [width, height]: Size,
  cover: (spans: Span[], side: number) => Span,
): Box | null {
  const [columns, rows] = projectionsOf(cells.occupied());
  if (columns.size === 0) return null;
  const [left, right] = cover(occupiedSpans(columns, width), width);
  const [top, bottom] = cover(occupiedSpans(rows, height), height);
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
