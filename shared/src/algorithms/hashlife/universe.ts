import { ByteWriter } from '../../binary/byte-writer.ts';
import { Cells } from '../../cells/cells.ts';
import type { CellEdit, Edit } from '../../cells/edit.ts';
import { writeCells } from '../../cells/plane-codec.ts';
import { LAYOUTS } from '../../cells/plane-layouts.ts';
import { convertCells } from '../../cells/states.ts';
import type { Verdict } from '../../cells/summary.ts';
import { type Box, checkSize, clipToPlane } from '../../cells/torus.ts';
import {
  CellTree,
  expanded,
  MAX_CHUNKS,
  mapCells,
  rootLevel,
  tooPopulous,
} from '../../cells/tree/cell-tree.ts';
import { plant, treeOf } from '../../cells/tree/node-store.ts';
import { clipped, erased, overlaid } from '../../cells/tree/rearrange-tree.ts';
import { writeTree } from '../../cells/tree/tree-codec.ts';
import { encodeState, type UniverseState } from '../../cells/universe-state.ts';
import { Refusal } from '../../refusal.ts';
import { familyOf, parseRule, type Rule } from '../../rule/rule.ts';
import {
  Algorithm,
  type AlgorithmOptions,
  type Course,
  checkGenerations,
  NO_HASH,
  type Setting,
  settingOf,
  tooManyChunks,
  tooMuchInArea,
} from '../algorithm.ts';
import type { Computation } from '../computation.ts';
import { tidyAreal, widenAreal } from '../extent.ts';
import { checkFits, cutAtSeams } from '../pyramid.ts';
import type { Forest, Forests } from './forest.ts';
import { Jumper } from './jumper.ts';
import { mayHaveRepeated, searchPeriod } from './period-search.ts';
import { axesOf, hasRestlessStates } from './step.ts';
import { Trail } from './trail.ts';
import { TreePyramid } from './tree-pyramid.ts';

/** Up to here a state is a list of chunks, which mirrors and earlier releases read. */
const MOST_LISTED_CHUNKS = 2 ** 14;
/** What copying out a node and a listed chunk take, in the units of `captureWork`. */
const NODE_CAPTURE_WORK = 48;
const LISTED_CAPTURE_WORK = 12;
/** A replay finds most results in the forest, and so gains little from a checkpoint. This keeps them seconds apart. */
const LEAST_CAPTURE_WORK = 2 ** 22;
const ROOMY_MARGIN = 4096;
const SURVEY_SAMPLES = 256;

export interface TreeOptions extends AlgorithmOptions {
  forests: Forests;
}

/** HashLife: the universe is a tree of shared squares, and the future of each is computed once. */
export class TreeUniverse extends Algorithm {
  work = 0;
  readonly lastGrowth = -1;
  captureWork = 0;
  /** What its cells added to the forest when they were loaded. */
  plantedBytes = 0;
  setting!: Setting;
  areal: Box | null = null;
  forest!: Forest;
  readonly level: number;
  /** The root, and the one before the last step. */
  private readonly roots = [0, 0];
  private jumper!: Jumper;
  private trail!: Trail;
  private treeBytes = 0;

  /** `source` is a universe in the same forest whose cells the state has. */
  private constructor(
    state: UniverseState,
    private readonly options: TreeOptions,
    source?: TreeUniverse,
  ) {
    checkSize(state.size);
    checkGenerations(0, state.generation);
    super(state);
    this.level = rootLevel(state.size);
    this.load(state, source);
  }

  static takes(rule: Rule): boolean {
    return familyOf(rule).algorithms.includes('hashlife');
  }

  static from(state: UniverseState, options: TreeOptions): TreeUniverse {
    const universe = new TreeUniverse(state, options);
    try {
      if (!(state.cells instanceof CellTree)) checkFits(state.cells.occupied(), state.size, universe.wrap);
      universe.checkLimits(universe.root, options.maxChunks ?? Number.POSITIVE_INFINITY);
      const areal = state.areal ?? universe.bounds;
      universe.areal = areal && tidyAreal(areal, state.size);
    } catch (error) {
      universe.dispose();
      throw error;
    }
    return universe;
  }

  get root(): number {
    return this.roots[0];
  }

  get rootBefore(): number {
    return this.roots[1];
  }

  get jumping(): number {
    return this.jumper.jumping;
  }

  override get bytes(): number {
    return this.forest.bytes;
  }

  get pyramid(): TreePyramid {
    return new TreePyramid(this.tidied, this.root, this.level, this.size, this.wrap);
  }

  override get listedChunks(): number {
    return 0;
  }

  get hash(): number {
    return NO_HASH;
  }

  override get isEmpty(): boolean {
    if (this.root === 0) return true;
    const isLifeless = LAYOUTS[this.format.kind].marksDeadCells && this.population === 0;
    return isLifeless && !hasRestlessStates(this);
  }

  /** A tree is taken to be at most twice what it was at the last capture. */
  override get mostEncodedBytes(): number {
    const { chunkCount } = this;
    const asList = super.mostEncodedBytes * Math.min(1, MOST_LISTED_CHUNKS / chunkCount);
    return Math.ceil(asList + (chunkCount > MOST_LISTED_CHUNKS ? 2 * this.treeBytes : 0));
  }

  /** Life is far from every cut and edge. */
  get hasRoomToJump(): boolean {
    return this.isEmpty || axesOf(this).every(({ margin }) => margin > ROOMY_MARGIN);
  }

  get evidentPeriod(): number {
    return this.isEmpty ? this.forest.circuit.phases : this.jumper.period;
  }

  cellsIn(box: Box, maxChunks: number = MAX_CHUNKS): Cells {
    const { tidied: forest, level, size } = this;
    const part = cutAtSeams(this.wrap ? box : clipToPlane(box, size), size).reduce(
      (all, each) => overlaid(forest, all, clipped(forest, this.root, level, each), level),
      0,
    );
    const limit = Math.min(maxChunks, MAX_CHUNKS);
    if (forest.calls.chunksOf(part, level) > limit) throw tooMuchInArea(limit);
    return expanded(treeOf(forest, part, level, this.format.kind));
  }

  override contents(): Cells | CellTree {
    return this.capture(MOST_LISTED_CHUNKS);
  }

  check(edit: Edit, maxChunks: number): void {
    if (edit.kind === 'rule') {
      if (TreeUniverse.takes(parseRule(edit.rule))) return;
      throw new Refusal('too-large', 'The universe is too large for that rule, which HashLife cannot run.');
    }
    const set = convertCells(edit.set, this.format).occupied();
    for (const cells of [edit.clear.occupied(), set]) checkFits(cells, this.size, this.wrap);
    // Erasing is never refused, so that a universe which has filled its memory can be mended.
    if (set.count === 0) return;
    this.forest.reserve(2 * set.count, 2 * set.count);
    const { chunkCount } = this;
    const root = this.forest.withinBudget(() => this.edited(edit));
    this.checkLimits(root, maxChunks, chunkCount);
  }

  change(edit: Edit): void {
    if (edit.kind === 'rule') {
      const { header } = this;
      this.load({
        ...header,
        ...edit,
        colours: edit.colours ?? this.colours,
        verdict: null,
        cells: this.tree(),
      });
      return;
    }
    const { work } = this.tidied;
    this.roots.fill(this.edited(edit));
    this.areal = widenAreal(this.areal, convertCells(edit.set, this.format), this.size, this.wrap);
    this.areal &&= tidyAreal(this.areal, this.size);
    this.work += this.forest.work - work;
    this.knownBounds = undefined;
    this.jumper.forget();
    this.trail.clear();
  }

  compute({ target, maxChunks }: Course): Float64Array {
    const { work } = this.forest;
    const remaining = target - this.present;
    const period = this.isEmpty ? 1 : this.jumper.period;
    const skipped = period && remaining - (remaining % period);
    const jump = skipped
      ? { root: this.root, areal: this.areal, generations: skipped }
      : this.jumper.work(target, maxChunks);
    this.work += this.forest.work - work;
    if (!jump) return new Float64Array(0);
    const { root, areal, generations } = jump;
    this.trail.add(this.root, this.present, this.present + generations);
    this.roots.splice(0, 2, root, this.root);
    this.areal = areal;
    this.present += generations;
    this.knownBounds = undefined;
    return Float64Array.of(NO_HASH);
  }

  encode(verdict: Verdict | null = null): Uint8Array {
    return encodeState({ ...this.header, verdict, cells: this.contents() });
  }

  encodeCells(withColours = false): Uint8Array {
    const dropsColours = !withColours && this.format.kind === 'colours';
    const captured = this.capture(withColours ? MOST_LISTED_CHUNKS : MAX_CHUNKS);
    const cells = mapCells(captured, (all) => (dropsColours ? all.alive() : all));
    const writer = new ByteWriter();
    if (cells instanceof CellTree) {
      // No list begins with these.
      writer.bytes(Uint8Array.of(0x80, 0));
      writeTree(writer, cells);
    } else writeCells(writer, cells);
    if (this.forest.circuit.phases > 1) writer.byte(this.present % 2);
    return writer.finish();
  }

  fork(): TreeUniverse {
    const isPlain = this.format.kind !== 'colours';
    const state = {
      ...this.header,
      colours: false,
      verdict: null,
      cells: isPlain ? new Cells() : this.tree(),
    };
    return Object.assign(new TreeUniverse(state, this.options, isPlain ? this : undefined), {
      areal: this.areal,
    });
  }

  get restlessChunks(): number {
    const { circuit } = this.tidied;
    // So many could lie between two samples unseen.
    const unseen = Math.floor(this.chunkCount / SURVEY_SAMPLES);
    const seen = this.forest.restlessChunks(
      this.root,
      this.level,
      this.present % circuit.phases,
      SURVEY_SAMPLES,
    );
    return (unseen + seen) * (circuit.weight ?? 1);
  }

  override *mayHaveRepeated(horizon: number): Computation<boolean> {
    const { oldest } = this.trail;
    const distance = oldest ? this.present - oldest.generation : 0;
    if (!oldest || distance < horizon || this.isEmpty || this.root === this.rootBefore) return true;
    return yield* mayHaveRepeated(this, oldest.root, distance, horizon);
  }

  override *periodWithin(horizon: number): Computation<number> {
    const found = yield* this.tracedPeriodWithin(horizon);
    if (found !== null) return found;
    const later = this.fork();
    try {
      for (let period = 1; period <= horizon; period++) {
        yield* later.advanceTo(this.present + period, {});
        if (this.hasRootOf(later) && period % this.forest.circuit.phases === 0) return period;
      }
      return 0;
    } finally {
      later.dispose();
    }
  }

  /** Null if life comes to an edge or a cut before the horizon, so that light cones cannot be traced. */
  *tracedPeriodWithin(horizon: number): Computation<number | null> {
    const level = Math.max(6, Math.ceil(Math.log2(horizon)));
    const axes = axesOf(this);
    if (axes.some(({ margin }) => margin <= 2 ** level)) {
      if (!this.bounds || axes.some(({ isTorn }) => isTorn)) return null;
      const later = this.fork();
      try {
        // An areal that starts afresh holds all that lives on the way.
        const { x, y, width, height } = this.bounds;
        const [across, down] = axes.map(({ isTiled }) => isTiled);
        later.areal = { x, y, width: across ? this.size[0] : width, height: down ? this.size[1] : height };
        const keepsOff = (): boolean => {
          const { x: left, y: top, ...sides } = later.areal as Box;
          return axes.every(({ side, cut, isTiled }, axis) => {
            const first = ((axis === 0 ? left : top) - cut + 2 * side) % side;
            return isTiled || (first > 0 && first + (axis === 0 ? sides.width : sides.height) < side);
          });
        };
        if (!keepsOff()) return null;
        for (const _ of later.advanceTo(this.present + 2 ** level, {})) {
          if (!keepsOff()) return null;
          yield;
        }
      } finally {
        later.dispose();
      }
    }
    return yield* searchPeriod(this, level);
  }

  override *returnsAfter(period: number): Computation<boolean> {
    const later = this.fork();
    try {
      yield* later.advanceTo(this.present + period, { period: () => later.evidentPeriod });
      return this.hasRootOf(later);
    } finally {
      later.dispose();
    }
  }

  /** Refuses a root past the limits. It may keep `allowed` chunks in any case. */
  checkLimits(root: number, maxChunks: number, allowed = 0): void {
    const { calls } = this.forest;
    if (calls.cellsOf(root, this.level, 0) > Number.MAX_SAFE_INTEGER)
      throw tooPopulous('The universe would be');
    if (calls.chunksOf(root, this.level) > Math.max(allowed, maxChunks)) throw tooManyChunks(maxChunks);
  }

  dispose(): void {
    this.jumper.forget();
    this.trail.clear();
    this.forest.release(this.roots);
    this.options.forests.forgetUnused();
  }

  private get tidied(): Forest {
    this.forest.tidy();
    return this.forest;
  }

  /** A coloured universe forks into another forest, where the same id means other cells. */
  private hasRootOf(other: TreeUniverse): boolean {
    return other.forest === this.forest && other.root === this.root;
  }

  private load({ rule, colours, cells: given }: UniverseState, source?: TreeUniverse): void {
    const setting = settingOf(rule, colours);
    const { circuit, format } = setting;
    const cells = mapCells(given, (all) => convertCells(all, format));
    const forest = source?.forest ?? this.options.forests.of(circuit, format);
    const planted = source ? [...source.roots] : [0, 0];
    forest.hold(planted);
    try {
      const leaves = cells instanceof CellTree ? cells.leafCount : cells.occupied().count;
      if (cells instanceof CellTree) this.noteSize(cells);
      else this.captureWork = LEAST_CAPTURE_WORK + NODE_CAPTURE_WORK * leaves;
      forest.reserve(leaves, cells instanceof CellTree ? cells.branches.length / 4 : leaves);
      const { usedBytes } = forest;
      if (!source) planted.fill(forest.withinBudget(() => plant(forest, cells, this.level)));
      this.plantedBytes = forest.usedBytes - usedBytes;
      if (this.forest) this.dispose();
      this.roots.splice(0, 2, ...planted);
      forest.hold(this.roots);
    } finally {
      forest.release(planted);
    }
    this.forest = forest;
    this.setting = setting;
    this.jumper = new Jumper(this);
    this.trail = new Trail(forest);
    this.knownBounds = undefined;
  }

  private edited({ clear, set }: CellEdit): number {
    const { forest, level } = this;
    const kept = erased(forest, this.root, plant(forest, clear.occupied(), level), level);
    return overlaid(forest, kept, plant(forest, convertCells(set, this.format), level), level);
  }

  private tree(): CellTree {
    const tree = treeOf(this.forest, this.root, this.level, this.format.kind);
    this.noteSize(tree);
    return tree;
  }

  private noteSize({ leafCount, nodeCount, branches }: CellTree): void {
    this.treeBytes = leafCount * 144 + branches.length * 8;
    this.captureWork = LEAST_CAPTURE_WORK + NODE_CAPTURE_WORK * nodeCount;
  }

  private capture(mostListed: number): Cells | CellTree {
    const { chunkCount } = this;
    const tree = this.tree();
    if (chunkCount > mostListed) return tree;
    this.captureWork += LISTED_CAPTURE_WORK * chunkCount;
    return expanded(tree);
  }
}
