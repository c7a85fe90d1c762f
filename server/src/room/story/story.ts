import type { Box } from '@colife/shared/cells/torus.ts';
import { Alarm } from '@colife/shared/clock.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import type { ChronicleEntry, Settled } from '@colife/shared/protocol/chronicle.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Driver } from '@colife/shared/time/driver.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Reader } from '../time/reader.ts';
import { Channel } from './channel.ts';
import { Chronicle } from './chronicle.ts';
import { Lookout } from './lookout.ts';
import { endingNote, loadNote, peakNotes, rareNotes, settledNote } from './notes.ts';
import { type RoomFate, Settling, settledOf } from './settling.ts';

export interface StoryHooks {
  isWatched(): boolean;
  /** People are deciding on something, or the room has a game. It must not go on by itself then. */
  isOccupied(): boolean;
  focusChanged(): void;
  /** `settled` or the chronicle has changed. */
  stateChanged(): void;
  tell(text: string): void;
}

/** While the universe keeps changing, the story is brought up to date this often. */
const BEAT_MS = 1000;
/** A fate is sought once the history has stood for this long. */
const QUIET_MS = 900;
const PEAK_MS = 30_000;
/** How long a result stays on show, and how long after an edit people count as drawing. */
const RESULT_MS = 4000;
const DRAWING_MS = 30_000;
/** What the room has put on by itself gets this much running time to show a fate. A gun has none. */
const LONGEST_RUN_MS = 15 * 60_000;
const RETRY_MS = 60_000;
const PATIENCE_MS = 5000;
const NEVER = Number.POSITIVE_INFINITY;

/** Watches a room's run: where the action is, whether it has settled, what is worth noting, and what comes after it. */
export class Story {
  readonly chronicle: Chronicle;
  readonly channel: Channel;
  readonly lookout: Lookout;
  settled: Settled | null = null;
  private readonly settling: Settling;
  private readonly alarm: Alarm;
  private ringsAt = NEVER;
  private history: { timeline: number; sequence: number; version: number; at: number };
  private editedAt: number;
  private reached: RoomFate | null = null;
  /** The room goes on no sooner than this. */
  private staysUntil = 0;
  private isGoingOn = false;
  private refusal = '';
  private peakSought = { at: 0, generation: 0 };
  private isEndingNoted = false;
  private noting: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly reader: Reader,
    private readonly driver: Driver,
    jobs: PatternJobs,
    private readonly hooks: StoryHooks,
  ) {
    const { clock, records, standing, engine } = ledger;
    this.chronicle = new Chronicle(ledger, hooks.stateChanged);
    this.channel = new Channel(ledger, jobs, this.chronicle);
    this.lookout = new Lookout(ledger, hooks.focusChanged);
    this.settling = new Settling(ledger, reader, jobs);
    this.alarm = new Alarm(clock, () => this.beat());
    const { sequence, generation } = engine.status;
    this.history = { timeline: standing.timeline, sequence, version: records.historyVersion, at: -NEVER };
    this.peakSought = { at: clock.now(), generation };
    this.editedAt = records.edits.list({ limit: 1 })[0]?.time ?? 0;
    const { start, population } = engine.status;
    // The room's first pattern came with it.
    if (this.chronicle.latestTime === 0 && generation === start && sequence === 0 && population > 0)
      void this.chronicle.note([loadNote(standing.notes.name, generation, population)]);
  }

  /** For every change of the universe or the settings. It costs a tick next to nothing. */
  changed(): void {
    if (this.stopped) return;
    const { records, standing, engine } = this.ledger;
    const { version, timeline, sequence } = this.history;
    // The records change when a plan is stored, and the other two only when it has been applied.
    if (
      records.historyVersion !== version ||
      standing.timeline !== timeline ||
      engine.status.sequence !== sequence
    )
      this.historyChanged();
    if (this.settling.reached !== this.reached) this.fateChanged();
    this.beatIn(BEAT_MS);
  }

  /** Someone has come to watch. */
  arrived(): void {
    this.beatIn(0);
  }

  /** As fresh as they can be had at once, for whoever asks only once. */
  async findings(): Promise<{ settled: Omit<Settled, 'text'> | null; focus: Box | null }> {
    await Promise.all([this.lookout.update(), this.catchUp()]);
    const { reached } = this;
    return {
      settled: reached && { since: reached.since, population: reached.population },
      focus: this.lookout.focus,
    };
  }

  async entries(): Promise<ChronicleEntry[]> {
    await this.catchUp();
    await this.noting;
    await this.chronicle.note([]);
    return this.chronicle.list();
  }

  /** A time-lapse ends soon after the run has settled, since the rest only repeats. */
  untilSettled(request: GifRequest): GifRequest {
    const { start, lastEditGeneration } = this.ledger.engine.status;
    const since = this.reached?.since ?? start;
    if (since <= Math.max(request.from, lastEditGeneration)) return request;
    return { ...request, to: Math.min(request.to, since + Math.ceil((since - start) / 2)) };
  }

  /** A paused room waits a little for its fate. */
  private async catchUp(): Promise<void> {
    const { ledger, settling } = this;
    if (ledger.standing.running || this.driver.busy) return;
    if (settling.dueInMs === 0) settling.start(() => this.changed());
    const { search } = settling;
    if (!search) return;
    await new Promise<void>((resolve) => {
      const cancel = ledger.clock.after(PATIENCE_MS, resolve);
      void search.then(cancel).then(resolve);
    });
  }

  stop(): void {
    this.stopped = true;
    this.alarm.clear();
    this.settling.forget();
  }

  private historyChanged(): void {
    const { clock, records, standing, engine } = this.ledger;
    const { sequence, generation, population } = engine.status;
    const before = this.history;
    const { timeline, notes } = standing;
    this.history = { timeline, sequence, version: records.historyVersion, at: clock.now() };
    this.settling.forget();
    this.isEndingNoted = false;
    if (timeline === before.timeline) {
      if (sequence === before.sequence) return;
      this.editedAt = clock.date();
      void this.chronicle.historyChanged();
      return;
    }
    const [by] = records.snapshots.origin.owners;
    void this.chronicle.note([
      { ...loadNote(notes.name, generation, population), by, seed: this.channel.onShow?.seed },
    ]);
    this.peakSought = { at: clock.now(), generation };
    if (this.hooks.isWatched()) this.lookout.look().catch(this.failed);
  }

  private fateChanged(): void {
    const fate = this.settling.reached;
    const { clock, engine } = this.ledger;
    const { lastEditGeneration, rule } = engine.status;
    this.reached = fate;
    this.settled = fate && settledOf(fate);
    this.staysUntil = clock.now() + RESULT_MS;
    this.hooks.stateChanged();
    // An empty room is extinct from the start, which is no news.
    if (!fate || (fate.population === 0 && fate.since === lastEditGeneration)) return;
    const seed = this.channel.onShow?.seed;
    if (seed) void this.chronicle.note([{ ...settledNote(fate), seed }]);
    else
      this.noting = this.notePeak().then(() =>
        this.chronicle.note(
          this.reached === fate ? [settledNote(fate), ...rareNotes(fate, lastEditGeneration, rule)] : [],
        ),
      );
  }

  private beatIn(ms: number): void {
    const at = this.ledger.clock.now() + ms;
    if (at >= this.ringsAt || this.stopped) return;
    this.ringsAt = at;
    this.alarm.set(ms);
  }

  /** Does each chore that is due, and comes again for the first that is not. */
  private beat(): void {
    const { lookout, settling, ledger } = this;
    const now = ledger.clock.now();
    this.ringsAt = NEVER;
    if (!ledger.standing.running && !this.driver.busy) lookout.hurry();
    const chores: [dueInMs: number, chore: () => unknown][] = [
      [this.hooks.isWatched() ? lookout.dueInMs : NEVER, () => lookout.look()],
      [
        this.driver.jumping ? BEAT_MS : Math.max(settling.dueInMs, this.history.at + QUIET_MS - now),
        () => new Promise<void>((done) => settling.start(done)),
      ],
      [this.peakDueInMs, () => this.notePeak()],
      [this.goesOnInMs, () => this.goOn()],
    ];
    for (const [dueInMs, chore] of chores) {
      if (dueInMs > 0) this.beatIn(dueInMs);
      else Promise.resolve(chore()).then(() => this.changed(), this.failed);
    }
    this.noteEnding();
  }

  /** A refusal, as for want of memory, leaves the chore to the next change. */
  private readonly failed = (error: unknown): void => {
    if (!(error instanceof Refusal)) this.ledger.fail(error);
  };

  private noteEnding(): void {
    const { verdict, lastEditGeneration } = this.ledger.engine.status;
    if (!verdict || !this.reached || this.isEndingNoted) return;
    this.isEndingNoted = true;
    if (verdict.since > lastEditGeneration && !this.channel.onShow?.seed)
      void this.chronicle.note([endingNote(verdict)]);
  }

  private get peakDueInMs(): number {
    const { engine, clock } = this.ledger;
    const isOver =
      this.reached || this.channel.onShow?.seed || engine.status.generation <= this.peakSought.generation;
    return isOver ? NEVER : this.peakSought.at + PEAK_MS - clock.now();
  }

  private async notePeak(): Promise<void> {
    const { engine, clock } = this.ledger;
    const { history } = this;
    this.peakSought = { at: clock.now(), generation: engine.status.generation };
    const graph = await this.reader.graph().catch(this.failed);
    if (graph && history === this.history)
      await this.chronicle.note(peakNotes(graph, this.settling.fate?.peak));
  }

  private get goesOnInMs(): number {
    return this.isGoingOn ? NEVER : this.staysForMs;
  }

  private get staysForMs(): number {
    const { settings, standing, clock } = this.ledger;
    if (settings.whenSettled === 'stay' || !standing.running || this.stopped) return NEVER;
    const hasNoFate =
      this.channel.onShow &&
      !this.settling.fate &&
      !this.settling.search &&
      this.driver.runner.schedule.runMs > LONGEST_RUN_MS;
    if (!this.reached && !hasNoFate) return NEVER;
    if (this.driver.busy || this.hooks.isOccupied()) return BEAT_MS;
    return Math.max(this.staysUntil - clock.now(), this.editedAt + DRAWING_MS - clock.date());
  }

  private async goOn(): Promise<void> {
    const { history, reached } = this;
    this.isGoingOn = true;
    try {
      const isDue = (): boolean => this.history === history && this.staysForMs <= 0;
      if (await this.channel.goOn(reached, isDue)) this.driver.runner.schedule.resetRunTime();
      this.refusal = '';
    } catch (error) {
      if (!(error instanceof Refusal) || this.stopped) throw error;
      this.staysUntil = this.ledger.clock.now() + RETRY_MS;
      if (error.message !== this.refusal)
        this.hooks.tell(`The room cannot go on to another pattern. ${error.message}`);
      this.refusal = error.message;
    } finally {
      this.isGoingOn = false;
    }
  }
}
