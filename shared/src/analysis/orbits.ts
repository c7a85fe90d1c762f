// What a part does when it is left alone.
import type { Algorithm } from '../algorithms/algorithm.ts';
import type { Computation } from '../algorithms/computation.ts';
import { equalBytes } from '../binary/equal-bytes.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import type { Box, Point } from '../cells/torus.ts';
import { parseRule, type Rule } from '../rule/rule.ts';
import { openAlone, type Specimen } from './isolated.ts';
import { cellsOf, type Part, shapeKey, sizeOf } from './parts.ts';
import { displacementFrom, shapeOf } from './shape.ts';

export interface Orbit {
  period: number;
  /** How far it moves in one period. */
  displacement: Point;
  /** Of each phase, from the part's own. */
  populations: number[];
  /** Holds every phase, for one who glides along with it evenly. It counts from the corner of the part's box. */
  envelope: Box;
}

/** How a part failed to come back: it `ends` as something else, `swells`, or only `goes-on`. */
export type Miss = 'ends' | 'swells' | 'goes-on';

/** Work is counted and never timed, so that every machine gives the same answer. A unit is a chunk's generation. */
export const OPENING_WORK = 8192;
export function workOfStep(universe: Algorithm): number {
  return 64 + universe.chunkCount * (1 + (universe.setting.circuit.survey?.cost ?? 0));
}

/** Soup after soup leaves the same few shapes, so small orbits outlast the search that found them. */
const COMMON = { cells: 64, period: 64, shapes: 512 };
const commonOrbits = new WeakMap<Rule, Map<string, { found: Orbit; work: number }>>();

/** Runs each shape of part once, however often it occurs. */
export class Orbits {
  work = 0;
  readonly rule: Rule;
  private readonly known = new Map<string, { found: Orbit | Miss; horizon: number }>();

  constructor(rule: string) {
    this.rule = parseRule(rule);
  }

  /** Looks for a period of up to `horizon`. The part is one of the specimen's. */
  *of(part: Part, specimen: Specimen, horizon: number): Computation<Orbit | Miss> {
    const { cells, generation = 0 } = specimen;
    const key = `${generation % this.stride} ${shapeKey(part, cells)}`;
    const known = this.known.get(key);
    if (known && (known.found !== 'goes-on' || known.horizon >= horizon)) return known.found;
    const found = this.recall(key, horizon) ?? (yield* this.run(part, specimen, key, horizon));
    this.known.set(key, { found, horizon });
    return found;
  }

  /** It counts the work that finding it took, so that no answer depends on what was asked before. */
  private recall(key: string, horizon: number): Orbit | undefined {
    const common = commonOrbits.get(this.rule)?.get(key);
    if (!common || common.found.period > horizon) return undefined;
    this.work += common.work;
    return common.found;
  }

  private *run(
    part: Part,
    { cells, generation }: Specimen,
    key: string,
    horizon: number,
  ): Computation<Orbit | Miss> {
    const universe = openAlone({ cells: cellsOf(part, cells), rule: this.rule.name, generation });
    const workBefore = this.work;
    this.work += OPENING_WORK;
    try {
      const found = yield* this.trace(universe, part.box, horizon);
      if (typeof found !== 'string' && sizeOf(part) <= COMMON.cells && found.period <= COMMON.period) {
        const earlier = commonOrbits.get(this.rule);
        const common = earlier && earlier.size < COMMON.shapes ? earlier : new Map();
        commonOrbits.set(this.rule, common.set(key, { found, work: this.work - workBefore }));
      }
      return found;
    } finally {
      universe.dispose();
    }
  }

  /** Under B0, only generations of one parity can be compared. */
  private get stride(): number {
    return this.rule.background === 'alternating' ? 2 : 1;
  }

  private *trace(universe: Algorithm, box: Box, horizon: number): Computation<Orbit | Miss> {
    const { stride } = this;
    const moved = returnTest(universe);
    const mostChunks = 256 + 8 * universe.chunkCount;
    for (let period = stride, lastHope = horizon; period <= horizon; period += stride) {
      yield* this.advance(universe, stride);
      const displacement = moved();
      if (displacement) return yield* this.measure(universe, box, period, displacement);
      if (universe.evidentPeriod > 0) lastHope = Math.min(lastHope, period + universe.evidentPeriod);
      if (universe.isEmpty || period > lastHope) return 'ends';
      if (universe.chunkCount > mostChunks) return 'swells';
    }
    return 'goes-on';
  }

  /** Runs a second period. */
  private *measure(universe: Algorithm, box: Box, period: number, displacement: Point): Computation<Orbit> {
    const populations: number[] = [];
    let [left, top, right, bottom] = [0, 0, box.width, box.height];
    for (let phase = 0; phase < period; phase++) {
      populations.push(universe.population);
      const bounds = phase > 0 && universe.bounds;
      if (bounds) {
        const x = bounds.x - displacement.x * (1 + phase / period);
        const y = bounds.y - displacement.y * (1 + phase / period);
        [left, right] = [Math.min(left, x), Math.max(right, x + bounds.width)];
        [top, bottom] = [Math.min(top, y), Math.max(bottom, y + bounds.height)];
      }
      yield* this.advance(universe, 1);
    }
    return {
      period,
      displacement,
      populations,
      envelope: { x: left, y: top, width: right - left, height: bottom - top },
    };
  }

  private *advance(universe: Algorithm, generations: number): Computation {
    const before = this.work;
    universe.advance(generations);
    this.work += generations * workOfStep(universe);
    if (Math.floor(before / 2 ** 15) < Math.floor(this.work / 2 ** 15)) yield;
  }
}

/** Gives a test of how far the universe has moved, which is null unless it has its present shape again. */
function returnTest(universe: Algorithm): () => Point | null {
  if (!LAYOUTS[universe.format.kind].marksDeadCells) {
    const first = shapeOf(universe);
    return () => displacementFrom(first, universe);
  }
  // Walls do not fly along, and a shape leaves them out.
  const [first, { population, bounds }] = [universe.encodeCells(), universe];
  // A trail grows without end, so it is read only when the live cells may be back.
  const mayBeBack = (): boolean =>
    universe.population === population &&
    universe.bounds?.x === bounds?.x &&
    universe.bounds?.y === bounds?.y;
  return () => (mayBeBack() && equalBytes(first, universe.encodeCells()) ? { x: 0, y: 0 } : null);
}

export function isMoving({ displacement }: Pick<Orbit, 'displacement'>): boolean {
  return displacement.x !== 0 || displacement.y !== 0;
}

export function envelopeOf({ box }: Part, { envelope }: Orbit): Box {
  return { ...envelope, x: box.x + envelope.x, y: box.y + envelope.y };
}
