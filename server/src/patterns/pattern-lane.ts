import { Refusal } from '@colife/shared/refusal.ts';
import type { Log } from '../log.ts';
import type { Thread } from '../threads/thread.ts';
import { FairQueue } from './fair-queue.ts';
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
