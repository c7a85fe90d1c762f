// What a generation would cost the chunk algorithm, estimated from a sample of the squares of 4x4 leaves.

import { countsOf } from './census';
import { LEAF_LEVEL } from './layout';
import { middleOfLeaves } from './leaves';
import { childOf, join } from './records';
import { advanceLeaves } from './short-steps';

let phase: u32 = 0;
/** The chunks from one sample to the next, and those that remain until the next. */
let stride: f64 = 0;
let skipped: f64 = 0;

/** About how many chunks differ two generations later. */
export function restlessChunksOf(node: u32, level: u32, stepPhase: u32, samples: f64): f64 {
  phase = stepPhase;
  stride = max<f64>(1, chunksIn(node, level) / samples);
  skipped = stride / 2;
  return sample(node, level);
}

// @inline
function chunksIn(node: u32, level: u32): f64 {
  return f64x2.extract_lane(countsOf(node, level, 0), 1);
}

// @inline
function leafAt(node: u32, x: u32, y: u32): u32 {
  return childOf(childOf(node, (x >> 1) + (y & 2)), (x & 1) + 2 * (y & 1));
}

/** It looks at all nine places where four leaves meet, since a stream of gliders may miss any fewer. */
function examine(node: u32): f64 {
  let restless: u32 = 0;
  for (let at: u32 = 0; at < 9; at++) {
    const x = at % 3;
    const y = at / 3;
    const nw = leafAt(node, x, y);
    const ne = leafAt(node, x + 1, y);
    const sw = leafAt(node, x, y + 1);
    const se = leafAt(node, x + 1, y + 1);
    restless += u32(advanceLeaves(join(nw, ne, sw, se), 2, phase) !== middleOfLeaves(nw, ne, sw, se));
  }
  return (f64(restless) * 16) / 9;
}

function sample(node: u32, level: u32): f64 {
  const chunks = chunksIn(node, level);
  if (chunks > skipped && level > LEAF_LEVEL + 2) {
    let sum: f64 = 0;
    for (let quarter: u32 = 0; quarter < 4; quarter++) sum += sample(childOf(node, quarter), level - 1);
    return sum;
  }
  const hits = max<f64>(0, ceil<f64>((chunks - skipped) / stride));
  skipped += hits * stride - chunks;
  return hits > 0 ? (examine(node) * hits * stride) / chunks : 0;
}
