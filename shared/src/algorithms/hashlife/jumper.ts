import type { Computation } from '../computation.ts';
import { type Stepped, step } from './step.ts';
import type { TreeUniverse } from './universe.ts';

const FIRST_EXPONENT = 8;
/** Once steps are this long, the way's odd generations come next: at its end, the universe may be far larger. */
const LONG_EXPONENT = 14;
/** A long way is taken in about 2^this steps, so that it shows progress. That costs only a few large nodes more. */
const PROGRESS_EXPONENT = 5;
/** After a step of less work than this, some tens of milliseconds, the next may be twice as long in any case. */
const QUICK_WORK = 2 ** 20;
/** What cutting a torus open and closing it again takes, beyond the nodes that it makes. */
const STEP_WORK = 4096;

export interface Jump extends Stepped {
  generations: number;
}

/** Chooses the steps toward a generation, each a power of two, and notices when a root comes again. */
export class Jumper {
  /** Some period of the universe, or 0 while none is known. */
  period = 0;
  private mostExponent = FIRST_EXPONENT;
  private way = { target: -1, length: 0 };
  private underWay: {
    computation: Computation<Stepped | null>;
    from: number;
    exponent: number;
    work: number;
  } | null = null;
  /** The root that later ones are compared with. It moves up ever more rarely (Brent's method). */
  private readonly anchor = [0];
  private anchorGeneration = -1;
  private steps = 0;

  constructor(private readonly universe: TreeUniverse) {}

  /** The generations of the jump that is under way, if any. */
  get jumping(): number {
    return this.underWay ? 2 ** this.underWay.exponent : 0;
  }

  /** Works for about a millisecond. The caller must make the jump, if one is returned. */
  work(target: number, maxChunks: number): Jump | null {
    const { universe } = this;
    const { forest, generation } = universe;
    if (target !== this.way.target) this.way = { target, length: target - generation };
    if (
      this.underWay &&
      (this.underWay.from !== generation || generation + 2 ** this.underWay.exponent > target)
    )
      this.drop();
    this.underWay ??= this.start(target - generation, maxChunks);
    const { underWay } = this;
    const { exponent, computation } = underWay;
    const { work } = forest;
    this.underWay = null;
    const { done, value: stepped } = computation.next();
    underWay.work += forest.work - work;
    if (!done) {
      this.underWay = underWay;
      return null;
    }
    if (!stepped || !this.fits(stepped, exponent, maxChunks)) {
      this.mostExponent = Math.max(0, exponent - 1);
      return null;
    }
    const isShort = exponent < Math.log2(this.way.length) - PROGRESS_EXPONENT;
    // Doubling only then leaves no small steps for the end, and meets the same squares more often.
    const isEven = (target - generation - 2 ** exponent) % 2 ** (exponent + 1) < 2 ** exponent;
    if (exponent === this.mostExponent && isEven && (isShort || underWay.work < QUICK_WORK))
      this.mostExponent++;
    this.watch(stepped.root, generation + 2 ** exponent);
    return { ...stepped, generations: 2 ** exponent };
  }

  /** For when the cells change. Steps start small again if one was cut off, or drawing could hold a room up for good. */
  forget(): void {
    if (this.underWay) this.mostExponent = Math.min(this.underWay.exponent >> 1, FIRST_EXPONENT);
    this.drop();
    this.universe.forest.release(this.anchor);
    [this.period, this.anchorGeneration, this.steps] = [0, -1, 0];
  }

  private start(remaining: number, maxChunks: number): NonNullable<Jumper['underWay']> {
    const { universe } = this;
    const { forest, generation, level } = universe;
    const phase = generation % forest.circuit.phases;
    // Results start from an even generation. Near the caller's limit, no generation may go unseen.
    const isSingle = phase > 0 || (Number.isFinite(maxChunks) && universe.chunkCount > maxChunks / 2);
    let exponent = isSingle ? 0 : Math.min(this.mostExponent, level - 2);
    this.mostExponent = Math.min(this.mostExponent, level - 2);
    while (2 ** exponent > remaining) exponent--;
    const odd = (remaining % 2 ** FIRST_EXPONENT) - (remaining % forest.circuit.phases);
    if (exponent >= LONG_EXPONENT && odd > 0) exponent = Math.floor(Math.log2(odd));
    forest.work += STEP_WORK;
    return { computation: step(universe, exponent, phase), from: generation, exponent, work: 0 };
  }

  private drop(): void {
    this.underWay?.computation.return(null);
    this.underWay = null;
  }

  /** Throws if even one generation passes a limit. Counting takes time, so only a large areal is counted. */
  private fits({ root, areal }: Stepped, exponent: number, maxChunks: number): boolean {
    const { universe } = this;
    const { forest, level } = universe;
    const area = areal ? areal.width * areal.height : 0;
    if (!Number.isFinite(maxChunks) && area <= Number.MAX_SAFE_INTEGER) return true;
    if (exponent === 0) universe.checkLimits(root, maxChunks);
    const isPopulous = forest.calls.cellsOf(root, level, 0) > Number.MAX_SAFE_INTEGER;
    return exponent === 0 || (!isPopulous && forest.calls.chunksOf(root, level) <= maxChunks / 2);
  }

  private watch(root: number, generation: number): void {
    const { forest } = this.universe;
    const distance = generation - this.anchorGeneration;
    if (this.period > 0) return;
    if (this.anchorGeneration >= 0 && root === this.anchor[0] && distance % forest.circuit.phases === 0)
      this.period = distance;
    this.steps++;
    if ((this.steps & (this.steps - 1)) !== 0) return;
    [this.anchor[0], this.anchorGeneration] = [root, generation];
    forest.hold(this.anchor);
  }
}
