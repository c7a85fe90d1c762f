// The middle of four leaves after up to 16 generations. The 64x64 cells lie folded in 32 vectors:
//
//   vector v    low half: row v     high half: row 63 - v
//
// so that the rows which no longer matter, at both edges, are the first vectors. Each generation has a copy of
// its own. The rule's code is compiled at run time by leaf-program.ts, and the host puts it in the function table.
import { BITMAP_BYTES, MOST_PLANES } from './layout';
import { planeOf, planes, rowsOf } from './leaves';
import { childOf } from './records';
import { own } from './scratch';

const FIRST_STEP_SLOT: u32 = 1;
const INHERIT_SLOT: u32 = 3;

const PLANE_BYTES: u32 = 32 * 16;
/** The vectors from here on hold the middle rows. */
const MIDDLE: u32 = 16 * 16;
/** The first vector's upper neighbour is read too, though what it holds does not matter. */
const COPIES: usize = own(memory.data(64 + 17 * MOST_PLANES * PLANE_BYTES, 64) + 64);

let alternates: u32 = 0;
let isColoured = false;

/** How many passes over the cells the last call took for each generation. */
export let passes: u32 = 0;

export function setRule(hasPhases: bool, hasColours: bool): void {
  alternates = u32(hasPhases);
  isColoured = hasColours;
}

function fold(node: u32, plane: u32): void {
  const nw = rowsOf(childOf(node, 0), plane);
  const ne = rowsOf(childOf(node, 1), plane);
  const sw = rowsOf(childOf(node, 2), plane) + BITMAP_BYTES - 16;
  const se = rowsOf(childOf(node, 3), plane) + BITMAP_BYTES - 16;
  for (let at: usize = 0; at < BITMAP_BYTES; at += 16) {
    const a = v128.load(nw + at);
    const b = v128.load(ne + at);
    const c = v128.load(sw - at);
    const d = v128.load(se - at);
    const first = v128.shuffle<u32>(a, b, 0, 4, 1, 5);
    const second = v128.shuffle<u32>(a, b, 2, 6, 3, 7);
    const last = v128.shuffle<u32>(c, d, 2, 6, 3, 7);
    const third = v128.shuffle<u32>(c, d, 0, 4, 1, 5);
    const target = COPIES + plane * PLANE_BYTES + 4 * at;
    v128.store(target, v128.shuffle<u64>(first, last, 0, 3));
    v128.store(target, v128.shuffle<u64>(first, last, 1, 2), 16);
    v128.store(target, v128.shuffle<u64>(second, third, 0, 3), 32);
    v128.store(target, v128.shuffle<u64>(second, third, 1, 2), 48);
  }
}

// @inline
function middleOf(vectors: usize): v128 {
  const a = i64x2.shr_u(v128.load(vectors), 16);
  return v128.shuffle<u32>(a, i64x2.shr_u(v128.load(vectors, 16), 16), 0, 4, 2, 6);
}

function unfold(vectors: usize, rows: usize): void {
  for (let at: usize = 0; at < BITMAP_BYTES / 2; at += 16) {
    const first = middleOf(vectors + MIDDLE + 4 * at);
    const second = middleOf(vectors + MIDDLE + 4 * at + 32);
    v128.store(rows + at, v128.shuffle<u32>(first, second, 0, 1, 4, 5));
    v128.store(rows + BITMAP_BYTES - 16 - at, v128.shuffle<u32>(second, first, 3, 2, 7, 6));
  }
}

/** A bit for each colour's plane that has cells; with bit 0 too if they are all of plane 0's. */
function coloursOf(node: u32): u32 {
  let found: u32 = 0;
  for (let plane: u32 = 1; plane < planes; plane++) {
    let any: u32 = 0;
    let differences: u32 = 0;
    for (let quarter: u32 = 0; quarter < 4; quarter++) {
      const leaf = childOf(node, quarter);
      any |= planeOf(leaf, plane);
      differences |= planeOf(leaf, plane) ^ planeOf(leaf, 0);
    }
    if (any !== 0) found |= (1 << plane) | u32(differences === 0);
  }
  return found;
}

/** Leaves the rows of each plane at `rows`. */
export function computeMiddle(node: u32, generations: u32, phase: u32, rows: usize): void {
  const colours = isColoured ? coloursOf(node) : 0;
  const inherited = colours & 1 ? 0 : colours;
  const computed = isColoured ? inherited | 1 : (1 << planes) - 1;
  passes = popcnt(computed);
  for (let rest = computed; rest !== 0; rest &= rest - 1) fold(node, ctz(rest));
  let source = COPIES;
  for (let done: u32 = 0; done < generations; done++) {
    const target = source + planes * PLANE_BYTES;
    const skipped = min<u32>(12, (17 - generations + done) & ~3) * 16;
    const slot = FIRST_STEP_SLOT + ((phase + done) & alternates);
    call_indirect<void>(slot, source + skipped, target + skipped, source + MIDDLE, 0);
    for (let rest = inherited; rest !== 0; rest &= rest - 1)
      call_indirect<void>(
        INHERIT_SLOT,
        source + skipped,
        target + skipped,
        source + MIDDLE,
        ctz(rest) * PLANE_BYTES,
      );
    source = target;
  }
  for (let plane: u32 = 0; plane < planes; plane++) {
    const target = rows + plane * BITMAP_BYTES;
    if ((computed >> plane) & 1) unfold(source + plane * PLANE_BYTES, target);
    else if ((colours >> plane) & 1) unfold(source, target);
    else for (let at: usize = 0; at < BITMAP_BYTES; at += 16) v128.store(target + at, i32x4.splat(0));
  }
}

// @inline
function livingRows(rows: v128, shift: u32): u32 {
  const isDead = i64x2.bitmask(i64x2.eq(i64x2.shl(i64x2.shr_u(rows, 16), 32), i64x2.splat(0)));
  return (u32(~isDead & 1) << shift) | (u32((~isDead >> 1) & 1) << (31 - shift));
}

/** The box of what lived in the middle during the last call, in the form that advance.ts describes. */
export function boxOfMiddle(generations: u32): v128 {
  const stride = planes * PLANE_BYTES;
  let rows: u32 = 0;
  let all = i32x4.splat(0);
  for (let vector: u32 = 0; vector < 16; vector += 4) {
    let at = COPIES + MIDDLE + vector * 16;
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (const end = at + generations * stride; at <= end; at += stride) {
      a = v128.or(a, v128.load(at));
      b = v128.or(b, v128.load(at, 16));
      c = v128.or(c, v128.load(at, 32));
      d = v128.or(d, v128.load(at, 48));
    }
    rows |=
      livingRows(a, vector) |
      livingRows(b, vector + 1) |
      livingRows(c, vector + 2) |
      livingRows(d, vector + 3);
    all = v128.or(all, v128.or(v128.or(a, b), v128.or(c, d)));
  }
  if (rows === 0) return i32x4.splat(0);
  const columns = u32((i64x2.extract_lane(all, 0) | i64x2.extract_lane(all, 1)) >> 16);
  return i32x4(48 - clz(columns), 48 - clz(rows), 48 - ctz(columns), 48 - ctz(rows));
}
