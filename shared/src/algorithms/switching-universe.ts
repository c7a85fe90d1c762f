import type { Cells } from '../cells/cells.ts';
import type { Edit } from '../cells/edit.ts';
import type { CellFormat } from '../cells/states.ts';
import type { Verdict } from '../cells/summary.ts';
import type { TileWindow } from '../cells/tile-window.ts';
import type { Box, Point } from '../cells/torus.ts';
import { type CellTree, MAX_CHUNKS } from '../cells/tree/cell-tree.ts';
import { Refusal } from '../refusal.ts';
import { Algorithm, type AlgorithmName, type TileVisitor } from './algorithm.ts';
import { ChunkUniverse } from './chunks/universe.ts';
import { hashedPeriodWithin, onChunks } from './hashed-period.ts';
import { type TreeOptions, TreeUniverse } from './hashlife/universe.ts';
import { MemoryRefusal } from './memory.ts';
import { type Mark, Race } from './race.ts';
import type { Task } from './task.ts';

const NOTHING = new Float64Array(0);
/** A period is looked for by hashes up to the first, and up to the second where light cones cannot be traced. */
const FEW_CHUNKS = 256;
const MOST_HASHED_CHUNKS = 2 ** 16;

function markOf({ generation, forest }: TreeUniverse): Mark {
  return { generation, work: forest.work };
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
    private held: ChunkUniverse | TreeUniverse,
    private readonly choice: AlgorithmName,
    private readonly options: TreeOptions,
  ) {
    super({ ...held.header, verdict: null }, { maxChunks: options.maxChunks });
    if (held instanceof TreeUniverse) this.race.treeStarts(markOf(held));
  }

  get rule(): string {
    return this.held.rule;
  }

  get colours(): boolean {
    return this.held.colours;
  }

  get format(): CellFormat {
    return this.held.format;
  }

  get population(): number {
    return this.held.population;
  }

  get scores(): number[] {
    return this.held.scores;
  }

  get chunkCount(): number {
    return this.held.chunkCount;
  }

  override get listedChunks(): number {
    return this.held instanceof TreeUniverse ? 0 : this.chunkCount;
  }

  get bounds(): Box | null {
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

  override get checksum(): number {
    if (this.held instanceof ChunkUniverse) return this.held.checksum;
    const chunks = onChunks(this);
    const { checksum } = chunks;
    chunks.dispose();
    return checksum;
  }

  override get isEmpty(): boolean {
    return this.held.isEmpty;
  }

  get work(): number {
    return this.earlierWork + this.held.work;
  }

  get captureWork(): number {
    return this.held.captureWork;
  }

  override get bytes(): number {
    return this.held.bytes + (this.scout?.bytes ?? 0);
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

  planesAt(x: number, y: number): number {
    return this.held.planesAt(x, y);
  }

  readTiles(window: TileWindow, visit: TileVisitor, plane?: number): void {
    this.held.readTiles(window, visit, plane);
  }

  markers(box: Box): Point[] {
    return this.held.markers(box);
  }

  cellsIn(box: Box, maxChunks?: number): Cells {
    return this.held.cellsIn(box, maxChunks);
  }

  cells(): Cells {
    return this.held.cells();
  }

  override contents(): Cells | CellTree {
    return this.held.contents();
  }

  liveAmong(cells: Cells): Cells {
    return this.held.liveAmong(cells);
  }

  encode(verdict?: Verdict | null): Uint8Array {
    return this.held.encode(verdict);
  }

  encodeCells(withColours?: boolean): Uint8Array {
    return this.held.encodeCells(withColours);
  }

  check(edit: Edit): void {
    this.outgrowing(() => this.held.check(edit));
  }

  change(edit: Edit): void {
    this.dropScout();
    this.held.change(edit);
    this.isEstimated = false;
    if (edit.kind === 'rule' && this.held instanceof TreeUniverse) this.race.treeStarts(markOf(this.held));
  }

  override skipTo(generation: number): void {
    super.skipTo(generation);
    this.held.skipTo(generation);
    this.dropScout();
  }

  compute(stop: number, needsEveryHash: boolean, target: number): Float64Array {
    if (needsEveryHash) this.dropScout();
    if (needsEveryHash) this.toChunks();
    else if (this.choice === 'hashlife') this.toTree();
    else if (this.choice === 'auto' && this.held instanceof ChunkUniverse && this.runScout(target))
      return this.adoptScout();
    const { present, held } = this;
    const { work } = held;
    const hashes = this.outgrowing(() => this.held.compute(stop, needsEveryHash, target));
    this.present = this.held.generation;
    if (this.choice !== 'auto' || held !== this.held) return hashes;
    if (held instanceof TreeUniverse) this.review(held, target);
    else this.race.chunksRan(held.work - work, this.present - present, held.allocatedChunks);
    return hashes;
  }

  /** It is held as a tree where that may be, since it is for looking far ahead. */
  fork(): SwitchingUniverse {
    const options = { ...this.options, maxChunks: Number.POSITIVE_INFINITY };
    const choice = this.staysTree ? 'hashlife' : this.choice === 'chunks' ? 'chunks' : 'auto';
    const fork = new SwitchingUniverse(this.held.fork(), choice, options);
    if (this.choice !== 'chunks') fork.toTree();
    return fork;
  }

  override *periodWithin(horizon: number): Task<number> {
    if (this.choice === 'chunks') return yield* this.held.periodWithin(horizon);
    if (this.chunkCount > FEW_CHUNKS) {
      this.toTree();
      const traced = this.held instanceof TreeUniverse ? yield* this.held.tracedPeriodWithin(horizon) : null;
      if (traced !== null) return traced;
    }
    return yield* this.chunkCount > MOST_HASHED_CHUNKS && !this.toChunks()
      ? this.held.periodWithin(horizon)
      : hashedPeriodWithin(this, horizon, this.options.memory);
  }

  override *returnsAfter(period: number): Task<boolean> {
    return yield* this.staysTree ? this.held.returnsAfter(period) : super.returnsAfter(period);
  }

  override trim(): void {
    this.dropScout();
    if (!(this.held instanceof TreeUniverse)) return;
    const contents = this.held.contents();
    this.options.forests.forgetAll();
    this.attempt(() => this.replace(this.treeOf(contents)));
  }

  dispose(): void {
    this.dropScout();
    this.held.dispose();
  }

  /** A tree is not given up for a look ahead, unless it could only take single steps and chunks can hold it. */
  private get staysTree(): boolean {
    return (
      this.held instanceof TreeUniverse && (this.held.hasRoomToJump || this.chunkCount > MOST_HASHED_CHUNKS)
    );
  }

  private treeOf(cells: Cells | CellTree): TreeUniverse {
    const options = { ...this.options, maxChunks: Number.POSITIVE_INFINITY };
    return TreeUniverse.from({ ...this.header, verdict: null, cells }, options);
  }

  private replace(next: ChunkUniverse | TreeUniverse): void {
    this.earlierWork = this.work;
    this.held.dispose();
    this.held = next;
    this.present = next.generation;
    if (next instanceof TreeUniverse && next !== this.scout) this.race.treeStarts(markOf(next));
  }

  /** For what only saves time. */
  private attempt(work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  private toTree(): void {
    this.dropScout();
    if (this.held instanceof ChunkUniverse) this.attempt(() => this.replace(this.treeOf(this.cells())));
  }

  private toChunks(): boolean {
    if (this.held instanceof ChunkUniverse || this.chunkCount > MAX_CHUNKS / 2) return false;
    const options = { ...this.options, maxChunks: Number.POSITIVE_INFINITY };
    return this.attempt(() =>
      this.replace(ChunkUniverse.from({ ...this.header, verdict: null, cells: this.cells() }, options)),
    );
  }

  /** What is too large for chunks is done again as a tree, unless it is the caller's limit that it passes. */
  private outgrowing<Result>(work: () => Result): Result {
    const { held, maxChunks } = this;
    held.maxChunks = maxChunks;
    try {
      return work();
    } catch (error) {
      const isTooLarge =
        error instanceof Refusal && error.code === 'too-large' && !(error instanceof MemoryRefusal);
      if (isTooLarge && this.choice !== 'chunks' && maxChunks > MAX_CHUNKS) this.toTree();
      if (this.held === held) throw error;
      this.held.maxChunks = maxChunks;
      return work();
    }
  }

  /** Gives the scout a turn, if there is or should be one, and says whether it had one. */
  private runScout(target: number): boolean {
    const { race } = this;
    const remaining = target - this.present;
    if (this.scout && this.scout.generation > target) this.dropScout();
    if (this.scout?.generation === target) return false;
    if (!this.scout) {
      if (!this.isEstimated && remaining > 1) this.estimate();
      if (!race.isWorthTrying(remaining, target) || this.held.evidentPeriod > 0) return false;
    }
    const hasRun = this.attempt(() => {
      if (!this.scout) {
        this.scout = this.treeOf(this.cells());
        race.treeStarts(markOf(this.scout), this.scout.plantedBytes);
      }
      this.scout.maxChunks = this.maxChunks;
      this.scout.compute(target, false, target);
    });
    if (hasRun && !race.hasLost(markOf(this.scout as TreeUniverse), remaining, false)) return true;
    race.treeEnds(this.scout ? markOf(this.scout) : null, false);
    this.dropScout();
    return false;
  }

  private adoptScout(): Float64Array {
    const scout = this.scout as TreeUniverse;
    const mark = markOf(scout);
    if (scout.generation <= this.present || !(this.race.isAhead(mark) || this.race.isOverdue(mark)))
      return NOTHING;
    this.replace(scout);
    this.scout = null;
    return Float64Array.of(scout.hash);
  }

  private review(tree: TreeUniverse, target: number): void {
    const { race } = this;
    const mark = markOf(tree);
    const remaining = target - this.present;
    if (!this.isEstimated) this.estimate();
    if (race.isAhead(mark) || !race.hasLost(mark, remaining, true)) return;
    // Counting a tree takes time, so the estimate is renewed only now.
    this.estimate();
    if (!race.hasLost(mark, remaining, true)) return;
    if (this.toChunks()) race.treeEnds(mark, true);
    else race.treeStarts(mark);
  }

  private estimate(): void {
    this.race.estimate(this.chunkCount, this.population);
    this.isEstimated = true;
  }

  private dropScout(): void {
    this.scout?.dispose();
    this.scout = null;
  }
}
