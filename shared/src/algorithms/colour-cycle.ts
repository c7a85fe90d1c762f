import { equalBytes } from '../binary/equal-bytes.ts';
import type { Algorithm } from './algorithm.ts';

/** Comparing costs about as much as some generations, so it is done no more often than this. */
const LEAST_STRIDE = 64;

/**
 * Finds a period of the colours of a universe whose cells already repeat. It is a multiple of theirs, and may
 * set in later. The universe is compared with an earlier self that moves up ever more rarely (Brent's method).
 */
export class ColourCycle {
  /** The generation at which to `look` next. */
  nextStop: number = Number.POSITIVE_INFINITY;
  private readonly stride: number;
  private anchor: { generation: number; cells: Uint8Array } | null = null;
  private span = 0;
  private period = 0;

  constructor(
    private readonly universe: Algorithm,
    cellPeriod: number,
  ) {
    const { scores, population, generation } = universe;
    this.stride = cellPeriod * Math.ceil(LEAST_STRIDE / cellPeriod);
    if (scores.every((score) => score === 0 || score === population)) this.period = cellPeriod;
    else this.nextStop = generation;
  }

  /** Returns the period once it is proven, and until then 0. */
  look(): number {
    const { generation } = this.universe;
    if (generation < this.nextStop) return this.period;
    const { anchor } = this;
    const cells = this.universe.encodeCells(true);
    if (anchor && equalBytes(anchor.cells, cells)) this.period = generation - anchor.generation;
    else if (!anchor || generation - anchor.generation >= this.span) {
      this.anchor = { generation, cells };
      this.span = 2 * this.span || this.stride;
    }
    this.nextStop = this.period > 0 ? Number.POSITIVE_INFINITY : generation + this.stride;
    if (this.period > 0) this.anchor = null;
    return this.period;
  }
}
