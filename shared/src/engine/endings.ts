import type { Algorithm } from '../algorithms/algorithm.ts';
import type { Verdict } from '../cells/summary.ts';
import type { Moment } from '../moment.ts';
import { blankSearch, type SearchRecord, type VerdictOptions, VerdictSearch } from './verdict-search.ts';

/** The logs of earlier stretches are kept for rewinds, up to this many hashes and this many logs. */
const MOST_SHELVED_HASHES = 2 ** 20;
const MOST_SHELVED_LOGS = 64;

export interface EndingsRecord {
  /** The generation from which hashes have been taken without a break. */
  watchedFrom: number;
  searches: SearchRecord[];
}

/** What a timeline knows about its endings: every verdict reached, and the hashes of recent stretches. */
export class Endings {
  private readonly bySequence = new Map<number, VerdictSearch>();
  /** Earlier stretches that have no verdict, oldest first. */
  private shelved: VerdictSearch[] = [];
  private watchedFrom: number;

  constructor(
    { watchedFrom, searches }: EndingsRecord,
    private readonly options: VerdictOptions,
  ) {
    this.watchedFrom = watchedFrom;
    for (const record of searches) {
      const search = new VerdictSearch(record, options);
      this.bySequence.set(search.sequence, search);
      if (!search.verdict) this.shelved.push(search);
    }
  }

  verdictAt({ generation, sequence }: Moment): Verdict | null {
    return this.bySequence.get(sequence)?.verdictAt(generation) ?? null;
  }

  /** The search of the stretch in which a universe stands, which began at `start`. */
  open(universe: Algorithm, start: Moment): VerdictSearch {
    const { generation } = universe;
    this.watchedFrom = Math.min(this.watchedFrom, generation);
    let search = this.bySequence.get(start.sequence);
    this.shelved = this.shelved.filter((other) => other !== search);
    if (!search || (!search.verdict && (search.log.start > generation || search.start < start.generation))) {
      const watched = Math.max(start.generation, this.watchedFrom);
      const logStart = generation - watched < this.options.promptGenerations ? watched : generation;
      search = new VerdictSearch(blankSearch(start.sequence, start.generation, logStart), this.options);
      this.bySequence.set(start.sequence, search);
    }
    if (search.log.end === generation) search.observe(Float64Array.of(universe.hash), generation);
    if (universe.isEmpty) search.observeEmpty(generation, false);
    return search;
  }

  /** The present leaves a stretch that has lasted until `end`. */
  close(search: VerdictSearch, end: number): void {
    search.shelve();
    if (end === search.start) this.bySequence.delete(search.sequence);
    else if (!search.verdict) this.shelved.push(search);
    let hashes = this.shelved.reduce((total, { log }) => total + log.length, 0);
    while (hashes > MOST_SHELVED_HASHES || this.shelved.length > MOST_SHELVED_LOGS) {
      const [oldest] = this.shelved.splice(0, 1);
      hashes -= oldest.log.length;
      this.bySequence.delete(oldest.sequence);
    }
  }

  /** Forgets the stretches that follow the edits from `first` to `last`. */
  drop(first: number, last: number): void {
    for (let sequence = first; sequence <= last; sequence++) this.bySequence.delete(sequence);
    this.shelved = this.shelved.filter(({ sequence }) => this.bySequence.has(sequence));
  }

  record(): EndingsRecord {
    return {
      watchedFrom: this.watchedFrom,
      searches: [...this.bySequence.values()].map((search) => search.record()),
    };
  }

  /** For a timeline that branches off. It computes the hashes of earlier stretches again if it needs them. */
  recordUpTo({ generation, sequence }: Moment): EndingsRecord {
    const searches = [...this.bySequence.values()]
      .filter((search) => search.sequence === sequence || (search.sequence < sequence && search.verdict))
      .map((search) => ({ ...search.record(generation), anchors: [], suspicions: [] }));
    return { watchedFrom: this.watchedFrom, searches };
  }
}
