// A chunk holds 32x32 cells twice, for even and odd generations. Each copy is eight vectors of four
// 32-bit rows, with bit 0 leftmost:
//
//              lane 0   lane 1   lane 2   lane 3
//   vector 0   row 0    row 8    row 16   row 24
//   vector 1   row 1    row 9    row 17   row 25
//   ...
//   vector 7   row 7    row 15   row 23   row 31
//
// The rows above and below a vector's are then simply the previous and the next vector.
//
//   byte   0  header
//         64  plane 0, both copies. A chunk of a plain universe ends here
//        320  with states: the hash of the further planes, for each copy
//             with colours: eight addresses of colour planes, and a palette for each copy (see palette.ts)
//        384  with states: planes 1 and up, each with both copies
//
// chunk-program.ts compiles code for this layout.

export const PLAIN_CHUNK_BYTES: usize = 320;
export const FURTHER_AT: usize = 384;
export const MOST_PLANES: u32 = 9;
export const MOST_CHUNK_BYTES: usize = FURTHER_AT + (MOST_PLANES - 1) * 256;
/** With colours, eight scores for each copy follow. */
export const PLAIN_BRANCH_BYTES: usize = 384;
export const CELL_BYTES: u32 = 128;
export const NEIGHBOURS_AT: usize = 16;
export const CELLS_AT: usize = 64;

export const NORTH: u32 = 0;
export const SOUTH: u32 = 1;
export const WEST: u32 = 2;
export const EAST: u32 = 3;
export const NORTH_WEST: u32 = 4;
export const SOUTH_EAST: u32 = 5;
export const NORTH_EAST: u32 = 6;
export const SOUTH_WEST: u32 = 7;

/** A torus has this for each of its edges. */
export const NO_EDGE: u32 = u32.MAX_VALUE;

// Where a chunk changed. Bits 0 to 3 are the edges, numbered as the directions. An edge is as deep as the range.
export const TOP_CORNER: u32 = 16;
export const BOTTOM_CORNER: u32 = 32;
export const ANYWHERE: u32 = 64;
export const EVERYWHERE: u32 = 127;

/** The chunk, or one that it reads, is cut short by a side that is no multiple of 32. */
export const AT_SEAM: u8 = 1;
/** The chunk's cells do not follow from the generation before, so it is computed twice more. */
export const EDITED: u8 = 2;
/** The chunk and its neighbours have one colour between them, so it needs no colour work. */
export const ONE_COLOUR: u8 = 4;

/** An aligned square of 8^height x 8^height chunks. Its position is counted in chunks. */
@unmanaged
export class Square {
  x: u32;
  y: u32;
  /** 0 for the root. */
  parent: Branch;
  height: u8;

  @inline covers(x: u32, y: u32): bool {
    return ((this.x ^ x) | (this.y ^ y)) >> (3 * u32(this.height)) === 0;
  }
}

@unmanaged
export class Chunk extends Square {
  /** Bit p: the chunk is listed for the generation that reads copy p. The later listing wins. */
  queued: u8;
  /** The changes that need more than waking a neighbour that exists. */
  watched: u8;
  flags: u8;

  @inline neighbour(direction: u32): Chunk {
    return load<Chunk>(changetype<usize>(this) + direction * 4, NEIGHBOURS_AT);
  }

  @inline setNeighbour(direction: u32, chunk: Chunk): void {
    store<usize>(changetype<usize>(this) + direction * 4, changetype<usize>(chunk), NEIGHBOURS_AT);
  }

  /** For a new chunk: a thread that sees the link also sees that the chunk is empty. */
  @inline showNeighbour(direction: u32, chunk: Chunk): void {
    atomic.store<usize>(changetype<usize>(this) + direction * 4, changetype<usize>(chunk), NEIGHBOURS_AT);
  }

  @inline hash(parity: u32): u64 {
    return load<u64>(changetype<usize>(this) + parity * 8, 48);
  }

  @inline setHash(parity: u32, hash: u64): void {
    store<u64>(changetype<usize>(this) + parity * 8, hash, 48);
  }

  @inline cells(parity: u32): usize {
    return changetype<usize>(this) + CELLS_AT + parity * CELL_BYTES;
  }

  /** Of the state's planes; `colourPlane` finds the others. */
  @inline plane(parity: u32, plane: u32): usize {
    return changetype<usize>(this) + planeOffset(plane) + parity * CELL_BYTES;
  }

  @inline stateHash(parity: u32): u64 {
    return load<u64>(changetype<usize>(this) + parity * 8, PLAIN_CHUNK_BYTES);
  }

  @inline setStateHash(parity: u32, hash: u64): void {
    store<u64>(changetype<usize>(this) + parity * 8, hash, PLAIN_CHUNK_BYTES);
  }
}

/** What lives in a square. The box is in cells, with inclusive ends. */
@unmanaged
export class Census {
  /** A bit for each of a branch's slots where something lives. */
  live: u64;
  population: u64;
  /** Those with a state other than 0, which under a History rule need not be alive. */
  chunks: u32;
  left: u32;
  top: u32;
  right: u32;
  bottom: u32;
}

/** Has 8x8 slots in Z order. A slot holds the smallest square around its chunks, whatever its height. */
@unmanaged
export class Branch extends Square {
  /** Bit p: the census of copy p is out of date. */
  stale: u8;
  occupied: u64;

  @inline census(parity: u32): Census {
    return changetype<Census>(changetype<usize>(this) + 32 + parity * 48);
  }

  @inline child(slot: u32): Square {
    return load<Square>(changetype<usize>(this) + slot * 4, 128);
  }

  @inline setChild(slot: u32, square: Square): void {
    store<usize>(changetype<usize>(this) + slot * 4, changetype<usize>(square), 128);
    this.occupied |= u64(1) << slot;
    square.parent = this;
  }

  @inline clearChild(slot: u32): void {
    store<usize>(changetype<usize>(this) + slot * 4, 0, 128);
    this.occupied &= ~(u64(1) << slot);
  }
}

@unmanaged
export class Universe {
  /** The sum of the chunks' hashes, now and one generation ago. */
  hash: u64;
  earlierHash: u64;
  /** The same for the further planes of states. */
  stateHash: u64;
  earlierStateHash: u64;
  root: Branch;
  /** Where the next search for a chunk to edit starts. */
  recent: Branch;
  /** The last column and row of cells. */
  lastX: u32;
  lastY: u32;
  /** On a bounded plane, the columns and rows of chunks at its edges. On a torus no chunk has these. */
  westEdge: u32;
  eastEdge: u32;
  northEdge: u32;
  southEdge: u32;
  /** Which copy of the cells is the present. */
  parity: u32;
  /** The planes of a state, plane 0 among them. With colours there is only that. */
  planes: u32;
  isColoured: bool;
  /** Every colour that a chunk has had. */
  palette: u32;
  /** 1 if the rule has a table each for even and odd generations; and which of them comes next. */
  alternates: u32;
  phase: u32;
  /** Two colours can be level around a newborn. */
  hasTies: bool;
  /** How far away a cell's farthest neighbours are: from 1 to 32. */
  range: u32;
  /** What it takes to compute a chunk, where B3/S23 takes 1. */
  chunkWork: u32;
  chunkBytes: usize;
  branchBytes: usize;
  chunkCount: u32;
  branchCount: u32;
  colourPlaneCount: u32;
  /** With so many chunks, branches and colour planes together, no neighbour is made and no further generation starts. */
  mostSquares: u32;
  /** Nothing is known about which chunks can be skipped, and the lists below mean nothing. */
  unscheduled: bool;

  // Three lists of chunks in one block, each with room for every chunk.
  lists: usize;
  listCapacity: u32;
  /** To compute in the coming generation. */
  active: usize;
  activeCount: u32;
  /** Being computed. */
  running: usize;
  edited: usize;
  editedCount: u32;

  /** The address of its `Crew`, or 0. */
  crew: usize;

  /** Chunks computed and chunks made since empty ones were last freed. */
  workSinceSweep: u32;
  madeSinceSweep: u32;

  // The areal: its first column and row, and how many more follow.
  arealX: u32;
  arealY: u32;
  arealReachX: u32;
  arealReachY: u32;
  /** A byte for each direction: how far the generation being computed has left the areal. */
  arealGrowth: u32;
}

/** Stands for every chunk that does not exist. */
export const ABSENT: usize = memory.data(i32(MOST_CHUNK_BYTES), 64);
/** A plane in which nothing lives. */
export const NO_CELLS: usize = ABSENT + CELLS_AT;

export function isAbsent(chunk: Chunk): bool {
  return changetype<usize>(chunk) === ABSENT;
}

export function planeOffset(plane: u32): usize {
  return plane === 0 ? CELLS_AT : FURTHER_AT + (plane - 1) * 2 * CELL_BYTES;
}

export function squaresOf(universe: Universe): u32 {
  return universe.chunkCount + universe.branchCount + universe.colourPlaneCount;
}

export function bit(position: u32): u8 {
  return u8(u32(1) << position);
}

export function rowOffset(row: u32): usize {
  return (row & 7) * 16 + (row >> 3) * 4;
}

/** The last column or row within a chunk: 31, unless the side ends there. */
export function lastWithin(chunkCoordinate: u32, last: u32): u32 {
  return chunkCoordinate === last >> 5 ? last & 31 : 31;
}
