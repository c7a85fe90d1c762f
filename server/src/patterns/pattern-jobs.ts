import { extname } from 'node:path';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Log } from '../log.ts';
import { type Call, type Remote, remote } from '../threads/remote.ts';
import { startThread, type Thread } from '../threads/thread.ts';
import type { patternWork, SeedOptions } from './pattern-work.ts';

export type { Seed } from './pattern-work.ts';

type Work = typeof patternWork;

/** Two, so that one large file does not hold up every small one. */
const WORKERS = 2;
const MOST_WAITING = 512;
const MOST_IDENTIFYING = 16;
/** An idle worker ends, which gives back what the last large file took. */
const IDLE_MS = 5000;

function startPatternThread(): Thread<Work> {
  return startThread(new URL(`./pattern.worker${extname(import.meta.url)}`, import.meta.url));
}

/** Runs `patternWork` in workers, one job at a time in each. */
export class PatternJobs {
  readonly work: Remote<Work> = remote((call) => this.run(call));
  private readonly threads = new Set<Thread<Work>>();
  private readonly idle = new Map<Thread<Work>, NodeJS.Timeout>();
  private readonly waiting: (() => void)[] = [];
  private readonly identifying = new Turns();
  private active = 0;
  private closed = false;

  constructor(
    private readonly limits: { chunksPerRoom: number },
    private readonly log: Log,
    private readonly start: () => Thread<Work> = startPatternThread,
  ) {}

  seed(options: SeedOptions): Promise<ReturnType<Work['seed']>> {
    return this.work.seed(options, this.limits.chunksPerRoom);
  }

  /** These take turns with each other, so that they never fill both workers. */
  async identify(...parameters: Parameters<Work['identify']>): Promise<ReturnType<Work['identify']>> {
    if (this.identifying.pending >= MOST_IDENTIFYING) {
      throw new Refusal('busy', 'The server is busy identifying other patterns. Try again in a moment.');
    }
    return this.identifying.take(() => this.work.identify(...parameters));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.threads].map((thread) => this.retire(thread)));
  }

  private async run(call: Call): Promise<unknown> {
    await this.waitForSlot();
    try {
      const thread = this.takeThread();
      return await thread.send(call).finally(() => this.rest(thread));
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.active--;
    }
  }

  private async waitForSlot(): Promise<void> {
    if (this.active < WORKERS) this.active++;
    else if (this.waiting.length < MOST_WAITING)
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    else throw new Refusal('busy', 'The server is busy with other pattern files. Try again in a moment.');
  }

  private takeThread(): Thread<Work> {
    if (this.closed) throw new Refusal('unavailable', 'The server is stopping.');
    for (const [thread, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(thread);
      return thread;
    }
    const thread = this.start();
    this.threads.add(thread);
    void thread.ended.then((crash) => {
      if (crash) this.log.error({ err: crash }, 'pattern worker crashed');
      return this.retire(thread);
    });
    return thread;
  }

  private rest(thread: Thread<Work>): void {
    if (this.threads.has(thread))
      this.idle.set(thread, setTimeout(() => this.retire(thread), IDLE_MS).unref());
  }

  private retire(thread: Thread<Work>): Promise<void> {
    clearTimeout(this.idle.get(thread));
    this.idle.delete(thread);
    this.threads.delete(thread);
    return thread.close();
  }
}
