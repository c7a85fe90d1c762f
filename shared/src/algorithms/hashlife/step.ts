// One step of a whole universe. HashLife knows only an endless plane, so a torus is cut open where nothing has
// lived, and the step counts if life kept off the cut. A side that is a power of two is instead tiled with itself
// once life has gone all round it. Where neither will do, one generation at a time is always exact.
import { FIRST_RESTLESS_PLANE, LAYOUTS } from '../../cells/plane-layouts.ts';
import { type CellFormat, planeCount } from '../../cells/states.ts';
import { type Box, FULL_SIDE, readable, type Size, wholeField, wrap } from '../../cells/torus.ts';
import { clipped, moved, overlaid, QUARTERS, rolled, squareOf } from '../../cells/tree/rearrange-tree.ts';
import type { Computation } from '../computation.ts';
import { tidyAreal } from '../extent.ts';
import type { Edges, Forest } from './forest.ts';

/** A universe that is not extinct. */
export interface Field {
  readonly forest: Forest;
  readonly root: number;
  readonly level: number;
  readonly size: Size;
  readonly wrap: boolean;
  readonly format: CellFormat;
  readonly areal: Box | null;
  readonly bounds: Box | null;
}

export interface Axis {
  side: number;
  /** The coordinate that becomes 0. */
  cut: number;
  isTiled: boolean;
  /** Dead cells at the cut may change each other across it, which no box of life shows. */
  isTorn: boolean;
  /** How far life is from the cut, at the least. */
  margin: number;
}

/** Its root lasts until the forest next collects. */
export interface Stepped {
  root: number;
  areal: Box | null;
}

/** Whether any cell, or any in a box, has a state that may change although nothing lives. */
export function hasRestlessStates({ forest, root, level, format }: Field, box?: Box): boolean {
  const planes = LAYOUTS[format.kind].marksDeadCells ? planeCount(format) : 0;
  for (let plane = FIRST_RESTLESS_PLANE; plane < planes; plane++)
    if (forest.calls.cellsOf(box ? clipped(forest, root, level, box) : root, level, plane) > 0) return true;
  return false;
}

function arcOf(box: Box | null, axis: number): [start: number, length: number] {
  const { x, y, width, height } = box ?? { x: 0, y: 0, width: 1, height: 1 };
  return axis === 0 ? [x, width] : [y, height];
}

/** A round number well inside a gap, since moving a tree by a round number is cheap. */
function cutIn(start: number, length: number, side: number): number {
  const margin = Math.max(1, Math.floor(length / 4));
  const first = wrap(start + margin, side);
  const last = first + Math.max(0, length - 2 * margin);
  let unit = FULL_SIDE;
  while (last < side && Math.ceil(first / unit) * unit > last) unit /= 2;
  return last < side ? Math.ceil(first / unit) * unit : 0;
}

export function axesOf(field: Field): Axis[] {
  return field.size.map((side, axis) => {
    let [start, length] = arcOf(field.areal, axis);
    if (field.wrap && length === side) {
      if (2 ** Math.round(Math.log2(side)) === side)
        return { side, cut: 0, isTiled: true, isTorn: false, margin: Number.POSITIVE_INFINITY };
      [start, length] = arcOf(field.bounds, axis);
    }
    const cut = field.wrap ? cutIn(start + length, side - length, side) : side === FULL_SIDE ? side / 2 : 0;
    const before = wrap(start - cut, side);
    const line = {
      ...wholeField(field.size),
      ...(axis === 0 ? { x: cut, width: 1 } : { y: cut, height: 1 }),
    };
    const isTorn = field.wrap && hasRestlessStates(field, line);
    const margin = isTorn ? 0 : Math.max(0, Math.min(before, side - before - length));
    return { side, cut, isTiled: false, isTorn, margin };
  });
}

/**
 * A node of one level more than the root, with the universe cut open in its middle. Copies lie beside it along
 * tiled axes, and for `hasSeams` along all.
 */
export function surrounded({ forest, root, level, size }: Field, axes: Axis[], hasSeams = false): number {
  const cutOpen = rolled(forest, root, level, size, [-axes[0].cut, -axes[1].cut]);
  const half = 2 ** (level - 1);
  let node = moved(forest, forest.join(cutOpen, 0, 0, 0), level + 1, half, half);
  for (const [axis, { side, isTiled }] of axes.entries()) {
    const farthest = isTiled ? 2 * half : hasSeams ? side : 0;
    for (let distance = side; distance <= farthest; distance *= 2) {
      const [ahead, behind] = [distance, -distance].map((way) =>
        moved(forest, node, level + 1, axis === 0 ? way : 0, axis === 1 ? way : 0),
      );
      node = overlaid(forest, overlaid(forest, ahead, behind, level + 1), node, level + 1);
    }
  }
  return node;
}

/** In four parts, since the boxes of a larger node would need more than 32 bits. */
function* advanceMiddle(
  { forest, level }: Field,
  outer: number,
  exponent: number,
  phase: number,
): Computation<{ middle: number; lived: Edges }> {
  const unit = 2 ** (level - 2);
  const cornerOf = (quarter: number): number[] =>
    [quarter & 1, quarter >> 1].map((far) => (2 * far + 1) * unit);
  const parts = QUARTERS.map((at) => squareOf(forest, outer, level + 1, cornerOf(at)[0], cornerOf(at)[1]));
  const lived: Edges = [Infinity, Infinity, -Infinity, -Infinity];
  function* advanceParts(): Computation {
    for (const quarter of QUARTERS) {
      parts[quarter] = yield* forest.advance(parts[quarter], level, exponent, phase);
      for (const [at, edge] of forest.lived(level)?.entries() ?? [])
        lived[at] = (at < 2 ? Math.min : Math.max)(lived[at], edge + cornerOf(quarter)[at % 2] - 2 * unit);
    }
  }
  yield* forest.holding(parts, advanceParts());
  return { middle: forest.join(parts[0], parts[1], parts[2], parts[3]), lived };
}

function widened(field: Field, axes: Axis[], lived: Edges | null): Box | null {
  if (!field.areal) return null;
  const [[x, width], [y, height]] = axes.map(({ side, cut }, axis) => {
    const [start, length] = arcOf(field.areal, axis);
    if (!lived || length === side) return [start, length];
    const first = Math.min(wrap(start - cut, side), lived[axis]);
    const last = Math.max(wrap(start - cut, side) + length - 1, lived[2 + axis]);
    return [readable(first + cut, side), last - first + 1];
  });
  return tidyAreal({ x, y, width, height }, field.size);
}

/** 2^exponent generations, of at most a quarter of the root's side. Null if that was too many to be exact. */
export function* step(field: Field, exponent: number, phase: number): Computation<Stepped | null> {
  const { forest, level, size } = field;
  const axes = axesOf(field);
  const inField = (node: number): number =>
    clipped(forest, node, level, { x: 0, y: 0, width: size[0], height: size[1] });
  const closed = (node: number, lived: Edges | null): Stepped => ({
    root: rolled(forest, node, level, size, [axes[0].cut, axes[1].cut]),
    areal: widened(field, axes, lived),
  });
  if (exponent > 0 || axes.every(({ margin }) => margin > 1)) {
    const { middle, lived } = yield* advanceMiddle(field, surrounded(field, axes), exponent, phase);
    // Life that straddles the cut is in two pieces, both at an edge.
    const keptOff = axes.every(
      ({ side, isTiled, isTorn }, axis) =>
        isTiled || (!isTorn && lived[axis] > 0 && lived[2 + axis] < side - 1),
    );
    return keptOff ? closed(inField(middle), lived) : null;
  }
  const middle = inField((yield* advanceMiddle(field, surrounded(field, axes, field.wrap), 0, phase)).middle);
  return closed(middle, forest.extent(middle, level));
}
