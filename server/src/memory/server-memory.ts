import { totalmem } from 'node:os';
import { isMemoryFault, MEBIBYTE, MemoryAccount, sharedCounters } from './account.ts';

/** A state on its way between a room's worker and the store lies in about this many buffers at once. */
export const COPIES_IN_TRANSIT = 4;

/** Half of the machine's or the container's memory, since the process takes up to half as much again. */
export function defaultMemoryMib(): number {
  const available = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.floor(available / 2 / MEBIBYTE);
}

/** The one budget for all that rooms and requests keep in memory, in every thread. */
export class ServerMemory {
  /** Unloads the room that has been idle longest, and says whether there was one. Set by the directory. */
  unloadIdleRoom: () => Promise<boolean> = async () => false;
  private readonly total = sharedCounters(1);

  constructor(readonly limit: number = Number.MAX_SAFE_INTEGER) {}

  get used(): number {
    return Number(Atomics.load(this.total, 0));
  }

  openAccount(): MemoryAccount {
    return new MemoryAccount({ limit: this.limit, total: this.total, own: sharedCounters(2) });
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

  /** Tries again for as long as an attempt is refused memory and idle rooms can make way. */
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
    return Number.isFinite(account.shortfall) && this.unloadUntil(() => account.shortfall <= 0);
  }

  /** True if that took some unloading, and was achieved. */
  async unloadUntil(isEnough: () => boolean): Promise<boolean> {
    while (await this.unloadIdleRoom()) if (isEnough()) return true;
    return false;
  }
}
