// The fast path: B3/S23 on a block of whole chunks, with no branch that depends on the cells.
import { conway, fromEast, fromWest, ones, rowsAbove, rowsBelow, twos } from './adders';
import { CHANGE_BYTES, CHANGES } from './block';
import {
  CELL_BYTES,
  CELLS_AT,
  Chunk,
  EAST,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  Universe,
  WEST,
} from './layout';

// @inline
function cellsToward(chunk: Chunk, direction: u32, copy: usize): usize {
  return changetype<usize>(chunk.neighbour(direction)) + copy;
}

// @inline
function above(chunk: Chunk, direction: u32, copy: usize, cells: usize): v128 {
  return rowsAbove(v128.load(cellsToward(chunk, direction, copy), 112), v128.load(cells, 112));
}

// @inline
function below(chunk: Chunk, direction: u32, copy: usize, cells: usize): v128 {
  return rowsBelow(v128.load(cells), v128.load(cellsToward(chunk, direction, copy)));
}

/** From three vectors of rows, each with its western and eastern neighbours. Repeated sums are done once. */
// @inline
function fate(
  aw: v128,
  ae: v128,
  a: v128,
  bw: v128,
  be: v128,
  b: v128,
  cw: v128,
  ce: v128,
  c: v128,
  cell: v128,
): v128 {
  return conway(
    ones(aw, ae, a),
    twos(aw, ae, a),
    ones(bw, be, b),
    twos(bw, be, b),
    ones(cw, ce, c),
    twos(cw, ce, c),
    cell,
  );
}

/** Stores a vector of the new generation, and returns where it differs from two generations ago. */
// @inline
function put(target: usize, rows: v128): v128 {
  const change = v128.xor(rows, v128.load(target));
  v128.store(target, rows);
  return change;
}

/**
 * Written out in full, because V8 unrolls no loop of this size. It also puts every calculation off until
 * a store needs it, so `all` is stored on the way: otherwise it would run out of registers.
 */
export function computeConway(universe: Universe, list: usize, count: u32): void {
  const from = CELLS_AT + (universe.parity ^ 1) * CELL_BYTES;
  const to = CELLS_AT + universe.parity * CELL_BYTES;
  let changes = CHANGES;
  for (let entry = list, end = list + count * 4; entry < end; entry += 4, changes += CHANGE_BYTES) {
    const chunk = load<Chunk>(entry);
    const here = changetype<usize>(chunk) + from;
    const west = cellsToward(chunk, WEST, from);
    const east = cellsToward(chunk, EAST, from);
    const target = changetype<usize>(chunk) + to;

    const cUp = above(chunk, NORTH, from, here);
    const wUp = fromWest(cUp, above(chunk, NORTH_WEST, from, west));
    const eUp = fromEast(cUp, above(chunk, NORTH_EAST, from, east));
    const c0 = v128.load(here);
    const w0 = fromWest(c0, v128.load(west));
    const e0 = fromEast(c0, v128.load(east));
    const c1 = v128.load(here, 16);
    const w1 = fromWest(c1, v128.load(west, 16));
    const e1 = fromEast(c1, v128.load(east, 16));
    let all = put(target, fate(w0, e0, c0, w1, e1, c1, wUp, eUp, cUp, c0));
    v128.store(changes, all, 16);

    const c2 = v128.load(here, 32);
    const w2 = fromWest(c2, v128.load(west, 32));
    const e2 = fromEast(c2, v128.load(east, 32));
    all = v128.or(all, put(target + 16, fate(w0, e0, c0, w1, e1, c1, w2, e2, c2, c1)));

    const c3 = v128.load(here, 48);
    const w3 = fromWest(c3, v128.load(west, 48));
    const e3 = fromEast(c3, v128.load(east, 48));
    all = v128.or(all, put(target + 32, fate(w2, e2, c2, w3, e3, c3, w1, e1, c1, c2)));

    const c4 = v128.load(here, 64);
    const w4 = fromWest(c4, v128.load(west, 64));
    const e4 = fromEast(c4, v128.load(east, 64));
    all = v128.or(all, put(target + 48, fate(w2, e2, c2, w3, e3, c3, w4, e4, c4, c3)));
    v128.store(changes, all);

    const c5 = v128.load(here, 80);
    const w5 = fromWest(c5, v128.load(west, 80));
    const e5 = fromEast(c5, v128.load(east, 80));
    all = v128.or(all, put(target + 64, fate(w4, e4, c4, w5, e5, c5, w3, e3, c3, c4)));

    const c6 = v128.load(here, 96);
    const w6 = fromWest(c6, v128.load(west, 96));
    const e6 = fromEast(c6, v128.load(east, 96));
    all = v128.or(all, put(target + 80, fate(w4, e4, c4, w5, e5, c5, w6, e6, c6, c5)));
    v128.store(changes, all);

    const c7 = v128.load(here, 112);
    const w7 = fromWest(c7, v128.load(west, 112));
    const e7 = fromEast(c7, v128.load(east, 112));
    all = v128.or(all, put(target + 96, fate(w6, e6, c6, w7, e7, c7, w5, e5, c5, c6)));

    const cDown = below(chunk, SOUTH, from, here);
    const wDown = fromWest(cDown, below(chunk, SOUTH_WEST, from, west));
    const eDown = fromEast(cDown, below(chunk, SOUTH_EAST, from, east));
    const last = put(target + 112, fate(w6, e6, c6, w7, e7, c7, wDown, eDown, cDown, c7));
    v128.store(changes, v128.or(all, last));
    v128.store(changes, last, 32);
  }
}
