import type { Cells } from '../cells/cells.ts';
import type { Edit } from '../cells/edit.ts';
import type { Verdict } from '../cells/summary.ts';
import type { Box } from '../cells/torus.ts';
import { type CellTree, MAX_CHUNKS } from '../cells/tree/cell-tree.ts';
import { Refusal } from '../refusal.ts';
import { circuitOf } from '../rule/compiler/rule-circuit.ts';
import { parseRule } from '../rule/rule.ts';
import { Algorithm, type AlgorithmName, type Course, type Setting } from './algorithm.ts';
import type { ChunkUniverse } from './chunks/universe.ts';
import type { Computation } from './computation.ts';
import { hashedPeriodWithin, onChunks } from './hashed-period.ts';
import { type TreeOptions, TreeUniverse } from './hashlife/universe.ts';
import { MemoryRefusal } from './memory.ts';
import type { Pyramid } from './pyramid.ts';
import { type Mark, Race } from './race.ts';

const NOTHING = new Float64Array(0);
/** A period is looked for by hashes up to the first, and up to the second where light cones cannot be traced. */
const FEW_CHUNKS = 256;
const MOST_HASHED_CHUNKS = 2 ** 16;

/** The algorithm that holds the cells. */
type Holder = { chunks: ChunkUniverse; tree?: undefined } | { tree: TreeUniverse; chunks?: undefined };

function markOf({ generation, forest }: TreeUniverse): Mark {
  return { generation, work: forest.work };
}

/** For what only saves time. It says whether the work was done. */
function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

/**
 * A universe that is held by whichever algorithm is quicker. HashLife is tried on a copy, the scout, which takes
 * over once it is ahead. So a lost trial leaves no generation unseen, and nothing to move back.
 */
export class SwitchingUniverse extends Algorithm {
  private scout: TreeUniverse | null = null;
  private readonly race = new Race();
  /** Of the universes that held it before. */
  private earlierWork = 0;
  private isEstimated = false;

  constructor(
    private holder: Holder,
    private readonly asked: AlgorithmName,
    private readonly options: TreeOptions,
  ) {
    super({ ...(holder.chunks ?? holder.tree).header, verdict: null }, options.memory);
    try {
      this.reservation.growTo(this.setting.circuit.bytes ?? 0);
    } catch (error) {
      this.held.dispose();
      throw error;
    }
    if (holder.tree) this.race.treeStarts(markOf(holder.tree));
  }

  get setting(): Setting {
    return this.held.setting;
  }

  get pyramid(): Pyramid {
    return this.held.pyramid;
  }

  override get listedChunks(): number {
    return this.held.listedChunks;
  }

  override get bounds(): Box | null {
    return this.held.bounds;
  }

  get areal(): Box | null {
    return this.held.areal;
  }

  get lastGrowth(): number {
    return this.held.lastGrowth;
  }

  get hash(): number {
    return this.held.hash;
  }

  override get isEmpty(): boolean {
    return this.held.isEmpty;
  }

  get captureWork(): number {
    return this.held.captureWork;
  }

  override get mostEncodedBytes(): number {
    return this.held.mostEncodedBytes;
  }

  get evidentPeriod(): number {
    return this.held.evidentPeriod;
  }

  get restlessChunks(): number {
    return this.held.restlessChunks;
  }

  override get checksum(): number {
    if (this.holder.chunks) return this.holder.chunks.checksum;
    const chunks = onChunks(this);
    const { checksum } = chunks;
    chunks.dispose();
    return checksum;
  }

  get work(): number {
    return this.earlierWork + this.held.work;
  }

  override get bytes(): number {
    return this.reservation.bytes + this.held.bytes + (this.scout?.bytes ?? 0);
  }

  cellsIn(box: Box, maxChunks?: number): Cells {
    return this.held.cellsIn(box, maxChunks);
  }

  override contents(): Cells | CellTree {
    return this.held.contents();
  }

  encode(verdict?: Verdict | null): Uint8Array {
    return this.held.encode(verdict);
  }

  encodeCells(withColours?: boolean): Uint8Array {
    return this.held.encodeCells(withColours);
  }

  check(edit: Edit, maxChunks: number): void {
    if (edit.kind === 'rule') this.reservation.growTo(circuitOf(edit.rule).bytes ?? 0);
    if (edit.kind === 'rule' && !TreeUniverse.takes(parseRule(edit.rule))) this.toChunks();
    this.outgrowing(maxChunks, () => this.held.check(edit, maxChunks));
  }

  change(edit: Edit): void {
    this.dropScout();
    this.held.change(edit);
    this.isEstimated = false;
    if (edit.kind === 'rule' && this.holder.tree) this.race.treeStarts(markOf(this.holder.tree));
  }

  override skipTo(generation: number): void {
    this.race.skipped(generation - this.present);
    super.skipTo(generation);
    this.held.skipTo(generation);
    this.dropScout();
  }

  compute(course: Course): Float64Array {
    if (course.needsEveryHash) this.toChunks();
    else if (this.choice === 'hashlife') this.toTree();
    else if (this.choice === 'auto' && this.holder.chunks && this.runScout(course)) return this.adoptScout();
    const { present, holder } = this;
    const { work } = this.held;
    const hashes = this.outgrowing(course.maxChunks, () => this.held.compute(course));
    this.present = this.held.generation;
    if (this.choice !== 'auto' || holder !== this.holder) return hashes;
    if (holder.tree) this.review(holder.tree, course.target);
    else
      this.race.chunksRan(holder.chunks.work - work, this.present - present, holder.chunks.allocatedChunks);
    return hashes;
  }

  /** It is held as a tree where that may be, since it is for looking far ahead. */
  fork(): SwitchingUniverse {
    const { chunks, tree } = this.holder;
    const choice = this.staysTree ? 'hashlife' : this.choice === 'chunks' ? 'chunks' : 'auto';
    const holder = tree ? { tree: tree.fork() } : { chunks: chunks.fork() };
    const fork = new SwitchingUniverse(holder, choice, this.options);
    if (this.choice !== 'chunks') fork.toTree();
    return fork;
  }

  override mayHaveRepeated(horizon: number): Computation<boolean> {
    return this.held.mayHaveRepeated(horizon);
  }

  override *periodWithin(horizon: number): Computation<number> {
    if (this.choice === 'chunks') return yield* this.held.periodWithin(horizon);
    if (this.chunkCount > FEW_CHUNKS) {
      this.toTree();
      const traced = this.holder.tree ? yield* this.holder.tree.tracedPeriodWithin(horizon) : null;
      if (traced !== null) return traced;
    }
    return yield* this.chunkCount > MOST_HASHED_CHUNKS && !this.toChunks()
      ? this.held.periodWithin(horizon)
      : hashedPeriodWithin(this, horizon, this.options.memory);
  }

  override *returnsAfter(period: number): Computation<boolean> {
    return yield* this.staysTree ? this.held.returnsAfter(period) : super.returnsAfter(period);
  }

  override trim(): void {
    this.dropScout();
    if (!this.holder.tree) return;
    const contents = this.held.contents();
    this.options.forests.forgetAll();
    attempt(() => this.replace({ tree: this.treeOf(contents) }));
  }

  dispose(): void {
    this.dropScout();
    this.held.dispose();
    this.reservation.set(0);
  }

  private get choice(): AlgorithmName {
    return TreeUniverse.takes(this.setting.circuit.rule) ? this.asked : 'chunks';
  }

  private get held(): Algorithm {
    return this.holder.chunks ?? this.holder.tree;
  }

  /** A tree is not given up for a look ahead, unless it could only take single steps and chunks can hold it. */
  private get staysTree(): boolean {
    const { tree } = this.holder;
    return tree !== undefined && (tree.hasRoomToJump || this.chunkCount > MOST_HASHED_CHUNKS);
  }

  private treeOf(cells: Cells | CellTree): TreeUniverse {
    return TreeUniverse.from({ ...this.header, verdict: null, cells }, this.options);
  }

  private replace(next: Holder): void {
    this.earlierWork = this.work;
    this.held.dispose();
    this.holder = next;
    this.present = this.held.generation;
    if (next.tree && next.tree !== this.scout) this.race.treeStarts(markOf(next.tree));
  }

  private toTree(): void {
    this.dropScout();
    if (this.holder.chunks) attempt(() => this.replace({ tree: this.treeOf(this.cells()) }));
  }

  private toChunks(): boolean {
    this.dropScout();
    if (this.holder.chunks || this.chunkCount > MAX_CHUNKS / 2) return false;
    return attempt(() => this.replace({ chunks: onChunks(this, this.options) }));
  }

  /** What is too large for chunks is done again as a tree, unless it is the caller's limit that it passes. */
  private outgrowing<Result>(maxChunks: number, work: () => Result): Result {
    const { holder } = this;
    try {
      return work();
    } catch (error) {
      const isTooLarge =
        error instanceof Refusal && error.code === 'too-large' && !(error instanceof MemoryRefusal);
      if (isTooLarge && this.choice !== 'chunks' && maxChunks > MAX_CHUNKS) this.toTree();
      if (this.holder === holder) throw error;
      return work();
    }
  }

  /** Gives the scout a turn, if there is or should be one, and says whether it had one. */
  private runScout(course: Course): boolean {
    const { race } = this;
    const { target } = course;
    const remaining = target - this.present;
    if (this.scout && this.scout.generation > target) this.dropScout();
    if (this.scout?.generation === target) return false;
    if (!this.scout) {
      if (!this.isEstimated && remaining > 1) this.estimate();
      if (!race.isWorthTrying(remaining, target) || this.held.evidentPeriod > 0) return false;
    }
    const hasRun = attempt(() => {
      if (!this.scout) {
        this.scout = this.treeOf(this.cells());
        race.treeStarts(markOf(this.scout), this.scout.plantedBytes);
      }
      this.scout.compute(course);
    });
    if (hasRun && !this.hasLost(this.scout as TreeUniverse, target)) return true;
    race.treeEnds(false);
    this.dropScout();
    return false;
  }

  private adoptScout(): Float64Array {
    const scout = this.scout as TreeUniverse;
    if (scout.generation <= this.present || !(this.race.isAhead || this.race.isOverdue)) return NOTHING;
    this.replace({ tree: scout });
    this.scout = null;
    return Float64Array.of(scout.hash);
  }

  private review(tree: TreeUniverse, target: number): void {
    if (!this.hasLost(tree, target)) return;
    if (this.toChunks()) this.race.treeEnds(true);
    else this.race.treeStarts(markOf(tree));
  }

  private hasLost(tree: TreeUniverse, target: number): boolean {
    this.race.treeRan(markOf(tree), () => ({ chunks: tree.chunkCount, restless: tree.restlessChunks }));
    return this.race.hasLost(target - tree.generation, tree.jumping, tree !== this.scout);
  }

  private estimate(): void {
    // Under a rule file, dense cells are mostly walls and wires.
    this.race.estimate(this.chunkCount, this.setting.circuit.diagram ? 0 : this.population);
    this.isEstimated = true;
  }

  private dropScout(): void {
    this.scout?.dispose();
    this.scout = null;
  }
}
