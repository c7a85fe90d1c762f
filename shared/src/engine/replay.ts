import type { Algorithm, Watcher } from '../algorithms/algorithm.ts';
import { type Computation, deadlineIn, workUntil } from '../algorithms/computation.ts';
import type { Opener } from '../algorithms/open-universe.ts';
import { decodeEdit } from '../cells/edit.ts';
import type { Verdict } from '../cells/summary.ts';
import type { Checkpoint, Moment } from '../moment.ts';
import type { Checkpoints } from './checkpoints.ts';
import { CycleHunt } from './cycle-hunt.ts';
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
  private computation: Computation = this.travel();
  private reached: Algorithm | null = null;
  private applied = 0;
  private workAtCheckpoint = 0;
  private hasArrived = false;

  constructor(
    private readonly checkpoints: Checkpoints,
    target: Moment,
    private readonly verdictAt: VerdictLookup,
    private readonly open: Opener,
  ) {
    this.generation = target.generation;
    this.sequence = target.sequence;
    this.origin = checkpoints.checkpointBefore(target);
    this.edits = checkpoints.journal.slice(this.origin.sequence, target.sequence);
    this.revision = checkpoints.revision;
  }

  /** The generation of the checkpoint that it starts from. */
  get departure(): number {
    return this.origin.generation;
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
      return workUntil(this.computation, deadlineIn(budgetMs));
    } catch (error) {
      this.dispose();
      this.computation = this.travel();
      this.applied = this.workAtCheckpoint = 0;
      throw error;
    }
  }

  *arrive(): Computation<Algorithm> {
    yield* this.computation;
    return this.universe;
  }

  checkpoint(): Checkpoint {
    return this.checkpointOf(this.universe);
  }

  /** Whether the target is still in the past of these checkpoints. */
  belongsTo(checkpoints: Checkpoints): boolean {
    if (checkpoints !== this.checkpoints || this.generation < checkpoints.start.generation) return false;
    if ((checkpoints.journal.at(this.sequence + 1)?.generation ?? this.generation) < this.generation)
      return false;
    return this.sequence >= checkpoints.start.sequence && checkpoints.hasKept(this.sequence, this.revision);
  }

  /** Hands the universe over; disposing of the replay then leaves it alone. */
  release(): Algorithm {
    const { universe } = this;
    this.reached = null;
    return universe;
  }

  dispose(): void {
    this.computation.return();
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

  private *travel(): Computation {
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
    return this.checkpoints.revision === this.revision ? this.verdictAt(this.moment) : null;
  }

  private halfway({ generation }: Algorithm): number {
    return generation + Math.ceil((this.generation - generation) / 2);
  }

  private leaveCheckpoint(universe: Algorithm): void {
    const worthwhile = WORK_PER_CAPTURE * universe.captureWork + LEAST_WORK;
    if (universe.work - this.workAtCheckpoint < worthwhile || this.checkpoints.revision !== this.revision)
      return;
    this.workAtCheckpoint = universe.work;
    this.checkpoints.offer(universe, () => this.checkpointOf(universe));
  }
}
