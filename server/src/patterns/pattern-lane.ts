import { Refusal } from '@colife/shared/refusal.ts';
import type { Log } from '../log.ts';
import type { Requester } from '../memory/requester.ts';
import type { Thread } from '../threads/thread.ts';
import type { patternThread } from './pattern-thread.ts';

export type PatternThread = Thread<typeof patternThread>;

/** An idle worker ends, which gives its memory back. */
const IDLE_MS = 5000;

/** A queue and the one worker that serves it, which is started when needed. */
export class PatternLane {
  readonly queue: FairQueue = new FairQueue();
  private thread: PatternThread | null = null;
  private idle: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly log: Log,
    private readonly start: () => PatternThread,
  ) {}

  /** For whoever has the queue's turn. */
  async use<Value>(work: (thread: PatternThread) => Promise<Value>): Promise<Value> {
    if (this.closed) throw new Refusal('unavailable', 'The server is stopping.');
    clearTimeout(this.idle);
    this.thread ??= this.startWatched();
    try {
      return await work(this.thread);
    } finally {
      this.idle = setTimeout(() => this.endWorker(), IDLE_MS).unref();
    }
  }

  /** This also stops a job that is under way. */
  async endWorker(): Promise<void> {
    const { thread } = this;
    this.thread = null;
    await thread?.close();
  }

  close(): Promise<void> {
    this.closed = true;
    return this.endWorker();
  }

  private startWatched(): PatternThread {
    const thread = this.start();
    void thread.ended.then((crash) => {
      if (crash) this.log.error({ err: crash }, 'pattern worker crashed');
      if (this.thread === thread) this.thread = null;
    });
    return thread;
  }
}

const MOST_WAITING_EACH = 512;

/** Runs one job at a time. Requesters take turns, however many jobs each has waiting. */
class FairQueue {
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
