// A chunk is computed only if it, or the touching edge of a neighbour, differs from two generations ago.
// Otherwise its other copy already holds the answer.
import { watchAreal } from './areal';
import { isBeyondEdge, makeNeighbour, seamFlagOf } from './chunks';
import {
  ANYWHERE,
  AT_SEAM,
  BOTTOM_CORNER,
  Branch,
  bit,
  CELL_BYTES,
  Chunk,
  EAST,
  EDITED,
  EVERYWHERE,
  isAbsent,
  lastWithin,
  NO_CELLS,
  NORTH,
  NORTH_EAST,
  NORTH_WEST,
  rowOffset,
  SOUTH,
  SOUTH_EAST,
  SOUTH_WEST,
  squaresOf,
  TOP_CORNER,
  Universe,
  WEST,
} from './layout';
import { setPalette } from './palette';
import { clearCells, copyCells, hashCells, orLanes } from './rows';
import { markStale } from './tree';

// @inline
function queue(universe: Universe, chunk: Chunk): void {
  const coming = bit(universe.parity);
  store<usize>(universe.active + universe.activeCount * 4, changetype<usize>(chunk));
  universe.activeCount += u32((chunk.queued & coming) === 0);
  chunk.queued = coming;
}

// @inline
function wakeNeighbour(universe: Universe, chunk: Chunk, direction: u32): void {
  let other = chunk.neighbour(direction);
  if (isAbsent(other)) {
    if (isBeyondEdge(universe, chunk, direction)) return;
    if (squaresOf(universe) >= universe.mostSquares) {
      // The generation under way is still right; only the next one cannot start.
      universe.unscheduled = true;
      return;
    }
    other = makeNeighbour(universe, chunk, direction);
  }
  queue(universe, other);
}

/** Queues the neighbours that a change can reach, making those that do not exist. */
function wakeNeighbours(universe: Universe, chunk: Chunk, change: u32, edges: u32): void {
  let directions = edges;
  const west = (change >> WEST) & 1;
  const east = (change >> EAST) & 1;
  directions |= ((west << NORTH_WEST) | (east << NORTH_EAST)) & -u32((change & TOP_CORNER) !== 0);
  directions |= ((west << SOUTH_WEST) | (east << SOUTH_EAST)) & -u32((change & BOTTOM_CORNER) !== 0);
  for (; directions !== 0; directions &= directions - 1) {
    wakeNeighbour(universe, chunk, ctz(directions));
  }
  if (universe.range > 1 && chunk.flags & AT_SEAM) wakePastCut(universe, chunk);
}

/** A change reaches through a neighbour that is cut shorter than the range. */
function wakePastCut(universe: Universe, chunk: Chunk): void {
  for (let direction: u32 = 0; direction < 8; direction++) {
    const other = chunk.neighbour(direction);
    const side = min(lastWithin(other.x, universe.lastX), lastWithin(other.y, universe.lastY)) + 1;
    if (isAbsent(other) || side >= universe.range) continue;
    for (let onward: u32 = 0; onward < 8; onward++) wakeNeighbour(universe, other, onward);
  }
}

/** Deals with the part of a computed chunk's change that is watched. */
export function attend(universe: Universe, chunk: Chunk, change: u32): void {
  wakeNeighbours(universe, chunk, change, change & chunk.watched & 15);
  if ((change & chunk.watched & ANYWHERE) === 0) return;
  markStale(chunk);
  if (watchAreal(universe, chunk)) chunk.watched &= ~u8(ANYWHERE);
}

export function changeBetween(universe: Universe, chunk: Chunk, first: usize, second: usize): u32 {
  let all = i32x4.splat(0);
  for (let at: usize = 0; at < CELL_BYTES; at += 16) {
    all = v128.or(all, v128.xor(v128.load(first + at), v128.load(second + at)));
  }
  const columns = orLanes(all);
  if (universe.range > 1) return columns === 0 ? 0 : EVERYWHERE;
  const lastColumn = lastWithin(chunk.x, universe.lastX);
  const lastRow = rowOffset(lastWithin(chunk.y, universe.lastY));
  const top = load<u32>(first) ^ load<u32>(second);
  const bottom = load<u32>(first + lastRow) ^ load<u32>(second + lastRow);
  const corners: u32 = 1 | (1 << lastColumn);
  return (
    (u32(top !== 0) << NORTH) |
    (u32(bottom !== 0) << SOUTH) |
    ((columns & 1) << WEST) |
    (((columns >> lastColumn) & 1) << EAST) |
    (u32((top & corners) !== 0) * TOP_CORNER) |
    (u32((bottom & corners) !== 0) * BOTTOM_CORNER) |
    (u32(columns !== 0) * ANYWHERE)
  );
}

function overwrite(universe: Universe, chunk: Chunk, source: usize): void {
  const parity = universe.parity;
  copyCells(chunk.cells(parity), source);
  const hash = hashCells(chunk, source);
  universe.hash += hash - chunk.hash(parity);
  chunk.setHash(parity, hash);
  markStale(chunk);
}

function markEdited(universe: Universe, chunk: Chunk, change: u32): void {
  queue(universe, chunk);
  wakeNeighbours(universe, chunk, change, change & 15);
  if (chunk.flags & EDITED) return;
  chunk.flags |= EDITED;
  store<usize>(universe.edited + 4 * universe.editedCount++, changetype<usize>(chunk));
}

/** Stores cells that came from outside in plane 0. `otherChange` is where the other planes have changed. */
export function replaceCells(universe: Universe, chunk: Chunk, source: usize, otherChange: u32): void {
  const change = otherChange | changeBetween(universe, chunk, chunk.cells(universe.parity), source);
  if (change === 0) return;
  overwrite(universe, chunk, source);
  if (!universe.unscheduled) markEdited(universe, chunk, change);
}

/** After the first generation that follows an edit: the edited chunks are due once more. */
export function requeueEdited(universe: Universe): void {
  for (let index: u32 = 0; index < universe.editedCount; index++) {
    const chunk = load<Chunk>(universe.edited + index * 4);
    chunk.flags &= ~EDITED;
    queue(universe, chunk);
  }
  universe.editedCount = 0;
}

/** Starts afresh, as if the present cells had just been drawn on an empty universe. */
export function scheduleAll(universe: Universe): void {
  universe.unscheduled = false;
  universe.earlierHash = 0;
  universe.earlierStateHash = 0;
  universe.activeCount = 0;
  universe.editedCount = 0;
  const count = listAfresh(universe, universe.root, 0);
  for (let index: u32 = 0; index < count; index++) {
    const chunk = load<Chunk>(universe.running + index * 4);
    let change: u32 = 0;
    for (let plane: u32 = 0; plane < universe.planes; plane++) {
      change |= changeBetween(universe, chunk, chunk.plane(universe.parity, plane), NO_CELLS);
    }
    if (change !== 0) markEdited(universe, chunk, change);
  }
}

/** Lists the chunks first, since waking their neighbours changes the tree. */
function listAfresh(universe: Universe, branch: Branch, listed: u32): u32 {
  let count = listed;
  branch.stale = 3;
  for (let slots = branch.occupied; slots !== 0; slots &= slots - 1) {
    const child = branch.child(u32(ctz(slots)));
    if (child.height > 0) {
      count = listAfresh(universe, changetype<Branch>(child), count);
      continue;
    }
    const chunk = changetype<Chunk>(child);
    clearCopy(universe, chunk, universe.parity ^ 1);
    chunk.queued = 0;
    chunk.flags = (chunk.flags & ~(EDITED | AT_SEAM)) | seamFlagOf(universe, chunk);
    chunk.watched |= u8(ANYWHERE);
    store<usize>(universe.running + 4 * count++, changetype<usize>(chunk));
  }
  return count;
}

function clearCopy(universe: Universe, chunk: Chunk, parity: u32): void {
  for (let plane: u32 = 0; plane < universe.planes; plane++) clearCells(chunk.plane(parity, plane));
  chunk.setHash(parity, 0);
  if (universe.planes > 1) chunk.setStateHash(parity, 0);
  if (universe.isColoured) setPalette(universe, chunk, parity, 0);
}
