import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { type CellEdit, decodeEdit, inColour } from '@colife/shared/cells/edit.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import { type Box, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import { type LabelChange, relabelled } from '@colife/shared/pattern/labels.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { Clip } from '@colife/shared/pictures/clip.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import { type CopyRequest, cutToRequest } from '@colife/shared/protocol/copy-request.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type {
  Landing,
  Outcome,
  Player,
  PopulationGraph,
  Proposal,
  Speed,
  Task,
} from '@colife/shared/protocol/model.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { LIFE_RULE } from '@colife/shared/rule/rule.ts';
import { Driver } from '@colife/shared/time/driver.ts';
import { emptySeed, interpret } from '@colife/shared/time/moves.ts';
import { rewinding } from '@colife/shared/time/travels.ts';
import { pictureOf } from '../../connection/universe-picture.ts';
import type { BoardState } from '../board.ts';
import { privateMemory } from './private-memory.ts';
import { PrivateStage } from './private-stage.ts';
import type { PrivateTimeline } from './private-timeline.ts';
import { type SavedStack, TimelineStack } from './timeline-stack.ts';

/** Its empty id stands for the author of every edit that names none. */
const OWNER: Player = { id: '', name: '', colour: 0, host: true };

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
  /** What a rewind has just left, if that had edits. The next edit drops them from the board. */
  rewound?: SavedUniverse;
}

/** What runs in a private board's worker. Each command reports its picture before it is answered. */
export class PrivateUniverse {
  private stage!: PrivateStage;
  private driver!: Driver;
  private watched: View | null = null;
  /** The copies and GIFs under way, and how far each is. */
  private readonly reads = new Map<number, number>();
  private revision = 0;
  private reportedState = '';
  private unseenReports = 0;
  private owesReport = false;
  /** It rings when work next lets commands through. */
  private readonly nextBreak: Alarm;

  constructor(
    private readonly clock: Clock,
    private readonly send: (report: PrivateReport) => void,
  ) {
    this.nextBreak = new Alarm(clock, () => this.reportIfSeen());
  }

  /** It may be called again, for another universe. */
  open({ saved, state, notes, speed = saved?.speed }: Opening): void {
    const empty = emptySeed({ rule: LIFE_RULE, size: FULL_SIZE, wrap: true, colours: false });
    const current = { bytes: state ?? empty.state, notes: notes ?? empty.notes, lastId: 0 };
    const stack = new TimelineStack(saved ?? { current, earlier: [] });
    this.driver?.runner.stop();
    this.stage?.stack.current.dispose();
    this.stage = new PrivateStage(this.clock, stack, () => this.moved());
    if (speed) this.stage.pace.speed = speed;
    this.driver = new Driver(this.stage);
    this.driver.runner.observers.add({ taskChanged: () => this.moved() });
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
    return this.universe.cellsIn(box, LIMITS.chunksPerRead);
  }

  graph(): PopulationGraph {
    return this.timeline.graph();
  }

  /** `id` is for `cancelRead` and `progressOf`, like that of `gif`. */
  copy(id: number, request: CopyRequest): Promise<Uint8Array> {
    return this.reading(id, async () => {
      const { generation } = request;
      const isPresent = generation === undefined || generation === this.universe.generation;
      const { state } = isPresent ? this.timeline.checkpoint() : await this.clip(id, generation, generation);
      return cutToRequest(state, request);
    });
  }

  gif(id: number, request: GifRequest): Promise<Uint8Array> {
    return this.reading(id, async () => {
      const { drawGif } = await import('@colife/shared/pictures/gif.ts');
      const clip = await this.clip(id, Math.min(request.from, this.universe.generation), request.to);
      const drawing = drawGif(clip, request, privateMemory());
      try {
        for (let slice = drawing.next(); ; slice = drawing.next()) {
          if (slice.done) return slice.value;
          this.noteProgress(id, slice.value);
          await this.stage.breathe();
        }
      } finally {
        drawing.return(new Uint8Array());
      }
    });
  }

  progressOf(id: number): number {
    return this.reads.get(id) ?? 0;
  }

  cancelRead(id: number): void {
    this.reads.delete(id);
  }

  save(): SavedUniverse {
    return { ...this.stage.stack.save(), speed: this.stage.pace.speed };
  }

  relabel(change: LabelChange): void {
    const { timeline } = this;
    const labels = relabelled(timeline.notes.labels ?? [], change, this.universe.size);
    timeline.notes = { ...timeline.notes, labels };
    this.reportedState = '';
    this.changed();
  }

  /** Reads a file for the next `load`, and returns its warnings. */
  async upload(bytes: ArrayBuffer): Promise<string[]> {
    const { readFile } = await import('./private-files.ts');
    const file = readFile(bytes, this.stage.colours);
    this.stage.uploaded = file;
    return file.warnings;
  }

  async download(extension: string, box: Box | null): Promise<Blob> {
    const { writeFile } = await import('./private-files.ts');
    return writeFile(this.timeline.checkpoint().state, this.timeline.notes, extension, box);
  }

  /** `change` is as `encodeEdit` writes it. */
  async edit(change: Uint8Array, colour: number, clearBox?: Box): Promise<Landing> {
    const landing = await this.stage.inTurn(() => {
      const edit = decodeEdit(change) as CellEdit;
      const { universe } = this;
      if (clearBox) edit.clear.addAll(universe.cellsIn(clearBox).occupied().alive());
      return this.timeline.land(universe.colours ? inColour(edit, colour, universe.format) : edit);
    });
    this.changed();
    return landing;
  }

  async propose(proposal: Proposal): Promise<Outcome> {
    const { stage, driver } = this;
    try {
      return await driver.carryOut(interpret(proposal, stage, OWNER.id), OWNER);
    } catch (error) {
      // Past a timeline's own edits, undo and redo go on into the timelines beside it.
      const move = proposal.kind === 'undo' ? 'undo' : 'redo';
      const isSpent = error instanceof Refusal && error.code === 'nothing-to-undo';
      if (!isSpent || stage.stack.toward[move].length === 0) throw error;
      await driver.pause();
      await stage.inTurn(() => stage.stack.turn(move));
      return { passed: true };
    } finally {
      this.changed();
    }
  }

  private get timeline(): PrivateTimeline {
    return this.stage.stack.current;
  }

  private get universe(): Algorithm {
    return this.timeline.universe;
  }

  private reading<Value>(id: number, read: () => Promise<Value>): Promise<Value> {
    this.reads.set(id, 0);
    return read().finally(() => this.reads.delete(id));
  }

  private clip(readId: number, from: number, to: number): Promise<Clip> {
    const { stage, timeline } = this;
    return stage.during(rewinding(stage, from), async (id, slice) => {
      for (let progress = await slice(); progress !== 'done'; progress = await slice())
        this.noteProgress(readId, progress);
      return timeline.clip(id, to);
    });
  }

  private noteProgress(readId: number, progress: number): void {
    if (!this.reads.has(readId)) throw new Refusal('bad-request', 'That was called off.');
    this.reads.set(readId, progress);
  }

  private moved(): void {
    this.driver.runner.reconsider();
    if (!this.nextBreak.isSet) this.nextBreak.set(0);
  }

  private changed(): void {
    this.revision++;
    this.report();
  }

  private reportIfSeen(): void {
    this.owesReport = this.unseenReports > 0;
    if (!this.owesReport) this.report();
  }

  private report(): void {
    const { pace, trouble, status, edits, stack, rewound } = this.stage;
    const { rule, size, start, verdict, generation } = status;
    const futureEnd = edits.futureEndFrom(generation);
    const state = { ...pace, rule, size, timeline: stack.changes, start, futureEnd, trouble };
    const key = JSON.stringify(state);
    this.send({
      picture: pictureOf(this.universe, this.watched, { running: pace.running, verdict }),
      state:
        key === this.reportedState ? undefined : { ...state, notes: this.timeline.notes, pastDropped: false },
      task: this.driver.runner.task,
      revision: this.revision,
      ...(rewound && { rewound: { current: rewound, earlier: [], speed: pace.speed } }),
    });
    this.stage.rewound = null;
    this.reportedState = key;
    this.unseenReports++;
    this.owesReport = false;
    this.nextBreak.clear();
  }
}
