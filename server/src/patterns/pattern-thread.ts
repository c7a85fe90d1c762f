import { Reservation } from '@colife/shared/algorithms/memory.ts';
import { type Demand, watchingDemand } from '@colife/shared/demand.ts';
import { type Call, invoke } from '@colife/shared/remote.ts';
import { MemoryAccount, type SharedAccount } from '../memory/account.ts';
import { type FateAnswer, findFate } from './fate-work.ts';
import { BYTES_FOR, isSmall } from './job-size.ts';
import { patternWork } from './pattern-work.ts';
import { PictureWork } from './picture-work.ts';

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

  fate(state: Uint8Array, maxWork: number, seconds: number, account: SharedAccount): FateAnswer {
    return findFate(state, maxWork, seconds, new MemoryAccount(account));
  },

  draw(call: Call, account: SharedAccount): unknown {
    return invoke(new PictureWork(new MemoryAccount(account)), call);
  },
};
