// When is HashLife worth trying, and when is it worth keeping? Both algorithms count their work in one unit.

/**
 * HashLife starts slowly on everything, so its first generations do not tell whether it will win. It may lose a share
 * of what chunks would take for the whole step. A run may end in a cycle at any time, so that is also limited to a
 * multiple of what they have taken so far, and a credit of some generations. A soup is chaos while it lasts, and what
 * repeats itself nearly always wins.
 */
const STAKES = {
  soup: { share: 0.03, multiple: 0.1, credit: 128 },
  plain: { share: 0.25, multiple: 2, credit: 4096 },
  repetitive: { share: 1, multiple: 2, credit: 4096 },
};
/** A soup has burnt out when a smaller share of its chunks is computed. */
const SOUP_ACTIVITY = 0.06;
/** Making the tree shows whether the cells repeat, which is worth this much more at first. */
const FIRST_LOOK = 1.5;
/** Built patterns have a few dozen cells in a chunk. */
const SOUP_CELLS_PER_CHUNK = 128;
/** A chunk that is like no other takes about 160. */
const REPETITIVE_BYTES_PER_CHUNK = 64;
/** What it takes to start HashLife, and to move one chunk from one algorithm to the other. */
const START_WORK = 3 * 2 ** 16;
const MOVE_WORK = 40;
/** Chunks that do not fit in the processor's caches take longer than their count says. */
const CACHED_CHUNKS = 2 ** 15;
const UNCACHED_FACTOR = 2;
/** Shorter steps save less than the search for a verdict costs after each. */
const LEAST_GENERATIONS = 32;
/** After about a second, HashLife's generations are shown even if it is behind. */
const MOST_UNSEEN_WORK = 2 ** 25;

/** A moment of HashLife's run. */
export interface Mark {
  generation: number;
  work: number;
}

export class Race {
  /** What chunks take for a generation, as last seen or estimated. */
  private pace = 0;
  /** The share of the chunks that are computed in a generation. */
  private activity = 1;
  private chunks = 0;
  private chunkWork = 0;
  private isRepetitive = false;
  private wasSoup = false;
  private lost = 0;
  private lastLoss = 0;
  /** Where HashLife was last ahead, or started. */
  private mark: Mark = { generation: 0, work: 0 };
  private treeWork = 0;

  /** For a universe that is new, or has changed by other means than chunks computing it. */
  estimate(chunks: number, population: number): void {
    this.wasSoup = population > SOUP_CELLS_PER_CHUNK * chunks;
    this.chunks = chunks;
    this.pace = (1 + chunks * this.activity) * this.cacheFactor;
  }

  chunksRan(work: number, generations: number, chunks: number): void {
    this.chunks = chunks;
    this.activity = Math.min(1, work / generations / (chunks + 1));
    this.pace = (work / generations) * this.cacheFactor;
    this.chunkWork += work * this.cacheFactor;
    this.wasSoup &&= this.activity > SOUP_ACTIVITY;
  }

  isWorthTrying(remaining: number): boolean {
    const allowance = this.allowance(remaining, 0) * (this.lost === 0 ? FIRST_LOOK : 1);
    return remaining >= LEAST_GENERATIONS && allowance >= Math.max(2 * this.lastLoss, this.moveWork);
  }

  /** `bytes` is what the cells took as a tree, if they have just been made one. */
  treeStarts(now: Mark, bytes: number = Number.POSITIVE_INFINITY): void {
    this.isRepetitive = bytes < REPETITIVE_BYTES_PER_CHUNK * this.chunks && this.lost === 0;
    this.mark = now;
    this.treeWork = 0;
  }

  /** Whether HashLife has done better than chunks would have, since it last did or since it started. */
  isAhead(now: Mark): boolean {
    if (this.regret(now) > 0) return false;
    this.treeWork += now.work - this.mark.work;
    this.mark = now;
    return true;
  }

  isOverdue({ work }: Mark): boolean {
    return work - this.mark.work > MOST_UNSEEN_WORK;
  }

  /** What it has learnt is lost with it, so a tree that has served long is given up later. */
  hasLost(now: Mark, remaining: number, isShown: boolean): boolean {
    const allowance = this.allowance(remaining, now.generation - this.mark.generation);
    return this.regret(now) > (isShown ? Math.max(allowance, this.moveWork) + this.treeWork / 4 : allowance);
  }

  /** Generations that were never shown are lost too. `now` is null if it could not start. */
  treeEnds(now: Mark | null, isShown: boolean): void {
    const spent = now && (isShown ? this.regret(now) : now.work - this.mark.work);
    this.lastLoss = this.moveWork + (spent ?? 2 * this.lastLoss);
    this.lost += this.lastLoss;
    this.isRepetitive = false;
  }

  private get cacheFactor(): number {
    return this.chunks > CACHED_CHUNKS ? UNCACHED_FACTOR : 1;
  }

  private get moveWork(): number {
    return START_WORK + MOVE_WORK * this.chunks;
  }

  private regret({ generation, work }: Mark): number {
    return work - this.mark.work - (generation - this.mark.generation) * this.pace;
  }

  /** `jumped` generations count as if chunks had computed them. */
  private allowance(remaining: number, jumped: number): number {
    const { chunkWork, pace } = this;
    const { share, multiple, credit } =
      STAKES[this.isRepetitive ? 'repetitive' : this.wasSoup ? 'soup' : 'plain'];
    const soFar = multiple * (chunkWork + jumped * pace) + credit * pace;
    return Math.min(share * (chunkWork + pace * remaining), soFar) - this.lost;
  }
}
