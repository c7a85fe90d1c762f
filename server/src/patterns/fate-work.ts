import { tally } from '@colife/shared/analysis/census.ts';
import { type Settlement, settlementOf } from '@colife/shared/analysis/fate.ts';
import { bareState } from '@colife/shared/analysis/isolated.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { stateToPattern } from '@colife/shared/pattern/placement.ts';
import type { SoupObject } from '@colife/shared/protocol/chronicle.ts';
import type { MemoryAccount } from '../memory/account.ts';

export interface FoundFate extends Pick<Settlement, 'since' | 'population' | 'peak'> {
  /** The commonest first. */
  objects: Omit<SoupObject, 'seed'>[];
}

export interface FateAnswer {
  /** Null if there is none within the work, or if the time ran out. */
  fate: FoundFate | null;
  isLate: boolean;
  busyMs: number;
}

/** What becomes of a state, as `encodeState` writes it. */
export function findFate(
  bytes: Uint8Array,
  maxWork: number,
  seconds: number,
  memory: MemoryAccount,
): FateAnswer {
  const started = performance.now();
  const busyMs = (): number => performance.now() - started;
  const state = decodeState(bytes);
  const pattern = stateToPattern({ ...state, cells: expanded(state.cells) });
  const search = settlementOf(bareState(pattern), { maxWork, memory, cacheBytes: memory.cacheBytes });
  do {
    const { done, value } = search.next();
    if (done) return { fate: value && plain(value), isLate: false, busyMs: busyMs() };
  } while (busyMs() < seconds * 1000);
  search.return(null);
  return { fate: null, isLate: true, busyMs: busyMs() };
}

function plain({ since, population, peak, objects }: Settlement): FoundFate {
  return {
    since,
    population,
    peak,
    objects: tally(objects).map(({ name, apgcode, count }) => ({ name, apgcode, count })),
  };
}
