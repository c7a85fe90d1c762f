import type { Universe } from '../algorithms/chunks/universe.ts';
import { equalBytes } from '../binary/equal-bytes.ts';

/**
 * Finds some period of a universe while it runs, in constant memory (Brent's method). A replay needs it
 * where the first run skipped a cycle whose verdict has since been lost.
 */
export class CycleHunt {
  private readonly from: number;
  private anchor: { generation: number; hash: number };
  private trial: { cells: Uint8Array; period: number; until: number } | null = null;

  constructor(private readonly universe: Universe) {
    this.from = universe.generation;
    this.anchor = { generation: this.from, hash: universe.hash };
  }

  /** Runs a burst toward `target`. Returns a period once one is proven, and 0 until then. */
  burst(target: number): number {
    const { universe, anchor, trial } = this;
    const before = universe.generation;
    const match = universe.burst(Math.min(target, trial?.until ?? target)).indexOf(anchor.hash);
    const { generation } = universe;
    if (trial) {
      if (generation < trial.until) return 0;
      this.trial = null;
      if (equalBytes(trial.cells, universe.encodeCells())) return trial.period;
    } else if (match >= 0) {
      const period = before + 1 + match - anchor.generation;
      this.trial = { cells: universe.encodeCells(), period, until: generation + period };
    }
    if (generation - anchor.generation > anchor.generation - this.from) {
      this.anchor = { generation, hash: universe.hash };
    }
    return 0;
  }
}
