import { extname } from 'node:path';
import { type Call, type Remote, remote } from '@colife/shared/remote.ts';
import type { Log } from '../log.ts';
import { MEBIBYTE } from '../memory/account.ts';
import { onBehalfOf, type Requester } from '../memory/requester.ts';
import { COPIES_IN_TRANSIT, ServerMemory } from '../memory/server-memory.ts';
import { startThread } from '../threads/thread.ts';
import { PatternLane, type PatternThread } from './pattern-lane.ts';
import { BYTES_FOR, isSmall } from './pattern-thread.ts';
import type { patternWork, SeedOptions } from './pattern-work.ts';

export type { Seed } from './pattern-work.ts';

type Work = typeof patternWork;

const SERVER = onBehalfOf('server');
/** A worker that has needed more than this ends with its job, as nothing gives memory back sooner. */
const KEPT_WORKER_BYTES = 32 * MEBIBYTE;

function startPatternThread(): PatternThread {
  return startThread(new URL(`./pattern.worker${extname(import.meta.url)}`, import.meta.url));
}

/**
 * Runs `patternWork` in two workers, so that small jobs never wait behind large ones. A few bytes can ask
 * for much, so a job starts as a small one and, once it shows that it is not, starts again as a large one.
 */
export class PatternJobs {
  readonly work: Remote<Work> = this.workFor(SERVER);
  private readonly small: PatternLane;
  private readonly large: PatternLane;

  constructor(
    private readonly limits: { chunksPerRoom: number },
    log: Log,
    start: () => PatternThread = startPatternThread,
    private readonly memory: ServerMemory = new ServerMemory(),
  ) {
    this.small = new PatternLane(log, start);
    this.large = new PatternLane(log, start);
  }

  workFor(requester: Requester): Remote<Work> {
    return remote((call) => this.run(call, requester));
  }

  async seed(options: SeedOptions, requester: Requester = SERVER): Promise<ReturnType<Work['seed']>> {
    const seed = await this.workFor(requester).seed(options, this.limits.chunksPerRoom);
    requester.hold(COPIES_IN_TRANSIT * seed.state.length);
    return seed;
  }

  async close(): Promise<void> {
    await Promise.all([this.small.close(), this.large.close()]);
  }

  private async run(call: Call, requester: Requester): Promise<unknown> {
    const maybeSmall = isSmall(inputBytes(call) * BYTES_FOR.characters);
    const done = maybeSmall ? await this.runIn(this.small, call, requester) : null;
    return (done ?? (await this.runIn(this.large, call, requester)))?.result;
  }

  private runIn(lane: PatternLane, call: Call, requester: Requester): Promise<{ result: unknown } | null> {
    const { memory } = this;
    const { signal } = requester;
    const stop = (): void => void lane.endWorker();
    return lane.queue.run(requester, async () => {
      const account = memory.openAccount();
      if (lane === this.large) signal.addEventListener('abort', stop);
      try {
        return await memory.retrying(account, async () => {
          signal.throwIfAborted();
          if (account.held > 0) account.count(-account.held);
          // The worker gets a copy of the input.
          if (!account.take(inputBytes(call), inputBytes(call))) throw account.refusal();
          return lane.use(({ api }) => api.run(call, account.shared, lane === this.small));
        });
      } catch (error) {
        signal.throwIfAborted();
        throw error;
      } finally {
        signal.removeEventListener('abort', stop);
        if (account.held > KEPT_WORKER_BYTES) await lane.endWorker();
        account.close();
      }
    });
  }
}

/** Every job's first argument is a state, a list of chunks, or options with a file. */
function inputBytes({ parameters: [first] }: Call): number {
  return first instanceof Uint8Array ? first.length : ((first as SeedOptions).pattern?.length ?? 0);
}
