import type { Algorithm, Watcher } from '../algorithms/algorithm.ts';
import type { Computation } from '../algorithms/computation.ts';
import { equalBytes } from '../binary/equal-bytes.ts';
import { ProbeSchedule, probePeriod } from './period-probe.ts';

/**
 * Finds some period of a universe while it runs, in constant memory (Brent's method). A replay needs it
 * where the first run skipped a cycle whose verdict has since been lost.
 */
export class CycleHunt implements Watcher {
  private readonly start: number;
  private anchor: { generation: number; hash: number };
  private trial: { cells: Uint8Array; period: number; until: number } | null = null;
  private proven = 0;
  private provenFrom = 0;
  private readonly schedule = new ProbeSchedule();

  constructor(private readonly universe: Algorithm) {
    this.start = universe.generation;
    this.anchor = { generation: this.start, hash: universe.hash };
  }

  period(): number {
    return this.universe.generation < this.provenFrom ? 0 : this.proven;
  }

  /** Jumps leave no hashes, so after many it looks ahead. */
  *probeIfDue(): Computation {
    if (this.proven > 0 || !this.schedule.isDue) return;
    const { generation } = this.universe;
    const request = { age: generation - this.start, lead: 0, mayBeBrief: true, isOnTheWay: true };
    const { at, period } = yield* probePeriod(this.universe, request);
    [this.proven, this.provenFrom] = [period, generation + at];
    this.schedule.probed();
  }

  nextStop(): number {
    return this.trial?.until ?? Number.POSITIVE_INFINITY;
  }

  saw(hashes: Float64Array): void {
    const { universe, anchor, trial } = this;
    const { generation } = universe;
    if (Number.isNaN(hashes[0])) this.schedule.jumped();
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
