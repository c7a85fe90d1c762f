// The memory:   static data, for each thread | a rule file's diagram | the table | its index | the rows of bitmaps
//
// A bitmap's rows take 128 bytes, from the top with bit 0 leftmost. A record takes a slot of the table, of 32 bytes:
//
//            0                4              8             16                    24
//   node     four children                                 its result's box      its result at full speed, plus 1
//   memo     a node           an odd tag     a box, or two counts                a result, plus 1
//   bitmap   its rows' hash   BITMAP_TAG     where its rows lie
//   patch    its states' hash PATCH_TAG      16 states
//
// Each ends with its place in a batch, from 1 (28), and the collector's mark (31). A record's id is where it lies in
// the table, and never changes. What is empty is 0, and reads as zeros at any level.
//
// With one plane a leaf is a bitmap. With more it is a chain of links, each of three bitmaps and the rest plus LINK.
// Under a rule file it is a tree of patches.

/** What is left untouched takes no memory. The diagram has 8 MiB. */
export const SCRATCH_BYTES: u32 = 1 << 19;
export const DIAGRAM_AT: u32 = 8 * SCRATCH_BYTES;
export const TABLE_AT: u32 = DIAGRAM_AT + (1 << 23);

export const SLOT_BYTES: u32 = 32;
export const BITMAP_BYTES: u32 = 128;
export const LEAF_LEVEL: u32 = 5;
export const PATCH_LEVEL: u32 = 2;
export const MOST_PLANES: u32 = 9;
export const LEAF_BATCH: u32 = 16;

export const TAG_AT: usize = 4;
export const PAYLOAD_AT: usize = 8;
export const SMALL_BOX_AT: usize = 16;
export const RESULT_AT: usize = 24;
export const PLACE_AT: usize = 28;
export const MARK_AT: usize = 31;

/** The bits that an id may have. */
export const ID_BITS: u32 = 0x7fffffe0;
/** Without it, a link could be the same record as a node. */
export const LINK: u32 = 2;
export const BITMAP_TAG: u32 = 2;
export const PATCH_TAG: u32 = 4;

// What a memo is about. The first is by the step's exponent plus 32 times its phase, and the next two by plane.
export const STEP_TAGS: u32 = 0;
export const COUNT_TAGS: u32 = 64;
export const OVERVIEW_TAGS: u32 = 80;
export const EXTENT_TAG: u32 = 96;
