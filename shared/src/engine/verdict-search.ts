import { type Algorithm, PROMPT_PERIOD } from '../algorithms/algorithm.ts';
import type { Computation } from '../algorithms/computation.ts';
import { equalBytes } from '../binary/equal-bytes.ts';
import type { Verdict } from '../cells/summary.ts';
import { HashLog, type HashLogRecord } from './hash-log.ts';
import { ProbeSchedule, probePeriod, searchLongPeriod } from './period-probe.ts';
import type { Replay } from './replay.ts';

export interface VerdictOptions {
  /** For how many generations after an edit a repeat is known at once. */
  promptGenerations: number;
  /** Stands between the universe's hashes and the search, so that a test can make them collide. */
  weakenHash?: (hash: number) => number;
}

/** Past the log, each hash is compared with those of two anchors, which move on now and then. */
interface Anchor {
  generation: number;
  hash: number;
}

/** How often the near anchor moves. The far one moves whenever the stretch has doubled in length. */
const NEAR_ANCHOR_SPAN = 4096;

/** Two generations that may be equal; or the same one twice, when nothing lives in it. */
type PossibleRepeat = [earlier: number, later: number];

/** A probe looks ahead by as much as the present has moved since the first, up to this. */
const MOST_LEAD = 4096;
/** After steps of more work than this, some milliseconds, a probe for each is cheaper than a lead. */
const COSTLY_WORK = 2 ** 18;

/** The generations that were jumped over, and what probes have found out about them. */
interface Unseen {
  /** The last generation that has no hash. */
  last: number;
  firstProbe?: number;
  /** No cycle that holds a generation up to `through` needs a verdict before `until`. */
  quiet?: { through: number; until: number };
}

export interface SearchRecord {
  sequence: number;
  start: number;
  verdict: Verdict | null;
  log: HashLogRecord;
  anchors: Anchor[];
  possibleRepeats: PossibleRepeat[];
  unseen?: Unseen;
}

/** The timeline as the search sees it. */
export interface Past {
  readonly generation: number;
  readonly universe: Algorithm;
  seek(generation: number): Replay;
}

export function blankSearch(sequence: number, start: number, logStart: number): SearchRecord {
  const log = { start: logStart, hashes: new Float64Array(0), cleared: 0 };
  return { sequence, start, verdict: null, log, anchors: [], possibleRepeats: [] };
}

/** A stretch's verdict shows from its first repeat. */
export function shownAt(verdict: Verdict | null, generation: number): Verdict | null {
  if (!verdict) return null;
  return generation >= verdict.since + (verdict.kind === 'extinct' ? 0 : verdict.period) ? verdict : null;
}

/** The search for the verdict of one stretch: the generations from the edit `sequence` to the next. */
export class VerdictSearch {
  readonly sequence: number;
  readonly start: number;
  /** After a rewind, it may lie ahead. */
  verdict: Verdict | null;
  log: HashLog;
  unseen: Unseen | undefined;
  private readonly schedule = new ProbeSchedule();
  private workAtProbe = 0;
  private anchors: Anchor[];
  private possibleRepeats: PossibleRepeat[];

  constructor(
    record: SearchRecord,
    private readonly options: VerdictOptions,
  ) {
    this.sequence = record.sequence;
    this.start = record.start;
    this.verdict = record.verdict;
    this.log = new HashLog(record.log);
    this.anchors = record.anchors;
    this.unseen = record.unseen;
    this.possibleRepeats = record.possibleRepeats;
  }

  verdictAt(generation: number): Verdict | null {
    return shownAt(this.verdict, generation);
  }

  /** Takes the hashes of the generations that end with `last`. */
  observe(trueHashes: Float64Array, last: number): void {
    if (this.verdict) return;
    if (Number.isNaN(trueHashes[0])) {
      this.schedule.jumped();
      this.jumpedTo(last);
      return;
    }
    const { log } = this;
    const { promptGenerations, weakenHash } = this.options;
    const hashes = weakenHash ? trueHashes.map(weakenHash) : trueHashes;
    const first = last - hashes.length + 1;
    const logLimit = log.start + promptGenerations;
    if (first <= log.end && log.end <= last)
      log.append(hashes.subarray(log.end - first, Math.max(0, logLimit - first)));
    if (last < logLimit) return;
    log.retireAt(promptGenerations);
    const late = Math.max(0, logLimit - first);
    this.compareWithAnchors(hashes.subarray(late), first + late);
  }

  /** The log begins again after this generation. */
  jumpedTo(generation: number): void {
    this.log = new HashLog(blankSearch(this.sequence, this.start, generation + 1).log);
    this.anchors = [];
    this.unseen = { ...this.unseen, last: generation };
  }

  /** Nothing lives at this generation. */
  observeEmpty(generation: number, livedJustBefore: boolean): void {
    if (this.verdict) return;
    if (livedJustBefore || generation === this.start) this.conclude('extinct', generation, 1);
    else this.possibleRepeats = [[generation, generation]];
  }

  /** Whether there is nothing to look into up to the present. Most probes wait until a step has arrived. */
  isSettled(present: number, hasArrived = true): boolean {
    if (this.verdict) return true;
    return (
      !this.isProbeDue(present, hasArrived) &&
      this.possibleRepeats.length === 0 &&
      !this.isLogBehind(present) &&
      this.log.nextSuspect(present) === null
    );
  }

  *settle(past: Past, hasArrived: boolean): Computation {
    yield* this.examineLog(past);
    if (!this.verdict && this.isLogBehind(past.generation)) yield* this.catchUp(past);
    while (!this.verdict && this.possibleRepeats.length > 0) {
      yield* this.examine(past, this.possibleRepeats[0], false);
      this.possibleRepeats.shift();
    }
    if (!this.verdict && this.isProbeDue(past.generation, hasArrived)) yield* this.probe(past, hasArrived);
  }

  /** Whether jumps may have passed over the repeat of a period too long for a probe. */
  mayHaveLongPeriod(present: number): boolean {
    return !this.verdict && this.unseen !== undefined && present - this.start > PROMPT_PERIOD;
  }

  *searchLong(past: Past): Computation {
    const { generation, universe } = past;
    const { at, period } = yield* searchLongPeriod(universe, generation - this.start);
    if (period > 0) yield* this.concludeCycle(past, generation + at, period);
  }

  /** Forgets what depends on where the present stands. */
  pause(): void {
    this.log.dropIndex();
    this.anchors = [];
    this.possibleRepeats = [];
  }

  /** Drops the hashes and possible repeats so far. The verdict may then come late, but is still exact. */
  restartAt(generation: number, hash: number): void {
    this.log = new HashLog(blankSearch(this.sequence, this.start, generation).log);
    this.pause();
    this.observe(Float64Array.of(hash), generation);
    this.unseen &&= { ...this.unseen, quiet: { through: generation, until: Number.POSITIVE_INFINITY } };
  }

  record(last?: number): SearchRecord {
    const { sequence, start, verdict, anchors, possibleRepeats, unseen } = this;
    return {
      sequence,
      start,
      verdict,
      log: this.log.record(last),
      anchors: [...anchors],
      possibleRepeats: [...possibleRepeats],
      unseen,
    };
  }

  private isProbeDue(present: number, hasArrived: boolean): boolean {
    if (!this.unseen || present === this.start || !(hasArrived || this.schedule.isDue)) return false;
    const { last, quiet } = this.unseen;
    // The hashes since the last jump have shown any period that a probe could find.
    const { start, end } = this.log;
    if (start === last + 1 && Math.min(present, end - 1) >= start + PROMPT_PERIOD) return false;
    return !quiet || last > quiet.through || present >= quiet.until;
  }

  private *probe(past: Past, hasArrived: boolean): Computation {
    const { generation, universe } = past;
    const { last, firstProbe = generation } = this.unseen as Unseen;
    const moved = generation - firstProbe;
    const wasCostly = universe.work - this.workAtProbe > COSTLY_WORK;
    this.workAtProbe = universe.work;
    const lead =
      moved < 1 || (wasCostly && last === generation)
        ? 0
        : Math.min(MOST_LEAD, 2 ** Math.ceil(Math.log2(moved)));
    const age = generation - this.start;
    const request = { age, lead, mayBeBrief: last === generation, isOnTheWay: !hasArrived };
    const { at, period, quietUntil } = yield* probePeriod(universe, request);
    this.schedule.probed();
    const quiet = { through: generation + at, until: generation + quietUntil };
    if (period === 0) {
      this.unseen = { ...(this.unseen as Unseen), firstProbe, quiet };
      return;
    }
    yield* this.concludeCycle(past, generation + at, period);
  }

  private *concludeCycle(past: Past, onCycle: number, period: number): Computation {
    const since = yield* startOfCycle(past, this.start, onCycle, period);
    this.conclude(period > 1 ? 'periodic' : 'still', since, period);
  }

  private isLogBehind(present: number): boolean {
    return this.log.end <= present && this.log.length < this.options.promptGenerations;
  }

  private compareWithAnchors(hashes: Float64Array, first: number): void {
    const latest = { generation: first + hashes.length - 1, hash: hashes[hashes.length - 1] };
    if (this.anchors.length === 0) {
      this.anchors = [latest, latest];
      return;
    }
    this.anchors = this.anchors.map((anchor, index) => {
      for (let at = hashes.indexOf(anchor.hash); at >= 0; at = hashes.indexOf(anchor.hash, at + 1)) {
        this.possibleRepeats.push([anchor.generation, first + at]);
      }
      const span = index === 0 ? NEAR_ANCHOR_SPAN : anchor.generation - this.log.start;
      return latest.generation - anchor.generation >= span ? latest : anchor;
    });
  }

  private *examineLog(past: Past): Computation {
    const { log } = this;
    for (
      let suspect = log.nextSuspect(past.generation);
      suspect !== null;
      suspect = log.nextSuspect(past.generation)
    ) {
      for (const earlier of log.lookalikes()) {
        // Had the cycle begun sooner, and within the log, it would have shown sooner.
        yield* this.examine(past, [earlier, suspect], earlier > log.start);
        if (this.verdict) return;
      }
      log.clearThrough(suspect);
    }
  }

  /** Computes again the hashes that were dropped, after a rewind to an old stretch. */
  private *catchUp(past: Past): Computation {
    const replay = past.seek(this.log.end);
    try {
      const universe = yield* replay.arrive();
      this.observe(Float64Array.of(universe.hash), universe.generation);
      const way = universe.advanceTo(this.log.start + this.options.promptGenerations - 1, {
        needsEveryHash: true,
        nextStop: () => past.generation,
        saw: (hashes) => this.observe(hashes, universe.generation),
      });
      for (yield* this.examineLog(past); !this.verdict && this.isLogBehind(past.generation); yield) {
        // Twice a turn, since the present moves by one generation meanwhile.
        way.next();
        way.next();
        yield* this.examineLog(past);
      }
    } finally {
      replay.dispose();
    }
  }

  private *examine(past: Past, [earlier, later]: PossibleRepeat, isFirst: boolean): Computation {
    // Empty generations look alike too. Were they no ending, every pair of them would be compared.
    const isExtinct = past.universe.isEmpty && (yield* hasEnded(past, earlier, 0));
    const period = isExtinct ? 0 : later - earlier;
    if (!isExtinct && !(yield* hasEnded(past, earlier, period))) return;
    const since = isFirst
      ? earlier
      : yield* firstOf(this.start, earlier, (tried) => hasEnded(past, tried, period));
    if (period > 1) this.conclude('periodic', since, period);
    else this.conclude(period === 0 ? 'extinct' : 'still', since, 1);
  }

  private conclude(kind: Verdict['kind'], since: number, period: number): void {
    this.verdict = { kind, since, period };
    this.log = new HashLog(blankSearch(this.sequence, this.start, this.start).log);
    this.pause();
  }
}

/**
 * The first generation that passes a test which `last` passes, and all after the first. It is usually early, and
 * early ones are cheap to reach, so the distance from `start` doubles before it is halved.
 */
function* firstOf(
  start: number,
  last: number,
  test: (generation: number) => Computation<boolean>,
): Computation<number> {
  let [low, high] = [start, last];
  while (low < high) {
    const tried = low + Math.min(Math.floor((high - low) / 2), 15 * (low - start));
    if (yield* test(tried)) high = tried;
    else low = tried + 1;
  }
  return high;
}

/** The first generation that comes again after `period`. It may lie beyond the present, and needs no list of the cells. */
function* startOfCycle(past: Past, start: number, onCycle: number, period: number): Computation<number> {
  // Opening a checkpoint may take longer than the jump from it, so the search goes on from its latest miss.
  let miss: { generation: number; universe: Algorithm } | undefined;
  function* isOnCycle(generation: number): Computation<boolean> {
    const reached = Math.min(generation, past.generation);
    const from = miss && miss.generation >= past.seek(reached).departure ? miss : undefined;
    const universe = from?.universe.fork() ?? (yield* readAt(past, reached, (arrived) => arrived.fork()));
    let spare: Algorithm | undefined = universe;
    try {
      // Counting afresh leaves room to look ahead, also from the last generation.
      universe.skipTo((from?.generation ?? reached) % 2);
      yield* universe.advanceTo(universe.generation + generation - (from?.generation ?? reached), {});
      if (yield* universe.returnsAfter(period)) return true;
      [spare, miss] = [miss?.universe, { generation, universe }];
      return false;
    } finally {
      spare?.dispose();
    }
  }
  try {
    return yield* firstOf(start, onCycle, isOnCycle);
  } finally {
    miss?.universe.dispose();
  }
}

/** Whether the cells of a generation come again after `period`; for 0, whether there are none. */
function* hasEnded(past: Past, generation: number, period: number): Computation<boolean> {
  if (period === 0) return yield* readAt(past, generation, ({ isEmpty }) => isEmpty);
  const cellsAt = (at: number): Computation<Uint8Array | null> =>
    readAt(past, at, (universe) => (universe.isEmpty ? null : universe.encodeCells()));
  const cells = yield* cellsAt(generation);
  const later = cells && (yield* cellsAt(generation + period));
  return cells !== null && later !== null && equalBytes(cells, later);
}

function* readAt<Result>(
  past: Past,
  generation: number,
  read: (universe: Algorithm) => Result,
): Computation<Result> {
  const replay = past.seek(generation);
  try {
    return read(yield* replay.arrive());
  } finally {
    replay.dispose();
  }
}
