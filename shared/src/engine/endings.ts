import type { Algorithm } from '../algorithms/algorithm.ts';
import type { Verdict } from '../cells/summary.ts';
import type { Moment } from '../moment.ts';
import {
  blankSearch,
  type SearchRecord,
  shownAt,
  type VerdictOptions,
  VerdictSearch,
} from './verdict-search.ts';

/** A stretch is the generations from one edit to the next. Earlier stretches' logs are kept up to these limits. */
const MOST_PAUSED_HASHES = 2 ** 20;
const MOST_PAUSED_LOGS = 64;
const VERDICT_BYTES = 100;
/** Hashes that were dropped are computed again only if that takes about this many chunks at most. */
const MOST_CATCH_UP_WORK = 1e8;

export interface EndingsRecord {
  /** The generation from which hashes have been taken without a break. */
  watchedFrom: number;
  /** Each verdict is listed under the sequence number of the edit that began its stretch. */
  verdicts: [sequence: number, verdict: Verdict][];
  searches: SearchRecord[];
}

/** What a timeline knows about its endings: every verdict reached, and the hashes of recent stretches. */
export class Endings {
  /** The verdicts of earlier stretches. There may be one for every edit, so nothing else is kept of those. */
  private readonly verdicts: Map<number, Verdict>;
  /** Earlier stretches that have no verdict, oldest first. */
  private paused: VerdictSearch[] = [];
  private opened: VerdictSearch | null = null;
  private watchedFrom: number;

  constructor(
    { watchedFrom, verdicts, searches }: EndingsRecord,
    private readonly options: VerdictOptions,
  ) {
    this.watchedFrom = watchedFrom;
    this.verdicts = new Map(verdicts);
    for (const record of searches) this.keep(new VerdictSearch(record, options));
  }

  /** The memory that all this takes, or soon will. */
  get bytes(): number {
    const logs = this.paused.reduce((total, { log }) => total + log.bytes, this.opened?.log.comingBytes ?? 0);
    return logs + this.verdicts.size * VERDICT_BYTES;
  }

  verdictAt({ generation, sequence }: Moment): Verdict | null {
    const { opened } = this;
    return shownAt(
      opened?.sequence === sequence ? opened.verdict : (this.verdicts.get(sequence) ?? null),
      generation,
    );
  }

  /** The search of the stretch in which a universe stands, which began at `start`. */
  open(universe: Algorithm, start: Moment): VerdictSearch {
    const { generation } = universe;
    this.watchedFrom = Math.min(this.watchedFrom, generation);
    const verdict = this.verdicts.get(start.sequence) ?? null;
    let search = this.paused.find(({ sequence }) => sequence === start.sequence);
    this.drop(start.sequence, start.sequence);
    if (verdict || !search || search.log.start > generation || search.start < start.generation) {
      const watched = Math.max(start.generation, this.watchedFrom);
      const logStart = generation - watched < this.options.promptGenerations ? watched : generation;
      const hasJumped = search?.unseen !== undefined;
      search = new VerdictSearch(
        { ...blankSearch(start.sequence, start.generation, logStart), verdict },
        this.options,
      );
      const behind = generation - logStart;
      if (hasJumped || (behind > 0 && behind * universe.chunkCount > MOST_CATCH_UP_WORK))
        search.jumpedTo(generation);
    }
    if (search.log.end === generation || Number.isNaN(universe.hash))
      search.observe(Float64Array.of(universe.hash), generation);
    if (universe.isEmpty) search.observeEmpty(generation, false);
    this.opened = search;
    return search;
  }

  /** The present leaves the open stretch, which has lasted until `end`. */
  close(end: number): void {
    const search = this.opened;
    this.opened = null;
    if (!search || end === search.start) return;
    search.pause();
    this.keep(search);
    let hashes = this.paused.reduce((total, { log }) => total + log.length, 0);
    while (hashes > MOST_PAUSED_HASHES || this.paused.length > MOST_PAUSED_LOGS) {
      hashes -= this.paused.splice(0, 1)[0].log.length;
    }
  }

  /** For when memory is short: every hash goes, and the search begins again here, as it does after a load. */
  forgetHashes({ generation, hash }: Algorithm): void {
    this.paused = [];
    this.watchedFrom = generation;
    this.opened?.restartAt(generation, hash);
  }

  /** Forgets the earlier stretches that follow the edits from `first` to `last`. */
  drop(first: number, last: number): void {
    for (let sequence = first; sequence <= last; sequence++) this.verdicts.delete(sequence);
    this.paused = this.paused.filter(({ sequence }) => sequence < first || sequence > last);
  }

  record(): EndingsRecord {
    const searches = this.searches.map((search) => search.record());
    return { watchedFrom: this.watchedFrom, verdicts: [...this.verdicts], searches };
  }

  /** For a timeline that branches off. It computes the hashes of earlier stretches again if it needs them. */
  recordUpTo({ generation, sequence }: Moment): EndingsRecord {
    const searches = this.searches
      .filter((search) => search.sequence === sequence)
      .map((search) => ({ ...search.record(generation), anchors: [], possibleRepeats: [] }));
    const verdicts = [...this.verdicts].filter(([after]) => after <= sequence);
    return { watchedFrom: this.watchedFrom, verdicts, searches };
  }

  private get searches(): VerdictSearch[] {
    return this.opened ? [...this.paused, this.opened] : this.paused;
  }

  private keep(search: VerdictSearch): void {
    if (search.verdict) this.verdicts.set(search.sequence, search.verdict);
    else this.paused.push(search);
  }
}
