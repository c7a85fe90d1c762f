import { checkGenerations } from '@colife/shared/algorithms/algorithm.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type CellEdit, decodeEdit, type Edit, inColour } from '@colife/shared/cells/edit.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { type Box, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import type { StateHeader, UniverseState } from '@colife/shared/cells/universe-state.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { Timeline } from '@colife/shared/engine/timeline.ts';
import type { LabelChange } from '@colife/shared/pattern/labels.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import { type CopyRequest, cutToRequest } from '@colife/shared/protocol/copy-request.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type {
  Landing,
  Outcome,
  PopulationGraph,
  Proposal,
  Speed,
  Task,
} from '@colife/shared/protocol/model.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { LIFE_RULE, parseRule } from '@colife/shared/rule/rule.ts';
import { speedOf } from '@colife/shared/time/speed.ts';
import { TaskMeter } from '@colife/shared/time/task-meter.ts';
import { Turns } from '@colife/shared/turns.ts';
import { pictureOf } from '../../connection/universe-picture.ts';
import type { BoardState } from '../board.ts';
import type { ReadFile } from './private-files.ts';
import { privateMemory } from './private-memory.ts';
import { PrivateRunner } from './private-runner.ts';
import { PrivateTimeline, type Slices } from './private-timeline.ts';
import { type SavedStack, TimelineStack } from './timeline-stack.ts';

/** Work that ends sooner shows no progress. */
const TASK_SHOWS_AFTER_MS = 200;

/** This form is stored in browsers, and must stay readable. */
export interface SavedUniverse extends SavedStack {
  speed: Speed;
}

/** Work that was saved, a copy as `encodeState` writes it, or with neither an empty universe. */
export interface Opening {
  saved?: SavedUniverse;
  state?: Uint8Array;
  notes?: PatternNotes;
  speed?: Speed;
}

export interface PrivateReport {
  picture: Picture;
  /** Only when it has changed. */
  state?: Omit<BoardState, 'name'> & { notes: PatternNotes };
  task: Task | null;
  /** Counts the commands that have changed something. */
  revision: number;
}

/** What runs in a private board's worker. Each command reports its picture before it is answered. */
export class PrivateUniverse {
  private stack!: TimelineStack;
  private readonly runner: PrivateRunner;
  private readonly turns = new Turns();
  private watched: View | null = null;
  private task: Task | null = null;
  /** The work that has the turn, once it has needed a second slice. */
  private work: { stopped: boolean; takesEdits: boolean } | null = null;
  /** The copies and GIFs under way, and how far each is. */
  private readonly reads = new Map<number, number>();
  private uploaded: ReadFile | null = null;
  private trouble: string | null = null;
  private revision = 0;
  private reportedState = '';
  private unseenReports = 0;
  private owesReport = false;

  constructor(
    private readonly clock: Clock,
    private readonly send: (report: PrivateReport) => void,
  ) {
    this.runner = new PrivateRunner(clock, {
      present: () => this.stack.current.present,
      advanced: () => this.reportIfSeen(),
      failed: (error) => (this.trouble = `Paused. ${(error as Error).message}`),
    });
  }

  /** It may be called again, for another universe. */
  open({ saved, state, notes, speed = saved?.speed }: Opening): void {
    const current = saved
      ? PrivateTimeline.resume(saved.current)
      : PrivateTimeline.start(state ?? emptied({ rule: LIFE_RULE, size: FULL_SIZE }), notes);
    this.stack?.current.dispose();
    this.stack = new TimelineStack(current, saved?.earlier);
    this.runner.set(false, speed);
    this.reportedState = '';
    this.report();
  }

  /** The page has got a report. Until then a run sends no other, so that they cannot pile up. */
  seen(): void {
    this.unseenReports--;
    if (this.owesReport) this.reportIfSeen();
  }

  view(view: View): void {
    this.watched = view;
    this.report();
  }

  read(box: Box): Cells {
    return this.timeline.universe.cellsIn(box, LIMITS.chunksPerRead);
  }

  graph(): PopulationGraph {
    return this.stack.current.present.graph();
  }

  /** `id` is for `cancelRead` and `progressOf`, like that of `gif`. */
  async copy(id: number, request: CopyRequest): Promise<Uint8Array> {
    const slices = this.stack.current.stateAt(request.generation ?? this.timeline.generation);
    this.reads.set(id, 0);
    return cutToRequest(await this.readInSlices(id, slices), request);
  }

  async gif(id: number, request: GifRequest): Promise<Uint8Array> {
    this.reads.set(id, 0);
    const { drawGif } = await import('@colife/shared/pictures/gif.ts');
    const { current } = this.stack;
    function* slices(): Slices<Uint8Array> {
      const clip = yield* current.clip(request.from, request.to);
      return yield* drawGif(clip, request, privateMemory());
    }
    return this.readInSlices(id, slices());
  }

  progressOf(id: number): number {
    return this.reads.get(id) ?? 0;
  }

  cancelRead(id: number): void {
    this.reads.delete(id);
  }

  save(): SavedUniverse {
    return { ...this.stack.save(), speed: this.runner.speed };
  }

  relabel(change: LabelChange): void {
    this.stack.current.relabel(change);
    this.reportedState = '';
    this.changed();
  }

  /** Reads a file for the next `load`, and returns its warnings. */
  async upload(bytes: ArrayBuffer): Promise<string[]> {
    const { readFile } = await import('./private-files.ts');
    this.uploaded = readFile(bytes, this.timeline.universe.header);
    return this.uploaded.warnings;
  }

  async download(extension: string, box: Box | null): Promise<Blob> {
    const { writeFile } = await import('./private-files.ts');
    return writeFile(this.timeline.checkpoint().state, this.stack.current.notes, extension, box);
  }

  /** `change` is as `encodeEdit` writes it. */
  edit(change: Uint8Array, colour: number, clearBox?: Box): Promise<Landing> {
    const land = async (): Promise<Landing> => {
      const edit = decodeEdit(change) as CellEdit;
      const { universe } = this.timeline;
      if (clearBox) edit.clear.addAll(universe.cellsIn(clearBox).occupied().alive());
      const landing = this.apply(universe.colours ? inColour(edit, colour, universe.format) : edit);
      this.changed();
      return landing;
    };
    return this.work?.takesEdits ? land() : this.turns.take(land);
  }

  async propose(proposal: Proposal): Promise<Outcome> {
    const { runner } = this;
    if (proposal.kind === 'pause') {
      if (this.work) this.work.stopped = true;
      runner.set(false);
    } else if (proposal.kind === 'speed') {
      runner.set(runner.running, speedOf(proposal));
    } else if (this.task) {
      throw new Refusal('busy', `“${this.task.title}” is under way. Wait, or stop it.`);
    } else {
      return this.turns.take(() => this.carryOut(proposal).finally(() => this.changed()));
    }
    this.changed();
    return { passed: true };
  }

  private get timeline(): Timeline {
    return this.stack.current.timeline;
  }

  private async carryOut(proposal: Proposal): Promise<Outcome> {
    const { generation, start } = this.timeline;
    this.trouble = null;
    switch (proposal.kind) {
      case 'step':
        checkGenerations(generation, proposal.generations);
        return this.goTo(generation + proposal.generations);
      case 'rewind':
        return this.goTo('to' in proposal ? proposal.to : Math.max(start, generation - proposal.generations));
      case 'goto':
        return this.goTo(proposal.generation, proposal.keptFuture);
      case 'undo':
        return this.workOn('Undo', this.stack.undo());
      case 'redo':
        return this.workOn('Redo', this.stack.redo());
      case 'run':
        this.runner.set(true);
        break;
      case 'rule':
        this.apply({ kind: 'rule', rule: parseRule(proposal.rule).name });
        break;
      case 'clear':
        this.startAnew(emptied(this.timeline.universe.header));
        break;
      case 'load':
        if (!this.uploaded) throw new Refusal('not-found', 'That file is no longer at hand. Open it again.');
        this.startAnew(this.uploaded.state, this.uploaded.notes);
        this.uploaded = null;
        break;
      default:
        throw new Refusal('bad-request', 'Only a room can do that.');
    }
    return { passed: true };
  }

  private apply(edit: Edit): Landing {
    const landing = this.stack.current.edit(edit);
    this.stack.later = [];
    return landing;
  }

  private startAnew(state: UniverseState, notes?: PatternNotes): void {
    this.stack.replace(PrivateTimeline.start(state, notes));
    this.runner.set(false);
  }

  private goTo(generation: number, keptFuture = false): Promise<Outcome> {
    const { current } = this.stack;
    const title = `Go to generation ${grouped(generation)}`;
    this.runner.set(false);
    if (generation < this.timeline.generation) return this.workOn(title, current.rewindTo(generation));
    if (keptFuture) return this.workOn(title, current.followFutureTo(generation));
    return this.workOn(title, current.advanceTo(generation), generation - this.timeline.generation);
  }

  /** A pause stops it. Only a step, which has a number of `generations`, takes edits meanwhile. */
  private async workOn(title: string, slices: Slices, generations?: number): Promise<Outcome> {
    const work = { stopped: false, takesEdits: generations !== undefined };
    const began = this.clock.now();
    const meter = new TaskMeter(title, began, generations);
    this.runner.hold();
    const done = await this.finish(slices, (progress) => {
      this.work = work;
      if (this.clock.now() - began >= TASK_SHOWS_AFTER_MS)
        this.task = meter.taskAt(this.clock.now(), progress);
      this.reportIfSeen();
      return !work.stopped;
    }).finally(() => (this.work = this.task = null));
    return done ? { passed: true } : { passed: true, stopped: true };
  }

  /** It goes on while its id is among the reads. */
  private async readInSlices<Result>(id: number, slices: Slices<Result>): Promise<Result> {
    const goesOn = (progress: number): boolean => this.reads.has(id) && Boolean(this.reads.set(id, progress));
    const done = await this.finish(slices, goesOn).finally(() => this.reads.delete(id));
    if (!done) throw new Refusal('bad-request', 'That was called off.');
    return done.result;
  }

  /** Lets commands through between the slices. Null if it was not to go on. */
  private async finish<Result>(
    slices: Slices<Result>,
    goesOn: (progress: number) => boolean,
  ): Promise<{ result: Result } | null> {
    for (;;) {
      const { done, value } = slices.next();
      if (done) return { result: value };
      if (!goesOn(value)) break;
      await new Promise<void>((resolve) => this.clock.after(0, resolve));
    }
    slices.return(undefined as Result);
    return null;
  }

  private changed(): void {
    this.revision++;
    if (!this.work) this.runner.resume();
    this.report();
  }

  private reportIfSeen(): void {
    this.owesReport = this.unseenReports > 0;
    if (!this.owesReport) this.report();
  }

  private report(): void {
    const { task, revision, trouble } = this;
    const { running, speed } = this.runner;
    const { current, changes: timeline } = this.stack;
    const { universe, start, verdict } = current.timeline;
    const { rule, size } = universe;
    const state = { rule, size, running, speed, timeline, start, futureEnd: current.futureEnd, trouble };
    const key = JSON.stringify(state);
    this.send({
      picture: pictureOf(universe, this.watched, { running, verdict }),
      state: key === this.reportedState ? undefined : { ...state, notes: current.notes, pastDropped: false },
      task,
      revision,
    });
    this.reportedState = key;
    this.unseenReports++;
    this.owesReport = false;
  }
}

function emptied(setting: Omit<StateHeader, 'generation' | 'areal' | 'verdict'>): UniverseState {
  return { ...setting, generation: 0, areal: null, verdict: null, cells: new Cells() };
}
