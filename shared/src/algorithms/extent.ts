import {
  mergeSpans,
  occupiedSpans,
  type Projection,
  projectionsOf,
  type Span,
  smallestArc,
} from '../cells/arcs.ts';
import type { Cells } from '../cells/cells.ts';
import { type Box, readable, type Size, wrap } from '../cells/torus.ts';
import type { Pyramid, Square } from './pyramid.ts';

function boxOf([left, right]: Span, [top, bottom]: Span, [width, height]: Size): Box {
  return {
    x: readable(left, width),
    y: readable(top, height),
    width: right - left + 1,
    height: bottom - top + 1,
  };
}

/**
 * The smallest arcs that hold the live cells. The widest gap between squares is the widest of all once
 * no square is wide enough to hide another, so most universes are settled at the top of the pyramid.
 */
export function boundsOf(pyramid: Pyramid): Box | null {
  const top = pyramid.children();
  if (top.length === 0) return null;
  return boxOf(arcAlong(pyramid, top, 0), arcAlong(pyramid, top, 1), pyramid.size);
}

function arcAlong(pyramid: Pyramid, top: Square[], axis: 0 | 1): Span {
  const side = pyramid.size[axis];
  const spanOf = (square: Square): Span =>
    axis === 0
      ? [readable(square.left, side), readable(square.right, side)]
      : [readable(square.top, side), readable(square.bottom, side)];
  const projection: Projection = new Map();
  let branches: Square[] = [];
  let opened = 0;
  const take = (square: Square): void => {
    opened++;
    if (square.level > 0) branches.push(square);
    else pyramid.addProjection(projection, square, axis);
  };
  if (!pyramid.wraps) return hullOf(top.map(spanOf));
  for (const square of top) take(square);
  for (;;) {
    const spans = branches.map(spanOf);
    const lengths = spans.map(([first, last]) => last - first);
    const widest = lengths.reduce((most, length) => Math.max(most, length), 0);
    const arc = smallestArc(mergeSpans(spans.concat(occupiedSpans(projection, side))), side);
    const gap = side - (arc[1] - arc[0] + 1);
    if (widest <= gap || opened > pyramid.mostSquares) return arc;
    const coarse = branches;
    branches = [];
    coarse.forEach((branch, index) => {
      if (lengths[index] <= Math.max(gap, widest / 4)) branches.push(branch);
      else if (branch.level <= pyramid.projectionLevel) pyramid.addProjection(projection, branch, axis);
      else for (const square of pyramid.children(branch)) take(square);
    });
  }
}

function hullOf(spans: Span[]): Span {
  return spans.reduce(([first, last], span) => [Math.min(first, span[0]), Math.max(last, span[1])]);
}

/** The smallest box that holds both the areal and some new cells. */
export function widenAreal(areal: Box | null, cells: Cells, size: Size, wraps: boolean): Box | null {
  const [columns, rows] = projectionsOf(cells);
  if (columns.size === 0) return areal;
  const across = occupiedSpans(columns, size[0]);
  const down = occupiedSpans(rows, size[1]);
  if (!wraps) {
    if (areal) across.push([areal.x, areal.x + areal.width - 1]);
    if (areal) down.push([areal.y, areal.y + areal.height - 1]);
    return boxOf(hullOf(across), hullOf(down), size);
  }
  if (!areal) return boxOf(smallestArc(across, size[0]), smallestArc(down, size[1]), size);
  return boxOf(
    widenArc(areal.x, areal.width, across, size[0]),
    widenArc(areal.y, areal.height, down, size[1]),
    size,
  );
}

function widenArc(start: number, length: number, spans: Span[], side: number): Span {
  const fromStart: Span[] = [[0, length - 1]];
  for (const span of spans) {
    const first = wrap(span[0] - start, side);
    const last = first + span[1] - span[0];
    fromStart.push([first, Math.min(last, side - 1)]);
    if (last >= side) fromStart.push([0, last - side]);
  }
  const [first, last] = smallestArc(mergeSpans(fromStart), side);
  return [start + first, start + last];
}

/** An areal that goes all the way round has no ends, and is shown from the lowest coordinate. */
export function tidyAreal(areal: Box, [width, height]: Size): Box {
  const lowest = (side: number): number => Math.min(0, readable(Math.floor(side / 2), side));
  return {
    ...areal,
    x: areal.width === width ? lowest(width) : areal.x,
    y: areal.height === height ? lowest(height) : areal.y,
  };
}
