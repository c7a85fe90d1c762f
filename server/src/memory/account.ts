import { type MemoryBudget, MemoryRefusal } from '@colife/shared/algorithms/memory.ts';
import { type Fault, grouped } from '@colife/shared/refusal.ts';
import { noteGarbage } from '../threads/garbage.ts';

export const MEBIBYTE: number = 2 ** 20;
/** The share of the limit that one universe's HashLife tables may take, since others may have to wait for it. */
const CACHE_SHARE = 0.25;
const MOST_CACHE_BYTES = 1024 * MEBIBYTE;
const FLAG = '--memory-mib';

/** An account as it is sent to another thread. Both arrays lie in shared memory. */
export interface SharedAccount {
  limit: number;
  /** What all accounts hold. */
  total: BigInt64Array;
  /** What this one holds, and the most that the others could have held for its last refusal not to come. */
  own: BigInt64Array;
}

const [HELD, OTHERS_MAY_HOLD] = [0, 1];
/** What a closed account holds: so far below 0 that no late change hides it. */
const CLOSED = -(2n ** 62n);

export function sharedCounters(count: number): BigInt64Array {
  return new BigInt64Array(new SharedArrayBuffer(count * BigInt64Array.BYTES_PER_ELEMENT));
}

export function isMemoryFault(fault: unknown): boolean {
  return (fault as Fault | null)?.message?.includes(FLAG) ?? false;
}

/**
 * What one room or one request holds of the server's memory. Any thread can reserve at once, without asking
 * another. Whoever grows must leave 16 times their own size free, up to a quarter of the limit: so the large
 * are refused first, and the last quarter is for the small. An account that grows by many small things, as a
 * journal does, must also leave a quarter of all that it holds.
 */
export class MemoryAccount implements MemoryBudget {
  /** While set, nothing is refused in this thread: what has been stored must be applied. */
  insists = false;

  constructor(readonly shared: SharedAccount) {}

  get held(): number {
    return Math.max(0, Number(Atomics.load(this.shared.own, HELD)));
  }

  get cacheBytes(): number {
    return Math.min(MOST_CACHE_BYTES, this.shared.limit * CACHE_SHARE);
  }

  /** How much the others must give back for the last refusal not to come again; infinite if all is too little. */
  get shortfall(): number {
    const { total, own } = this.shared;
    const mayHold = Number(Atomics.load(own, OTHERS_MAY_HOLD));
    return mayHold < 0 ? Number.POSITIVE_INFINITY : Number(Atomics.load(total, 0)) - this.held - mayHold;
  }

  take(bytes: number, holding: number): boolean {
    const { limit, total, own } = this.shared;
    const ceiling = Math.floor(limit - Math.min(limit / 4, Math.max(16 * holding, this.held / 4)));
    const more = BigInt(Math.ceil(bytes));
    for (;;) {
      const used = Atomics.load(total, 0);
      if (used + more > ceiling && !this.insists) {
        Atomics.store(own, OTHERS_MAY_HOLD, BigInt(ceiling - this.held) - more);
        return false;
      }
      if (Atomics.compareExchange(total, 0, used, used + more) === used) break;
    }
    if (Atomics.add(own, HELD, more) < CLOSED / 2n) Atomics.sub(total, 0, more);
    return true;
  }

  count(bytes: number): void {
    const { total, own } = this.shared;
    const change = BigInt(Math.ceil(bytes));
    if (Atomics.add(own, HELD, change) > CLOSED / 2n) Atomics.add(total, 0, change);
    if (bytes < 0) noteGarbage(-bytes);
  }

  refusal(): MemoryRefusal {
    const limit = `${grouped(Math.round(this.shared.limit / MEBIBYTE))} MiB (${FLAG})`;
    return this.shortfall === Number.POSITIVE_INFINITY
      ? new MemoryRefusal('too-large', `That is too large for this server's memory limit of ${limit}.`)
      : new MemoryRefusal('full', `The server has no memory left for that just now: its limit is ${limit}.`);
  }

  /** Gives everything back, also what a crashed thread held. */
  close(): void {
    const held = Atomics.exchange(this.shared.own, HELD, CLOSED);
    if (held < CLOSED / 2n) return;
    Atomics.sub(this.shared.total, 0, held);
    noteGarbage(Number(held));
  }
}
