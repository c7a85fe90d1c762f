// The memory:   0 zeros | static data | records, in order of age | the table | the collector's marks
//
//   node     32 bytes    0 four children   16 its result at full speed, plus 1   24 that result's box, 4 x 16 bits
//                        20 a hint, which is checked: its latest memo, or its place in a batch
//   memo     32 bytes    0 a node   4 an odd tag   8 a result   16 a box, or two counts
//   bitmap  128 bytes    32 rows from the top, with bit 0 leftmost
//
// A reference is a record's address plus its kind. What is empty is 0, and reads as zeros at any level.
// With one plane a leaf is a bitmap. With more it is a chain of nodes, each of three bitmaps and the rest.
// The table has open addressing. An entry is a reference and 32 bits of its hash.

export const NODE: u32 = 0;
export const BITMAP: u32 = 2;
export const MEMO: u32 = 4;
export const KINDS: u32 = 6;

export const SLOT_BYTES: u32 = 32;
export const BITMAP_BYTES: u32 = 128;
export const LEAF_LEVEL: u32 = 5;
export const MOST_PLANES: u32 = 9;

export const RESULT_AT: usize = 16;
export const HINT_AT: usize = 20;
export const SMALL_BOX_AT: usize = 24;
export const MEMO_RESULT_AT: usize = 8;
export const PAYLOAD_AT: usize = 16;

// What a memo is about. The first is by the step's exponent plus 32 times its phase, and the next two by plane.
export const STEP_TAGS: u32 = 0;
export const COUNT_TAGS: u32 = 64;
export const OVERVIEW_TAGS: u32 = 80;
export const EXTENT_TAG: u32 = 96;

// @inline
export function addressOf(reference: u32): usize {
  return reference & ~(SLOT_BYTES - 1);
}

// @inline
export function childOf(node: u32, quarter: u32): u32 {
  return load<u32>(node + 4 * quarter);
}
