import { Reservation } from '@colife/shared/algorithms/memory.ts';
import { type Demand, watchingDemand } from '@colife/shared/pattern/pattern-limits.ts';
import { type Call, invoke } from '@colife/shared/remote.ts';
import { MEBIBYTE, MemoryAccount, type SharedAccount } from '../memory/account.ts';
import { COPIES_IN_TRANSIT } from '../memory/server-memory.ts';
import { patternWork } from './pattern-work.ts';
import { PictureWork } from './picture-work.ts';

/** A job that needs no more than this takes some tens of milliseconds at most. */
const SMALL_JOB_BYTES = 4 * MEBIBYTE;

/** With the copies that are made on the way: growing arrays, decoded text, moved cells. */
export const BYTES_FOR: Record<Demand, number> = {
  characters: 4,
  chunks: 450,
  nodes: 100,
  // Together with its chunks, this is more than a room needs to start from a state: what can be made can be opened.
  stateBytes: 2 + COPIES_IN_TRANSIT,
  bytes: 1,
};

export function isSmall(bytes: number): boolean {
  return bytes <= SMALL_JOB_BYTES;
}

const NOT_SMALL = Symbol();

export const patternThread = {
  /** Does a job, and reserves memory as it comes to need it. Null if it had to be small and turned out not to be. */
  run(call: Call, account: SharedAccount, mustBeSmall: boolean): { result: unknown } | null {
    const reservation = new Reservation(new MemoryAccount(account));
    const most: Record<Demand, number> = { characters: 0, chunks: 0, nodes: 0, stateBytes: 0, bytes: 0 };
    let needed = 0;
    const reserve = (demand: Demand, count: number): void => {
      if (count <= most[demand]) return;
      needed += (count - most[demand]) * BYTES_FOR[demand];
      most[demand] = count;
      if (mustBeSmall && !isSmall(needed)) throw NOT_SMALL;
      // In whole steps, since most demands grow by one at a time.
      if (needed > reservation.bytes) reservation.growTo(Math.ceil(needed) + 65_536);
    };
    try {
      return { result: watchingDemand(reserve, () => invoke(patternWork, call)) };
    } catch (error) {
      if (error === NOT_SMALL) return null;
      throw error;
    }
  },

  draw(call: Call, account: SharedAccount): unknown {
    return invoke(new PictureWork(new MemoryAccount(account)), call);
  },
};
