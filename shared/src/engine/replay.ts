import type { Algorithm, Watcher } from '../algorithms/algorithm.ts';
import type { Opener } from '../algorithms/open-universe.ts';
import { deadlineIn, type Task, workUntil } from '../algorithms/task.ts';
import { decodeEdit } from '../cells/edit.ts';
import type { Verdict } from '../cells/summary.ts';
import type { Checkpoint, Moment } from '../moment.ts';
import { CycleHunt } from './cycle-hunt.ts';
import type { History } from './history.ts';
import type { Journal } from './journal.ts';

/** The verdict of the generations that follow an edit, if it is known and shows by `generation`. */
export type VerdictLookup = (moment: Moment) => Verdict | null;

/** A replay leaves a checkpoint only after this much work. */
const WORK_PER_CAPTURE = 8;
const LEAST_WORK = 4096;

/** A shorter stretch between two edits is computed without looking for a cycle in it. */
const LONG_STRETCH = 4096;

/**
 * Computes an earlier moment in a universe of its own. It leaves a checkpoint each time the distance has
 * halved, so that going back a little further costs little.
 */
export class Replay implements Moment {
  readonly generation: number;
  /** The last edit that the target generation includes. */
  readonly sequence: number;
  private readonly origin: Checkpoint;
  private readonly edits: Journal;
  private readonly revision: number;
  private task: Task = this.travel();
  private reached: Algorithm | null = null;
  private applied = 0;
  private workAtCheckpoint = 0;
  private hasArrived = false;

  constructor(
    private readonly history: History,
    target: Moment,
    private readonly verdictAt: VerdictLookup,
    private readonly open: Opener,
  ) {
    this.generation = target.generation;
    this.sequence = target.sequence;
    this.origin = history.checkpointBefore(target);
    this.edits = history.journal.slice(this.origin.sequence, target.sequence);
    this.revision = history.revision;
  }

  /** From 0 to 1. */
  get progress(): number {
    if (this.hasArrived) return 1;
    const done = (this.reached?.generation ?? this.origin.generation) - this.origin.generation + this.applied;
    return done / (this.generation - this.origin.generation + this.sequence - this.origin.sequence + 1);
  }

  /** The target, once arrived. */
  get universe(): Algorithm {
    if (!this.hasArrived || !this.reached)
      throw new Error('The replay has not arrived, or has been disposed.');
    return this.reached;
  }

  /** True when it has arrived. After a refusal it holds no memory, and starts again when next called. */
  advance(budgetMs: number = Number.POSITIVE_INFINITY): boolean {
    try {
      return workUntil(this.task, deadlineIn(budgetMs));
    } catch (error) {
      this.dispose();
      this.task = this.travel();
      this.applied = this.workAtCheckpoint = 0;
      throw error;
    }
  }

  *arrive(): Task<Algorithm> {
    yield* this.task;
    return this.universe;
  }

  checkpoint(): Checkpoint {
    return this.checkpointOf(this.universe);
  }

  /** Whether the target is still in the past of this history. */
  belongsTo(history: History): boolean {
    if (history !== this.history || this.generation < history.start.generation) return false;
    if ((history.journal.at(this.sequence + 1)?.generation ?? this.generation) < this.generation)
      return false;
    return this.sequence >= history.start.sequence && history.hasKept(this.sequence, this.revision);
  }

  /** Hands the universe over; disposing of the replay then leaves it alone. */
  release(): Algorithm {
    const { universe } = this;
    this.reached = null;
    return universe;
  }

  dispose(): void {
    this.task.return();
    this.reached?.dispose();
    this.reached = null;
  }

  private get moment(): Moment {
    const { generation } = this.reached ?? this.origin;
    return { generation, sequence: this.origin.sequence + this.applied };
  }

  private checkpointOf(universe: Algorithm): Checkpoint {
    const { moment } = this;
    return { ...moment, state: universe.encode(this.verdict) };
  }

  private *travel(): Task {
    const universe = this.open(this.origin.state);
    this.reached = universe;
    yield;
    let halfway = this.halfway(universe);
    for (;;) {
      const entry = this.edits.at(this.moment.sequence + 1);
      const end = entry?.generation ?? this.generation;
      const hunt = end - universe.generation > LONG_STRETCH ? new CycleHunt(universe) : null;
      const watcher: Watcher = {
        period: () => this.verdict?.period ?? hunt?.period() ?? 0,
        nextStop: () => Math.min(halfway, (this.verdict ? end : hunt?.nextStop()) ?? end),
        saw: (hashes) => hunt?.saw(hashes),
      };
      for (const _ of universe.advanceTo(end, watcher)) {
        if (universe.generation >= halfway) {
          this.leaveCheckpoint(universe);
          halfway = this.halfway(universe);
        }
        if (hunt && !this.verdict) yield* hunt.probeIfDue();
        yield;
      }
      if (!entry) break;
      universe.apply(decodeEdit(entry.edit));
      this.applied++;
      yield;
    }
    this.leaveCheckpoint(universe);
    this.hasArrived = true;
  }

  private get verdict(): Verdict | null {
    return this.history.revision === this.revision ? this.verdictAt(this.moment) : null;
  }

  private halfway({ generation }: Algorithm): number {
    return generation + Math.ceil((this.generation - generation) / 2);
  }

  private leaveCheckpoint(universe: Algorithm): void {
    const worthwhile = WORK_PER_CAPTURE * universe.captureWork + LEAST_WORK;
    if (universe.work - this.workAtCheckpoint < worthwhile || this.history.revision !== this.revision) return;
    this.workAtCheckpoint = universe.work;
    this.history.offer(universe, () => this.checkpointOf(universe));
  }
}
