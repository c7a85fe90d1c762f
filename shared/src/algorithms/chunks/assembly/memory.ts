// Blocks in whole cache lines, with a free list for each size. Several universes may share them.
const LINE: usize = 64;
const LARGEST_EXACT: usize = 2560;
const PAGE_BITS: usize = 16;

/** The host and the kernel pass bulk data through here, a buffer at a time. */
export const EXCHANGE_BYTES: usize = 65536;
export const EXCHANGE: usize = memory.data(65536 + 512, 64);

const FREE_LISTS: usize = memory.data(4 * 64, 4);

let top: usize = 0;

/** Hands the first bytes of the exchange buffer to the host. */
export declare function drain(bytes: usize): void;

function roundedSize(bytes: usize): usize {
  if (bytes <= LARGEST_EXACT) return (bytes + LINE - 1) & ~(LINE - 1);
  return usize(1) << (32 - clz(bytes - 1));
}

function freeList(size: usize): usize {
  return FREE_LISTS + 4 * (size <= LARGEST_EXACT ? size / LINE : 32 + ctz(size));
}

/** A block of zeros. */
export function allocate(bytes: usize): usize {
  const size = roundedSize(bytes);
  const list = freeList(size);
  const reused = load<usize>(list);
  if (reused !== 0) {
    store<usize>(list, load<usize>(reused));
    memory.fill(reused, 0, size);
    return reused;
  }
  const block = top === 0 ? (__heap_base + LINE - 1) & ~(LINE - 1) : top;
  top = block + size;
  const lacking = i32(top >> PAGE_BITS) + 1 - memory.size();
  // Growing is slow and untouched pages are free, so take plenty.
  if (lacking > 0 && memory.grow(lacking + memory.size() / 2) < 0 && memory.grow(lacking) < 0) unreachable();
  return block;
}

export function release(block: usize, bytes: usize): void {
  const list = freeList(roundedSize(bytes));
  store<usize>(block, load<usize>(list));
  store<usize>(list, block);
}
