import { deadlineIn, hasTime } from '../algorithms/computation.ts';
import type { Summary } from '../cells/summary.ts';
import type { Replay } from '../engine/timeline.ts';
import type { JournalEntry, Moment } from '../moment.ts';
import type { PopulationGraph } from '../protocol/model.ts';
import { credited, idOf } from './credit.ts';
import { GraphedTimeline } from './graphed-timeline.ts';

/** An edit that is in no journal. Its id says where it belongs. */
export interface LooseEdit {
  id: number;
  generation: number;
  edit: Uint8Array;
}

export interface RewriteRequest {
  /** The last moment that stays as it is. */
  from: Moment;
  leaveOut: number[];
  putIn: LooseEdit[];
  /** Where the rewritten timeline ends. */
  generation: number;
  /** It leads along the future that a rewind left, so the rest of that stays in the graph. */
  keepsFuture?: boolean;
}

export interface Rewritten {
  /** What follows `from`. */
  journal: JournalEntry[];
  leftOut: LooseEdit[];
  summary: Summary;
  graph: PopulationGraph;
}

/** Computes what would have happened with other edits, in a timeline of its own. */
export class Rewrite {
  private readonly journal: JournalEntry[];
  private readonly leftOut: LooseEdit[];
  private readonly replay: Replay;
  private branch: GraphedTimeline | null = null;
  private applied = 0;

  constructor(
    private readonly original: GraphedTimeline,
    readonly request: RewriteRequest,
  ) {
    const { timeline } = original;
    const { from, putIn } = request;
    const leaveOut = new Set(request.leaveOut);
    const later = timeline.entriesAfter(from.sequence).map((entry) => ({
      id: idOf(entry),
      generation: entry.generation,
      // A copy, as a view would drag its whole batch along to another thread.
      edit: new Uint8Array(credited(entry, timeline.universe.size)),
    }));
    this.leftOut = later.filter(({ id }) => leaveOut.has(id));
    this.journal = [...later.filter(({ id }) => !leaveOut.has(id)), ...putIn]
      .sort((a, b) => a.id - b.id)
      .map(({ generation, edit }, index) => ({ generation, edit, sequence: from.sequence + index + 1 }));
    this.replay = timeline.seek(from.generation, from.sequence);
  }

  /** From 0 to 1. */
  get progress(): number {
    const { from, generation } = this.request;
    const done = (this.branch?.timeline.generation ?? from.generation) - from.generation + this.applied;
    return done / (generation - from.generation + this.journal.length + 1);
  }

  /** True when it has arrived. */
  advance(budgetMs: number, maxChunks: number): boolean {
    const deadline = deadlineIn(budgetMs);
    if (!this.branch && !this.replay.advance(budgetMs)) return false;
    this.branch ??= this.startBranch();
    const { branch } = this;
    const { timeline } = branch;
    timeline.maxChunks = Math.max(maxChunks, timeline.universe.chunkCount);
    do {
      const next = this.journal[this.applied];
      const target = next?.generation ?? this.request.generation;
      if (timeline.generation < target) branch.advanceTo(target, deadline);
      else if (!next) return true;
      else {
        branch.edit(next.edit);
        this.applied++;
      }
    } while (hasTime(deadline));
    return false;
  }

  result(): Rewritten {
    const { journal, leftOut } = this;
    const branch = this.arrived();
    return { journal, leftOut, summary: branch.summary(), graph: branch.graph() };
  }

  /** Hands the new timeline over. */
  release(): GraphedTimeline {
    const branch = this.arrived();
    this.branch = null;
    return branch;
  }

  dispose(): void {
    this.replay.dispose();
    this.branch?.timeline.dispose();
  }

  private startBranch(): GraphedTimeline {
    const { from, keepsFuture } = this.request;
    const { points, edits, scores, future } = this.original.graph();
    const before = (generation: number): boolean => generation < from.generation;
    const timeline = this.original.timeline.branch(this.replay);
    const keepsEdit = timeline.entriesAfter(from.sequence - 1)[0]?.generation === from.generation;
    return new GraphedTimeline(timeline, {
      scores,
      points: points.filter(([generation]) => before(generation)),
      edits: [...edits.filter(before), ...(keepsEdit ? [from.generation] : [])],
      future: keepsFuture ? future : undefined,
    });
  }

  /** One that has started again in another worker is brought to its end first. */
  private arrived(): GraphedTimeline {
    this.advance(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
    return this.branch as GraphedTimeline;
  }
}
