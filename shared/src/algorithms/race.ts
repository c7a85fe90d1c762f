// When is HashLife worth trying, and when is it worth keeping? Both algorithms count their work in one unit.

/**
 * HashLife starts slowly on everything, so its first generations do not tell whether it will win. It may lose a share
 * of what chunks would take for the whole step. A run may end in a cycle at any time, so that is also limited to a
 * multiple of what they have taken so far, and a credit of some generations. A soup is chaos while it burns, and what
 * repeats itself nearly always wins.
 */
const STAKES = {
  soup: { share: 0.03, multiple: 0.05, credit: 64 },
  plain: { share: 0.33, multiple: 8, credit: 4096 },
  repetitive: { share: 1, multiple: 8, credit: 4096 },
};
/** Built patterns have a few dozen cells in a chunk. */
const SOUP_CELLS_PER_CHUNK = 128;
/** A soup has burnt out when a smaller share of its chunks is computed. */
const SOUP_ACTIVITY = 0.035;
/** A chunk that is like no other takes about 160. */
const REPETITIVE_BYTES_PER_CHUNK = 64;
/** Making the tree shows whether the cells repeat, which is worth this much more at first. */
const FIRST_LOOK = 1.5;
/** What it takes to start HashLife, and to move one chunk from one algorithm to the other. */
const START_WORK = 3 * 2 ** 17;
const MOVE_WORK = 40;
/** More chunks do not fit in the processor's caches, and take longer than their count says. */
const CACHED_CHUNKS = 2 ** 11;
const MOST_UNCACHED_FACTOR = 2.5;
/** Up to so many chunks show their pace before a trial, which costs little beside that. */
const FEW_CHUNKS = 2 ** 12;
const LEAST_SEEN_WORK = 2 ** 15;
/** What has grown is expected to go on growing, by up to this factor. */
const MOST_GROWTH = 4;
/** Shorter steps save less than the search for a verdict costs after each. */
const LEAST_GENERATIONS = 32;
/** After about a second, HashLife's generations are shown even if it is behind. */
const MOST_UNSEEN_WORK = 2 ** 25;
/** A tree is surveyed again after this much work, and a share of all that it has done: a larger one while it wins. */
const SURVEY_WORK = 2 ** 18;

/** A moment of HashLife's run. */
export interface Mark {
  generation: number;
  work: number;
}

/** How many chunks a universe has, and how many of them a generation would compute. */
export interface Survey {
  chunks: number;
  restless: number;
}

interface TreeRun {
  start: Mark;
  latest: Mark;
  isRepetitive: boolean;
  /** Since it was last ahead: what chunks would have taken, and how far it has fallen behind them. */
  saved: number;
  regret: number;
  /** The work that it had done at its last survey, or -1. */
  surveyedAt: number;
  /** The restless chunks that surveys do not see. */
  missed: number;
}

export class Race {
  private seen: Survey = { chunks: 0, restless: 0 };
  /** Since the cells were last edited. */
  private outset = { chunks: 0, isSoup: false };
  private age = 0;
  /** The step under way, and the age at which it was asked for. */
  private step = { target: -1, age: 0 };
  private chunkWork = 0;
  private lost = 0;
  private lastLoss = 0;
  private tree = startOfRun({ generation: 0, work: 0 }, false);

  /** For chunks that are new or edited. */
  estimate(chunks: number, population: number): void {
    const activity = this.seen.chunks > 0 ? this.activity : 1;
    this.outset = { chunks, isSoup: population > SOUP_CELLS_PER_CHUNK * chunks };
    this.age = this.step.age = 0;
    this.seen = { chunks, restless: chunks * activity };
  }

  chunksRan(work: number, generations: number, chunks: number): void {
    this.see({ chunks, restless: work / generations });
    this.age += generations;
    this.chunkWork += work * this.cacheFactor;
  }

  isWorthTrying(remaining: number, target: number): boolean {
    if (target !== this.step.target) this.step = { target, age: this.age };
    if (remaining < LEAST_GENERATIONS) return false;
    // Whoever has taken many steps will probably take as many again.
    const toGain = this.toCome(remaining) + this.pace * this.step.age;
    if (toGain < 2 * this.moveWork) return false;
    if (this.seen.chunks <= FEW_CHUNKS && this.chunkWork < LEAST_SEEN_WORK) return false;
    const allowance = this.allowance(remaining) * (this.lost === 0 ? FIRST_LOOK : 1);
    return allowance >= Math.max(2 * this.lastLoss, this.moveWork);
  }

  /** `bytes` is what the cells took as a tree, if they have just been made one. */
  treeStarts(now: Mark, bytes: number = Number.POSITIVE_INFINITY): void {
    this.tree = startOfRun(now, bytes < REPETITIVE_BYTES_PER_CHUNK * this.seen.chunks && this.lost === 0);
  }

  /** Generations that nobody computed count for neither algorithm. */
  skipped(generations: number): void {
    const { tree } = this;
    const later = (mark: Mark): Mark => ({ ...mark, generation: mark.generation + generations });
    [tree.start, tree.latest] = [later(tree.start), later(tree.latest)];
  }

  /** `survey` is asked now and then. */
  treeRan(now: Mark, survey: () => Survey): void {
    const { tree, pace } = this;
    const generations = now.generation - tree.latest.generation;
    const spent = now.work - tree.start.work;
    const due = (tree.regret > 0 && tree.saved > 0 ? 1.125 : 3) * tree.surveyedAt + SURVEY_WORK;
    const isStale = tree.surveyedAt < 0 || (generations > 0 && spent > due);
    if (isStale) this.seeTree(survey());
    const saved = (generations * (this.pace + (tree.surveyedAt < 0 ? this.pace : pace))) / 2;
    if (isStale) tree.surveyedAt = spent;
    tree.regret = Math.max(0, tree.regret + now.work - tree.latest.work - saved);
    tree.saved = tree.regret > 0 ? tree.saved + saved : 0;
    tree.latest = now;
  }

  /** Whether HashLife has done better than chunks would have, since it last did or since it started. */
  get isAhead(): boolean {
    return this.tree.regret === 0;
  }

  /** Whether its generations should be shown though it is behind: they took long, or chunks would take long to redo them. */
  get isOverdue(): boolean {
    return this.treeWork > MOST_UNSEEN_WORK || this.tree.saved > 2 * this.moveWork;
  }

  /** What it has learnt is lost with it, so a tree that has served long is given up later. */
  hasLost(remaining: number, jumping: number, isShown: boolean): boolean {
    // The jump under way will make up for some of it, but a tree gets no more credit than twice its way so far.
    const { start, latest } = this.tree;
    const regret =
      this.tree.regret - this.pace * Math.min(jumping, 2 * (latest.generation - start.generation));
    const allowance = this.allowance(remaining);
    if (!isShown) return regret > allowance;
    return regret > Math.max(allowance, this.moveWork) + (this.treeWork - this.tree.regret) / 4;
  }

  /** Generations that were never shown are lost too. */
  treeEnds(isShown: boolean): void {
    this.lastLoss = this.moveWork + Math.max(this.lastLoss, isShown ? this.tree.regret : this.treeWork);
    this.lost += this.lastLoss;
    this.tree = startOfRun(this.tree.latest, false);
  }

  /** A survey looks at samples, so what chunks computed and the first survey missed is taken to go on. */
  private seeTree({ chunks, restless }: Survey): void {
    const { tree } = this;
    if (tree.surveyedAt < 0 && this.chunkWork > 0) tree.missed = Math.max(0, this.seen.restless - restless);
    this.see({ chunks, restless: restless + tree.missed });
  }

  private see(survey: Survey): void {
    this.seen = survey;
    this.outset.isSoup &&= this.activity > SOUP_ACTIVITY;
  }

  private get activity(): number {
    return Math.min(1, this.seen.restless / (this.seen.chunks + 1));
  }

  /** What chunks take for a generation. */
  private get pace(): number {
    return Math.max(1, this.seen.restless) * this.cacheFactor;
  }

  private get cacheFactor(): number {
    return Math.min(MOST_UNCACHED_FACTOR, 1 + Math.log2(Math.max(1, this.seen.restless / CACHED_CHUNKS)) / 3);
  }

  private get moveWork(): number {
    return START_WORK + MOVE_WORK * this.seen.chunks;
  }

  private get treeWork(): number {
    return this.tree.latest.work - this.tree.start.work;
  }

  /** What chunks would take for the rest of the step. */
  private toCome(remaining: number): number {
    const { tree, outset } = this;
    const age = 1 + this.age + tree.latest.generation - tree.start.generation;
    const hasGrown = this.seen.chunks > 4 * outset.chunks && outset.chunks > 0 && !outset.isSoup;
    return this.pace * remaining * (hasGrown ? Math.min(MOST_GROWTH, Math.sqrt(1 + remaining / age)) : 1);
  }

  private allowance(remaining: number): number {
    const { tree, outset } = this;
    const { share, multiple, credit } =
      STAKES[tree.isRepetitive ? 'repetitive' : outset.isSoup ? 'soup' : 'plain'];
    const soFar = this.chunkWork + tree.saved;
    return (
      Math.min(share * (soFar + this.toCome(remaining)), multiple * soFar + credit * this.pace) - this.lost
    );
  }
}

function startOfRun(start: Mark, isRepetitive: boolean): TreeRun {
  return { start, latest: start, isRepetitive, saved: 0, regret: 0, surveyedAt: -1, missed: 0 };
}
