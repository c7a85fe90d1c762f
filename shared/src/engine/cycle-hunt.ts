import type { Algorithm, Watcher } from '../algorithms/algorithm.ts';
import { equalBytes } from '../binary/equal-bytes.ts';

/**
 * Finds some period of a universe while it runs, in constant memory (Brent's method). A replay needs it
 * where the first run skipped a cycle whose verdict has since been lost.
 */
export class CycleHunt implements Watcher {
  private readonly start: number;
  private anchor: { generation: number; hash: number };
  private trial: { cells: Uint8Array; period: number; until: number } | null = null;
  private proven = 0;

  constructor(private readonly universe: Algorithm) {
    this.start = universe.generation;
    this.anchor = { generation: this.start, hash: universe.hash };
  }

  period(): number {
    return this.proven;
  }

  nextStop(): number {
    return this.trial?.until ?? Number.POSITIVE_INFINITY;
  }

  saw(hashes: Float64Array): void {
    const { universe, anchor, trial } = this;
    const { generation } = universe;
    if (this.proven > 0 || generation < (trial?.until ?? generation)) return;
    const match = hashes.indexOf(anchor.hash);
    this.trial = null;
    if (trial) {
      if (generation === trial.until && equalBytes(trial.cells, universe.encodeCells()))
        this.proven = trial.period;
    } else if (match >= 0) {
      const period = generation - hashes.length + 1 + match - anchor.generation;
      this.trial = { cells: universe.encodeCells(), period, until: generation + period };
    }
    if (generation - anchor.generation > anchor.generation - this.start) {
      this.anchor = { generation, hash: universe.hash };
    }
  }
}
