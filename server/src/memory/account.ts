import { type MemoryBudget, MemoryRefusal } from '@colife/shared/algorithms/memory.ts';
import { type Fault, grouped } from '@colife/shared/refusal.ts';
import { noteGarbage } from '../threads/garbage.ts';

export const MEBIBYTE: number = 2 ** 20;
/** The share of the limit that one universe's HashLife tables may take, since others may have to wait for it. */
const CACHE_SHARE = 0.25;
const MOST_CACHE_BYTES = 1024 * MEBIBYTE;
const FLAG = '--memory-mib';

/** What the rooms made from one address may hold together. */
const ADDRESS_SHARE = 1 / 4;
/** One room may pass its address's share while the address's other rooms hold no more than this. */
const BESIDE_A_LONE_ROOM = 1 / 16;
/** A stored room may open into the last quarter while all others hold no more than this. */
const BESIDE_AN_OPENING_ROOM = 1 / 8;

/** An account as it is sent to another thread. The arrays lie in shared memory. */
export interface SharedAccount {
  limit: number;
  /** What all accounts hold. */
  total: BigInt64Array;
  /** What the rooms made from the same address hold, if it has a share. */
  ofAddress?: BigInt64Array;
  own: BigInt64Array;
}

/**
 * The counters of `own`: what the account holds; the most that the others could have held for its last refusal not
 * to come; whether those others are its address's rooms; and whether its room is being opened.
 */
const [HELD, OTHERS_MAY_HOLD, IS_OVER_SHARE, IS_OPENING] = [0, 1, 2, 3];
export const OWN_COUNTERS = 4;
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

  /** Whether its last refusal was for its address's share. */
  get isOverShare(): boolean {
    return Atomics.load(this.shared.own, IS_OVER_SHARE) === 1n;
  }

  /** How much the others must give back for the last refusal not to come again; infinite if all is too little. */
  get shortfall(): number {
    const { total, ofAddress, own } = this.shared;
    const mayHold = Number(Atomics.load(own, OTHERS_MAY_HOLD));
    const counter = (this.isOverShare && ofAddress) || total;
    return mayHold < 0 ? Number.POSITIVE_INFINITY : Number(Atomics.load(counter, 0)) - this.held - mayHold;
  }

  /** A room can take more to open than it held when it was stored, and must open all the same. */
  async whileOpening<Value>(work: () => Promise<Value>): Promise<Value> {
    Atomics.store(this.shared.own, IS_OPENING, 1n);
    try {
      return await work();
    } finally {
      Atomics.store(this.shared.own, IS_OPENING, 0n);
    }
  }

  take(bytes: number, holding: number): boolean {
    const { total } = this.shared;
    const more = BigInt(Math.ceil(bytes));
    const { held } = this;
    const size = held + Number(more);
    const mayHold = this.othersMayHold(size, holding);
    if (!this.insists && mayHold >= 0 && !this.fitsShare(size, holding)) return false;
    for (;;) {
      const used = Atomics.load(total, 0);
      if (Number(used) - held > mayHold && !this.insists) return this.refuse(mayHold, false);
      if (Atomics.compareExchange(total, 0, used, used + more) === used) break;
    }
    if (!this.addToOwn(more)) Atomics.sub(total, 0, more);
    return true;
  }

  /** Whether its address's share lets it hold `size` in all. Small rooms have no share, and small things a wider one. */
  fitsShare(size: number, holding: number = size): boolean {
    const { limit, ofAddress } = this.shared;
    const small = Math.max(2 * MEBIBYTE, limit / 256);
    if (!ofAddress || size <= small) return true;
    const share = limit * ADDRESS_SHARE;
    const mayHold = holding <= small ? share : Math.max(limit * BESIDE_A_LONE_ROOM, share - size);
    return Number(Atomics.load(ofAddress, 0)) - this.held <= mayHold || this.refuse(mayHold, true);
  }

  count(bytes: number): void {
    const change = BigInt(Math.ceil(bytes));
    if (this.addToOwn(change)) Atomics.add(this.shared.total, 0, change);
    if (bytes < 0) noteGarbage(-bytes);
  }

  refusal(): MemoryRefusal {
    const inWords = (bytes: number): string => `${grouped(Math.round(bytes / MEBIBYTE))} MiB`;
    if (this.isOverShare) {
      const share = `${inWords(this.shared.limit * ADDRESS_SHARE)} together (a quarter of ${FLAG})`;
      return new MemoryRefusal(
        'full',
        `There is no memory for that just now: rooms made from one address may hold ${share}. Leaving one frees some.`,
      );
    }
    const limit = `${inWords(this.shared.limit)} (${FLAG})`;
    return this.shortfall === Number.POSITIVE_INFINITY
      ? new MemoryRefusal('too-large', `That is too large for this server's memory limit of ${limit}.`)
      : new MemoryRefusal('full', `The server has no memory left for that just now: its limit is ${limit}.`);
  }

  /** Gives everything back, also what a crashed thread held. */
  close(): void {
    const { total, ofAddress, own } = this.shared;
    const held = Atomics.exchange(own, HELD, CLOSED);
    if (held < CLOSED / 2n) return;
    Atomics.sub(total, 0, held);
    if (ofAddress) Atomics.sub(ofAddress, 0, held);
    noteGarbage(Number(held));
  }

  /** The most that all other accounts may hold if this one is to hold `size`. */
  private othersMayHold(size: number, holding: number): number {
    const { limit, own } = this.shared;
    const usual = limit - Math.min(limit / 4, Math.max(16 * holding, this.held / 4)) - size;
    if (Atomics.load(own, IS_OPENING) === 0n || holding > limit) return usual;
    return Math.max(usual, Math.min(limit * BESIDE_AN_OPENING_ROOM, limit - size));
  }

  private refuse(othersMayHold: number, isOverShare: boolean): false {
    Atomics.store(this.shared.own, OTHERS_MAY_HOLD, BigInt(Math.floor(othersMayHold)));
    Atomics.store(this.shared.own, IS_OVER_SHARE, BigInt(isOverShare));
    return false;
  }

  /** False if the account is closed, and so counts for nothing. */
  private addToOwn(change: bigint): boolean {
    const { own, ofAddress } = this.shared;
    if (Atomics.add(own, HELD, change) < CLOSED / 2n) return false;
    if (ofAddress) Atomics.add(ofAddress, 0, change);
    return true;
  }
}
