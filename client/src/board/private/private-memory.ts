import { type MemoryBudget, MemoryRefusal } from '@colife/shared/algorithms/memory.ts';
import type { OpenOptions } from '@colife/shared/algorithms/open-universe.ts';

const MEBIBYTE = 2 ** 20;
/** A private universe has to fit a browser's tab. */
const MOST_MIB = 640;
const CACHE_MIB = 256;

class TabBudget implements MemoryBudget {
  private used = 0;

  take(bytes: number): boolean {
    if (this.used + bytes > MOST_MIB * MEBIBYTE) return false;
    this.used += bytes;
    return true;
  }

  count(bytes: number): void {
    this.used += bytes;
  }

  refusal(): MemoryRefusal {
    return new MemoryRefusal(
      'too-large',
      `That is too large for a private universe: it has ${MOST_MIB} MiB.`,
    );
  }
}

/** For one timeline, or one GIF. */
export function privateMemory(): OpenOptions {
  return { memory: new TabBudget(), cacheBytes: CACHE_MIB * MEBIBYTE };
}
