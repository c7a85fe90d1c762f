import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Log } from './log.ts';

/** Does the work again and again, with a rest after each time, until the signal ends it. */
export async function repeating(
  work: () => Promise<unknown>,
  { restMs, signal, log }: { restMs: number; signal: AbortSignal; log: Log },
): Promise<void> {
  while (!signal.aborted) {
    // The store has logged its own failures, and the next round tries again.
    await work().catch((error) => error instanceof Refusal || log.error({ err: error }, 'a routine failed'));
    await sleep(restMs, null, { signal }).catch(() => {});
  }
}
