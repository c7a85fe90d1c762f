// Bit-sliced arithmetic: each vector holds one bit of a number for 128 cells.

/** Each cell's western neighbour, where `west` holds the same rows of the chunk to the west. */
// @inline
export function fromWest(rows: v128, west: v128): v128 {
  return v128.or(i32x4.add(rows, rows), i32x4.shr_u(west, 31));
}

// @inline
export function fromEast(rows: v128, east: v128): v128 {
  return v128.or(i32x4.shr_u(rows, 1), i32x4.shl(east, 31));
}

/** The rows above those of vector 0, from vector 7 of the chunk and of the one to its north. */
// @inline
export function rowsAbove(north: v128, last: v128): v128 {
  return v128.shuffle<u32>(north, last, 3, 4, 5, 6);
}

/** The rows below those of vector 7, from vector 0 of the chunk and of the one to its south. */
// @inline
export function rowsBelow(first: v128, south: v128): v128 {
  return v128.shuffle<u32>(first, south, 1, 2, 3, 4);
}

/** The low bit of a + b + c. */
// @inline
export function ones(a: v128, b: v128, c: v128): v128 {
  return v128.xor(v128.xor(a, b), c);
}

/** The high bit of a + b + c. */
// @inline
export function twos(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(v128.xor(a, b), c));
}

/**
 * B3/S23, from the cell and the two-bit sums of its three rows. With n the number alive among all nine,
 * the cell lives on if n / 2 rounded up is 2, and n is odd or the cell alive. Rows a and b are added first,
 * so two calls that share them share that work.
 */
// @inline
export function conway(a1: v128, a2: v128, b1: v128, b2: v128, c1: v128, c2: v128, cell: v128): v128 {
  const pair1 = v128.xor(a1, b1);
  const pair2 = ones(a2, b2, v128.and(a1, b1));
  const pair4 = twos(a2, b2, v128.and(a1, b1));
  const roundedUp = v128.or(pair1, c1);
  const halfIsTwo = v128.andnot(v128.xor(pair4, v128.or(c2, roundedUp)), ones(pair2, c2, roundedUp));
  return v128.and(halfIsTwo, v128.or(v128.xor(pair1, c1), cell));
}
