import { Refusal } from '@colife/shared/refusal.ts';
import type { Requester } from '../memory/requester.ts';

const MOST_WAITING_EACH = 512;

/** Runs one job at a time. Requesters take turns, however many jobs each has waiting. */
export class FairQueue {
  /** Whoever is first has the next turn. Whoever has the present one stays, and goes last when it ends. */
  private readonly waiting = new Map<string, Set<() => void>>();
  private isBusy = false;

  async run<Value>(
    { key, signal }: Pick<Requester, 'key' | 'signal'>,
    job: () => Promise<Value>,
  ): Promise<Value> {
    signal.throwIfAborted();
    const own = this.waiting.get(key) ?? new Set();
    this.waiting.set(key, own);
    if (this.isBusy) await waitIn(own, signal);
    this.isBusy = true;
    try {
      return await job();
    } finally {
      this.waiting.delete(key);
      this.waiting.set(key, own);
      this.startNext();
    }
  }

  private startNext(): void {
    for (const [key, starts] of this.waiting) {
      for (const start of starts) {
        starts.delete(start);
        start();
        return;
      }
      this.waiting.delete(key);
    }
    this.isBusy = false;
  }
}

function waitIn(starts: Set<() => void>, signal: AbortSignal): Promise<void> {
  if (starts.size >= MOST_WAITING_EACH) {
    throw new Refusal('busy', 'The server is busy with other pattern files. Try again in a moment.');
  }
  return new Promise((resolve, reject) => {
    starts.add(resolve);
    signal.addEventListener('abort', () => starts.delete(resolve) && reject(signal.reason), { once: true });
  });
}
