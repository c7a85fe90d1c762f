import { extname } from 'node:path';
import { bytesOfClip, type Clip } from '@colife/shared/pictures/clip.ts';
import type { Shading } from '@colife/shared/pictures/paint.ts';
import type { ThumbnailTiles } from '@colife/shared/pictures/thumbnail.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { type Call, type Remote, remote } from '@colife/shared/remote.ts';
import type { Log } from '../log.ts';
import { MEBIBYTE, type SharedAccount } from '../memory/account.ts';
import { onBehalfOf, type Requester } from '../memory/requester.ts';
import { COPIES_IN_TRANSIT, ServerMemory } from '../memory/server-memory.ts';
import { startThread } from '../threads/thread.ts';
import type { FateAnswer } from './fate-work.ts';
import { BYTES_FOR, isSmall } from './job-size.ts';
import { PatternLane, type PatternThread } from './pattern-lane.ts';
import type { patternWork, SeedOptions } from './pattern-work.ts';
import type { GifJob, PictureWork } from './picture-work.ts';

export type { Seed } from './pattern-work.ts';

type Work = typeof patternWork;

const SERVER = onBehalfOf('server');
/** A worker that has needed more than this ends with its job, as nothing gives memory back sooner. */
const KEPT_WORKER_BYTES = 32 * MEBIBYTE;
/** A state in fewer bytes opens in some tens of milliseconds at most. */
const SMALL_STATE_BYTES = 32 * 1024;
const SHORT_GIF_SECONDS = 1;
const GIF_SECONDS = 30;
const SMALL_FATE_BYTES = 16 * 1024;
const [SHORT_FATE_SECONDS, FATE_SECONDS] = [0.25, 60];

function startPatternThread(isHeavy: boolean): PatternThread {
  return startThread(new URL(`./pattern.worker${extname(import.meta.url)}`, import.meta.url), { isHeavy });
}

/**
 * Runs `patternWork` in two workers, so that small jobs never wait behind large ones. A few bytes can ask
 * for much, so a job starts as a small one and, once it shows that it is not, starts again as a large one.
 * GIFs take longer still, and have two workers of their own in the same way. Long searches for a fate have one.
 */
export class PatternJobs {
  readonly work: Remote<Work> = this.workFor(SERVER);
  private readonly small: PatternLane;
  private readonly large: PatternLane;
  private readonly shortGifs: PatternLane;
  private readonly longGifs: PatternLane;
  private readonly longFates: PatternLane;

  constructor(
    private readonly limits: { chunksPerRoom: number; rules?: string },
    log: Log,
    start: (isHeavy: boolean) => PatternThread = startPatternThread,
    private readonly memory: ServerMemory = new ServerMemory(),
  ) {
    this.small = new PatternLane(log, () => start(false));
    this.large = new PatternLane(log, () => start(true));
    this.shortGifs = new PatternLane(log, () => start(true));
    this.longGifs = new PatternLane(log, () => start(true));
    this.longFates = new PatternLane(log, () => start(true));
  }

  workFor(requester: Requester): Remote<Work> {
    return remote((call) => this.run(call, requester));
  }

  async seed(options: SeedOptions, requester: Requester = SERVER): Promise<ReturnType<Work['seed']>> {
    const seed = await this.workFor(requester).seed(options, this.limits.chunksPerRoom, this.limits.rules);
    requester.hold(COPIES_IN_TRANSIT * seed.state.length);
    return seed;
  }

  /** The canonical name of a rule, which may be a rule file or need one: the room's present one, or one of the folder. */
  ruleName(rule: string, present: string, requester: Requester): Promise<string> {
    return this.workFor(requester).ruleName({ rule, defaults: { rule: present } }, this.limits.rules);
  }

  thumbnailTiles(state: Uint8Array, requester: Requester): Promise<ThumbnailTiles> {
    const lane = state.length <= SMALL_STATE_BYTES ? this.small : this.large;
    return this.picturesIn(lane, state.length, requester).thumbnailTiles(state);
  }

  thumbnail(tiles: ThumbnailTiles, shading: Shading, requester: Requester): Promise<Uint8Array> {
    return this.picturesIn(this.small, tiles.tiles.length, requester).thumbnail(tiles, shading);
  }

  async gif(
    clip: Clip,
    job: Omit<GifJob, 'maxChunks' | 'seconds'>,
    requester: Requester,
  ): Promise<Uint8Array> {
    const maxChunks = this.limits.chunksPerRoom;
    const tryIn = (lane: PatternLane, seconds: number): Promise<Uint8Array | null> =>
      this.picturesIn(lane, bytesOfClip(clip), requester).gif(clip, { ...job, maxChunks, seconds });
    const file =
      (await tryIn(this.shortGifs, SHORT_GIF_SECONDS)) ?? (await tryIn(this.longGifs, GIF_SECONDS));
    if (file) return file;
    const advice = 'Take fewer generations, or make it with colife run.';
    throw new Refusal('too-large', `That GIF would take more than ${GIF_SECONDS} seconds to make. ${advice}`);
  }

  /** A search that takes more than a moment starts again in a worker of its own. */
  async fate(state: Uint8Array, maxWork: number, requester: Requester): Promise<FateAnswer> {
    const tryIn = (lane: PatternLane, seconds: number): Promise<FateAnswer> =>
      this.runIn(lane, state.length, requester, ({ api }, account) =>
        api.fate(state, maxWork, seconds, account),
      );
    const quick = state.length <= SMALL_FATE_BYTES && (await tryIn(this.small, SHORT_FATE_SECONDS));
    if (quick && !quick.isLate) return quick;
    return tryIn(this.longFates, FATE_SECONDS);
  }

  async close(): Promise<void> {
    const lanes = [this.small, this.large, this.shortGifs, this.longGifs, this.longFates];
    await Promise.all(lanes.map((lane) => lane.close()));
  }

  private async run(call: Call, requester: Requester): Promise<unknown> {
    const maybeSmall = isSmall(inputBytes(call) * BYTES_FOR.characters);
    const tryIn = (lane: PatternLane): Promise<{ result: unknown } | null> =>
      this.runIn(lane, inputBytes(call), requester, ({ api }, account) =>
        api.run(call, account, lane === this.small),
      );
    const done = maybeSmall ? await tryIn(this.small) : null;
    return (done ?? (await tryIn(this.large)))?.result;
  }

  private picturesIn(lane: PatternLane, bytes: number, requester: Requester): Remote<PictureWork> {
    return remote((call) =>
      this.runIn(lane, bytes, requester, async (thread, account) => {
        try {
          return await thread.api.draw(call, account);
        } finally {
          // Its account no longer shows how large the universe was, but the worker still has that memory.
          if (lane !== this.small) await lane.endWorker();
        }
      }),
    );
  }

  private runIn<Value>(
    lane: PatternLane,
    inputBytes: number,
    requester: Requester,
    job: (thread: PatternThread, account: SharedAccount) => Promise<Value>,
  ): Promise<Value> {
    const { memory } = this;
    const { signal } = requester;
    const stop = (): void => void lane.endWorker();
    return lane.queue.run(requester, async () => {
      const account = memory.openAccount();
      if (lane !== this.small) signal.addEventListener('abort', stop);
      try {
        return await memory.retrying(account, async () => {
          signal.throwIfAborted();
          if (account.held > 0) account.count(-account.held);
          // The worker gets a copy of the input.
          if (!account.take(inputBytes, inputBytes)) throw account.refusal();
          return lane.use((thread) => job(thread, account.shared));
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
