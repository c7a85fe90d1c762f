import { totalmem } from 'node:os';
import { isMemoryFault, MEBIBYTE, MemoryAccount, OWN_COUNTERS, sharedCounters } from './account.ts';

/** A state on its way between a room's worker and the store lies in about this many buffers at once. */
export const COPIES_IN_TRANSIT = 4;

/** A room that holds less has no tables worth giving back. */
const LEAST_TRIMMED_BYTES = 4 * MEBIBYTE;

/** Half of the machine's or the container's memory, since the process takes up to half as much again. */
export function defaultMemoryMib(): number {
  const available = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.floor(available / 2 / MEBIBYTE);
}

/** The one budget for all that rooms and requests keep in memory, in every thread. */
export class ServerMemory {
  /** Unloads the room that has been idle longest, and says whether there was one. Set by the directory. */
  unloadIdleRoom: () => Promise<boolean> = async () => false;
  /** For each room's account, how to make it give back what only saves time. */
  readonly caches: Map<MemoryAccount, () => Promise<void>> = new Map();
  private readonly total = sharedCounters(1);

  /** One counter for each address that has a room loaded. */
  private readonly ofAddresses = new Map<string, BigInt64Array>();

  /** With `shares`, the rooms made from one address have only a part of the limit. */
  constructor(
    readonly limit: number = Number.MAX_SAFE_INTEGER,
    private readonly shares = true,
  ) {}

  get used(): number {
    return Number(Atomics.load(this.total, 0));
  }

  /** A room's account names the address that made the room. */
  openAccount(creator?: string): MemoryAccount {
    const ofAddress = creator && this.shares ? this.counterOf(creator) : undefined;
    return new MemoryAccount({
      limit: this.limit,
      total: this.total,
      ofAddress,
      own: sharedCounters(OWN_COUNTERS),
    });
  }

  /** What to reserve while so many stored bytes are read. It is never more than an empty server grants. */
  toLoad(bytes: number): number {
    return Math.min(COPIES_IN_TRANSIT * bytes, this.limit * (5 / 8));
  }

  /** Adds to what an account holds, if need be at the cost of idle rooms. */
  reserve(account: MemoryAccount, bytes: number, holding: number = account.held + bytes): Promise<void> {
    return this.retrying(account, async () => {
      if (!account.take(bytes, holding)) throw account.refusal();
    });
  }

  /** Holds so many bytes while the work lasts, or until it says that they are counted elsewhere. */
  async during<Value>(bytes: number, work: (release: () => void) => Promise<Value>): Promise<Value> {
    const account = this.openAccount();
    try {
      await this.reserve(account, bytes);
      return await work(() => account.close());
    } finally {
      account.close();
    }
  }

  /** Tries again for as long as an attempt is refused memory and other rooms can make way. */
  async retrying<Value>(account: MemoryAccount, attempt: () => Promise<Value>): Promise<Value> {
    for (;;) {
      try {
        return await attempt();
      } catch (error) {
        if (!isMemoryFault(error) || !(await this.makeRoomFor(account))) throw error;
      }
    }
  }

  /** After a refusal. True if it is worth asking again. */
  async makeRoomFor(account: MemoryAccount): Promise<boolean> {
    if (!Number.isFinite(account.shortfall)) return false;
    const isEnough = (): boolean => account.shortfall <= 0;
    if (await this.unloadUntil(isEnough)) return true;
    const helps = ({ shared }: MemoryAccount): boolean =>
      !account.isOverShare || shared.ofAddress === account.shared.ofAddress;
    const others = [...this.caches].filter(
      ([other]) => other !== account && other.held > LEAST_TRIMMED_BYTES && helps(other),
    );
    for (const [, trim] of others.sort(([a], [b]) => b.held - a.held)) {
      await trim();
      if (isEnough()) return true;
    }
    return false;
  }

  /** True if that took some unloading, and was achieved. */
  async unloadUntil(isEnough: () => boolean): Promise<boolean> {
    while (await this.unloadIdleRoom()) if (isEnough()) return true;
    return false;
  }

  private counterOf(creator: string): BigInt64Array {
    const inUse = new Set([...this.caches.keys()].map(({ shared }) => shared.ofAddress));
    for (const [key, counter] of this.ofAddresses)
      if (!inUse.has(counter) && Atomics.load(counter, 0) === 0n) this.ofAddresses.delete(key);
    const counter = this.ofAddresses.get(creator) ?? sharedCounters(1);
    this.ofAddresses.set(creator, counter);
    return counter;
  }
}
