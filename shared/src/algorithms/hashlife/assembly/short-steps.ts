// Up to 16 generations of four leaves at once, for looking at a sample of a universe.
import { begin, resume } from './advance';
import { computeMiddle } from './base-case';
import { LEAF_LEVEL } from './layout';
import { hasPatches, leafOfRows, middleOfLeaves, ROWS } from './leaves';
import { childOf, join } from './records';

const NO_LIMIT: u32 = u32.MAX_VALUE;

function atOnce(node: u32, level: u32, exponent: u32): u32 {
  begin(node, level, exponent, 0);
  return resume(NO_LIMIT, NO_LIMIT, NO_LIMIT);
}

/** The middle leaf. With patches, a step that is under way loses its stack. */
export function advanceLeaves(node: u32, generations: u32, phase: u32): u32 {
  if (node === 0) return 0;
  if (!hasPatches) {
    computeMiddle(node, generations, phase, ROWS);
    return leafOfRows(ROWS);
  }
  if (generations === 0)
    return middleOfLeaves(childOf(node, 0), childOf(node, 1), childOf(node, 2), childOf(node, 3));
  // All but the last power of two need an empty border. What that spoils does not reach the middle in time.
  for (; popcnt(generations) > 1; generations &= generations - 1) {
    const nw = join(0, 0, 0, childOf(node, 0));
    const ne = join(0, 0, childOf(node, 1), 0);
    const sw = join(0, childOf(node, 2), 0, 0);
    node = atOnce(join(nw, ne, sw, join(childOf(node, 3), 0, 0, 0)), LEAF_LEVEL + 2, ctz(generations));
  }
  return atOnce(node, LEAF_LEVEL + 1, ctz(generations));
}
