import { objectsInWords } from '@colife/shared/analysis/fate-in-words.ts';
import { isFullSize } from '@colife/shared/pattern/golly-grid.ts';
import type { Settled } from '@colife/shared/protocol/chronicle.ts';
import { counted, settledInShort } from '@colife/shared/protocol/wording.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { onBehalfOf, type Requester } from '../../memory/requester.ts';
import type { FoundFate } from '../../patterns/fate-work.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Reader } from '../time/reader.ts';

/** A universe with a verdict has settled even if it is too large for a census, and then has no objects or peak. */
export type RoomFate = Pick<FoundFate, 'since' | 'population'> & Partial<FoundFate>;

/** A try runs the present ahead by this much work: some 15,000 generations of a small soup. */
const TRY_WORK = 1_500_000;
const TRY_WORK_A_CHUNK = 4096;
/** What a generation costs besides its chunks, as `workOfStep` counts. */
const STEP_WORK = 64;
const MOST_CHUNKS = 16_384;
/** After a try in vain, the next waits so many times as long as that took. */
const [RUNNING_REST, PAUSED_REST] = [100, 4];
/** What a refused try counts as. It doubles with each. */
const REFUSAL_MS = 250;
/** A verdict says how long the run again must be. This is for its proofs, and for a past that was larger. */
const SPARE_WORK = 200_000_000;

/**
 * Finds out what becomes of a room's universe if nobody edits it again. Now and then it runs a copy of the present
 * ahead, away from the room's worker. Once that settles, it runs the copy again from the last edit, to learn since when.
 * So a room mostly knows its fate before it gets there.
 */
export class Settling {
  fate: RoomFate | null = null;
  /** The search that is under way. */
  search: Promise<void> | null = null;
  private calledOff = new AbortController();
  /** No try is needed before this generation, since the last one saw that far. */
  private nextGeneration = 0;
  private refusals = 0;
  private lastTry = { at: 0, busyMs: 0 };

  constructor(
    private readonly ledger: Ledger,
    private readonly reader: Reader,
    private readonly jobs: PatternJobs,
  ) {}

  /** Null until the present has reached its fate. Cells that were just drawn have not settled into anything. */
  get reached(): RoomFate | null {
    const { generation, lastEditGeneration, verdict } = this.ledger.engine.status;
    return this.fate && generation >= this.fate.since && (generation > lastEditGeneration || verdict)
      ? this.fate
      : null;
  }

  /** The history has changed, and so may the fate have. */
  forget(): void {
    this.calledOff.abort(new Refusal('busy', 'The universe has changed.'));
    this.calledOff = new AbortController();
    [this.fate, this.nextGeneration, this.refusals] = [null, 0, 0];
  }

  /** The time until a try is due, or infinite while none is wanted. */
  get dueInMs(): number {
    const { engine, standing, clock } = this.ledger;
    const { generation, lastEditGeneration, verdict, size, wrap, chunkCount } = engine.status;
    const mayProve = isFullSize(size) && wrap && chunkCount <= MOST_CHUNKS && generation > lastEditGeneration;
    if (this.fate || this.search || !(verdict || (mayProve && generation >= this.nextGeneration)))
      return Number.POSITIVE_INFINITY;
    const { at, busyMs } = this.lastTry;
    return Math.max(
      0,
      at + busyMs * (standing.running && !verdict ? RUNNING_REST : PAUSED_REST) - clock.now(),
    );
  }

  /** Starts a try. `done` is called after it, whatever it found. */
  start(done: () => void): void {
    const { ledger } = this;
    const requester = { ...onBehalfOf(ledger.records.id), signal: this.calledOff.signal };
    this.lastTry.busyMs = 0;
    this.search = this.find(requester)
      .then((fate) => {
        if (requester.signal.aborted) return;
        this.fate = fate;
        // The next run should not wait long for the sake of one that is done with.
        if (fate) this.lastTry.busyMs *= PAUSED_REST / RUNNING_REST;
      })
      .catch((error) => {
        if (!(error instanceof Refusal)) return ledger.fail(error);
        // Memory may be short, or the readers busy.
        if (!requester.signal.aborted) this.lastTry.busyMs = REFUSAL_MS * 2 ** this.refusals++;
      })
      .finally(() => {
        this.lastTry.at = ledger.clock.now();
        this.search = null;
        done();
      });
  }

  private async find(requester: Requester): Promise<RoomFate | null> {
    const { generation, lastEditGeneration, verdict, chunkCount } = this.ledger.engine.status;
    if (verdict?.kind === 'extinct' && verdict.since === lastEditGeneration)
      return { since: verdict.since, population: 0, objects: [] };
    const work = TRY_WORK + TRY_WORK_A_CHUNK * chunkCount;
    const ahead = Math.floor(work / (STEP_WORK + chunkCount) / 2);
    const from = async (start: number | undefined, maxWork: number): Promise<FoundFate | null> => {
      const state = await this.reader.copy({ generation: start }, requester);
      const { fate, busyMs } = await this.jobs.fate(state, maxWork, requester);
      this.lastTry.busyMs += busyMs;
      return fate;
    };
    if (verdict) {
      const { since, period } = verdict;
      const maxWork = SPARE_WORK + 4 * (since - lastEditGeneration + period) * (STEP_WORK + chunkCount);
      const isWorthIt = chunkCount <= MOST_CHUNKS && this.refusals === 0;
      const found = isWorthIt ? await from(lastEditGeneration, maxWork) : null;
      return found ?? { since, population: (await this.reader.seedAt(since, requester)).summary.population };
    }
    const isYoung = generation - lastEditGeneration < ahead / 4;
    const soon = await from(isYoung ? lastEditGeneration : undefined, work);
    if (soon && isYoung) return soon;
    const found =
      soon &&
      ((await from(lastEditGeneration, Number.POSITIVE_INFINITY)) ??
        (soon.since > generation ? { ...soon, peak: undefined } : null));
    // What was too long to run again will stay so.
    const next = soon ? Number.POSITIVE_INFINITY : generation + ahead / 2;
    if (!requester.signal.aborted) this.nextGeneration = next;
    return found;
  }
}

export function settledOf({ since, population, objects }: RoomFate): Settled {
  const into =
    population === 0 ? '' : ` into ${objects ? objectsInWords(objects) : counted(population, 'cell')}`;
  return { since, population, text: settledInShort({ since, population }) + into };
}
