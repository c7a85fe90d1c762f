// The middle of four patches after one or two generations. Each cell walks the rule's decision diagram, which
// rule/families/rule-file/diagram.ts describes. The 8x8 states lie in a grid for each generation, a byte each.
import { DIAGRAM_AT } from './layout';
import { childOf, payloadOf } from './records';
import { own } from './scratch';

const STAYS: u32 = 256;
const GRIDS: usize = own(memory.data(3 * 64, 64));

/** The host writes the root, how many cells a round asks for, and how far each lies from the cell in a grid. */
export const WALK: usize = memory.data(4 * 11, 4);

// @inline
function branchOf(node: u32, cell: usize, asked: u32): u32 {
  const state = u32(load<u8>(cell + load<usize>(WALK + 4 * asked, 8)));
  return load<u32>(4 * (node + (state & -(node & 1))), DIAGRAM_AT);
}

// @inline
function finishCell(node: u32, cell: usize, round: u32): void {
  while (node > STAYS) for (let asked: u32 = 0; asked < round; asked++) node = branchOf(node, cell, asked);
  store<u8>(cell, node === STAYS ? load<u8>(cell) : node, 64);
}

/** Two rows at a time, so that the processor has several walks under way. */
function stepSquare(grid: usize, margin: u32): void {
  const root = load<u32>(WALK);
  const round = load<u32>(WALK, 4);
  for (let row = grid + 8 * margin; row < grid + 64 - 8 * margin; row += 16) {
    for (let cell = row + margin; cell < row + 8 - margin; cell += 2) {
      let nw = root;
      let ne = root;
      let sw = root;
      let se = root;
      for (let asked: u32 = 0; asked < round; asked++) {
        nw = branchOf(nw, cell, asked);
        ne = branchOf(ne, cell + 1, asked);
        sw = branchOf(sw, cell + 8, asked);
        se = branchOf(se, cell + 9, asked);
      }
      finishCell(nw, cell, round);
      finishCell(ne, cell + 1, round);
      finishCell(sw, cell + 8, round);
      finishCell(se, cell + 9, round);
    }
  }
}

// @inline
function writePair(west: u32, east: u32, target: usize): void {
  v128.store(target, v128.shuffle<u32>(payloadOf(west), payloadOf(east), 0, 4, 1, 5));
  v128.store(target, v128.shuffle<u32>(payloadOf(west), payloadOf(east), 2, 6, 3, 7), 16);
}

// @inline
function middleAt(generation: u32): v128 {
  const rows = GRIDS + 64 * generation + 16;
  return v128.shuffle<u16>(v128.load(rows), v128.load(rows, 16), 1, 2, 5, 6, 9, 10, 13, 14);
}

export function computePatch(node: u32, generations: u32): v128 {
  writePair(childOf(node, 0), childOf(node, 1), GRIDS);
  writePair(childOf(node, 2), childOf(node, 3), GRIDS + 32);
  if (generations === 2) stepSquare(GRIDS, 1);
  stepSquare(GRIDS + 64 * (generations - 1), 2);
  return middleAt(generations);
}

/** The box of what lived in the middle during the last call, in the form that advance.ts describes. */
export function boxOfPatch(generations: u32): v128 {
  const lived = v128.or(v128.or(middleAt(0), middleAt(1)), middleAt(generations));
  const cells = i8x16.bitmask(i8x16.ne(lived, i8x16.splat(0)));
  if (cells === 0) return i32x4.splat(0);
  const columns = (cells | (cells >> 4) | (cells >> 8) | (cells >> 12)) & 15;
  return i32x4(34 - clz(columns), 10 - (clz(cells) >> 2), 6 - ctz(columns), 6 - (ctz(cells) >> 2));
}
