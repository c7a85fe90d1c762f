import type { Universe } from '../algorithms/chunks/universe.ts';
import type { Verdict } from '../cells/summary.ts';
import type { Moment } from '../moment.ts';
import { blankEpoch, Epoch, type EpochRecord, type VerdictOptions } from './epoch.ts';

/** The logs of earlier epochs are kept for rewinds, up to this many hashes and this many logs. */
const MOST_SHELVED_HASHES = 2 ** 20;
const MOST_SHELVED_LOGS = 64;

export interface EpochsRecord {
  /** The generation from which hashes have been taken without a break. */
  watchedFrom: number;
  epochs: EpochRecord[];
}

/** What a timeline knows about its endings: every verdict reached, and the hashes of recent epochs. */
export class Epochs {
  private readonly bySequence = new Map<number, Epoch>();
  /** Earlier epochs that have no verdict, oldest first. */
  private shelved: Epoch[] = [];
  private watchedFrom: number;

  constructor(
    { watchedFrom, epochs }: EpochsRecord,
    private readonly options: VerdictOptions,
  ) {
    this.watchedFrom = watchedFrom;
    for (const record of epochs) {
      const epoch = new Epoch(record, options);
      this.bySequence.set(epoch.sequence, epoch);
      if (!epoch.verdict) this.shelved.push(epoch);
    }
  }

  verdictAt({ generation, sequence }: Moment): Verdict | null {
    return this.bySequence.get(sequence)?.verdictAt(generation) ?? null;
  }

  /** The epoch in which a universe stands, which began at `start`. */
  open(universe: Universe, start: Moment): Epoch {
    const { generation } = universe;
    this.watchedFrom = Math.min(this.watchedFrom, generation);
    let epoch = this.bySequence.get(start.sequence);
    this.shelved = this.shelved.filter((other) => other !== epoch);
    if (!epoch || (!epoch.verdict && (epoch.log.start > generation || epoch.start < start.generation))) {
      const watched = Math.max(start.generation, this.watchedFrom);
      const logStart = generation - watched < this.options.promptGenerations ? watched : generation;
      epoch = new Epoch(blankEpoch(start.sequence, start.generation, logStart), this.options);
      this.bySequence.set(start.sequence, epoch);
    }
    if (epoch.log.end === generation) epoch.observe(Float64Array.of(universe.hash), generation);
    if (universe.hash === 0 && universe.population === 0) epoch.observeEmpty(generation, false);
    return epoch;
  }

  /** The present leaves an epoch that has lasted until `end`. */
  close(epoch: Epoch, end: number): void {
    epoch.shelve();
    if (end === epoch.start) this.bySequence.delete(epoch.sequence);
    else if (!epoch.verdict) this.shelved.push(epoch);
    let hashes = this.shelved.reduce((total, { log }) => total + log.length, 0);
    while (hashes > MOST_SHELVED_HASHES || this.shelved.length > MOST_SHELVED_LOGS) {
      const [oldest] = this.shelved.splice(0, 1);
      hashes -= oldest.log.length;
      this.bySequence.delete(oldest.sequence);
    }
  }

  /** Forgets the epochs that follow the edits from `first` to `last`. */
  drop(first: number, last: number): void {
    for (let sequence = first; sequence <= last; sequence++) this.bySequence.delete(sequence);
    this.shelved = this.shelved.filter(({ sequence }) => this.bySequence.has(sequence));
  }

  record(): EpochsRecord {
    return {
      watchedFrom: this.watchedFrom,
      epochs: [...this.bySequence.values()].map((epoch) => epoch.record()),
    };
  }

  /** For a timeline that branches off. It computes the hashes of earlier epochs again if it needs them. */
  recordUpTo({ generation, sequence }: Moment): EpochsRecord {
    const epochs = [...this.bySequence.values()]
      .filter((epoch) => epoch.sequence === sequence || (epoch.sequence < sequence && epoch.verdict))
      .map((epoch) => ({ ...epoch.record(generation), anchors: [], suspicions: [] }));
    return { watchedFrom: this.watchedFrom, epochs };
  }
}
