import { deadlineIn } from '../algorithms/computation.ts';
import type { Summary } from '../cells/summary.ts';
import type { Replay } from '../engine/timeline.ts';
import type { JournalEntry, Moment } from '../moment.ts';
import type { PopulationGraph } from '../protocol/model.ts';
import { credited, idOf } from './credit.ts';
import { GraphedTimeline } from './graphed-timeline.ts';
import { futureAfter } from './population-log.ts';

/** An edit that is in no journal. Its id says where it belongs. */
export interface LooseEdit {
  id: number;
  generation: number;
  edit: Uint8Array;
}

/** What a rewind leaves. The edits made after the generation `from` are the journal's tail, and have not landed. */
export interface Future {
  from: number;
  /** The generation that had been reached. */
  end: number;
}

/** Back to a moment, and forward again with the same edits or others. Every move but a plain step is one. */
export interface Travel {
  /** The last moment that stays as it is. */
  from: Moment;
  /** Where it arrives. */
  generation: number;
  leaveOut: number[];
  putIn: LooseEdit[];
  /** Whether the present future is kept on arrival. */
  keepsFuture: boolean;
  /** The future on arrival. */
  future: Future | null;
}

export interface Arrival {
  /** If the travel revises the journal: all that now follows `from`, with the tail. */
  journal: JournalEntry[];
  leftOut: LooseEdit[];
  summary: Summary;
  graph: PopulationGraph;
}

/** The last generation whose edits are part of the present's past. */
export function lastLanding(future: Future | null | undefined): number {
  return future?.from ?? Number.POSITIVE_INFINITY;
}

export function revises({ leaveOut, putIn }: Travel): boolean {
  return leaveOut.length + putIn.length > 0;
}

/** A travel under way. It works in a timeline of its own, so it changes nothing until that is adopted. */
export class Journey {
  readonly replay: Replay;
  private branch: GraphedTimeline | null = null;
  private revised: Pick<Arrival, 'journal' | 'leftOut'> = { journal: [], leftOut: [] };

  constructor(
    private readonly original: GraphedTimeline,
    readonly travel: Travel,
  ) {
    this.replay = original.timeline.seek(travel.from.generation, travel.from.sequence);
  }

  /** From 0 to 1. */
  get progress(): number {
    if (this.endsWithReplay) return this.replay.progress;
    const { from, generation } = this.travel;
    const reached = this.branch?.timeline ?? from;
    const done = reached.generation - from.generation + reached.sequence - from.sequence;
    return done / (done + generation - reached.generation + (this.branch?.tail.length ?? 0) + 1);
  }

  /** True when it has arrived. */
  advance(budgetMs: number, maxChunks: number): boolean {
    const deadline = deadlineIn(budgetMs);
    if (!this.branch && !this.replay.advance(budgetMs)) return false;
    if (this.endsWithReplay) return true;
    this.branch ??= this.startBranch();
    const limit = Math.max(maxChunks, this.branch.timeline.universe.chunkCount);
    return this.branch.catchUp(this.travel.generation, lastLanding(this.travel.future), deadline, limit);
  }

  result(): Arrival {
    const branch = this.arrived();
    return { ...this.revised, summary: branch.summary(), graph: branch.graph() };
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

  /** A look at the past is such a journey, and never needs a timeline. */
  private get endsWithReplay(): boolean {
    return this.travel.from.generation === this.travel.generation && !revises(this.travel);
  }

  /** The timeline at the destination. A journey that was restarted in another worker is first run to its end. */
  private arrived(): GraphedTimeline {
    this.advance(Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY);
    this.branch ??= this.startBranch();
    return this.branch;
  }

  private startBranch(): GraphedTimeline {
    const { original, travel } = this;
    const { from, generation, keepsFuture, future } = travel;
    const later = [...original.timeline.entriesAfter(from.sequence), ...(keepsFuture ? original.tail : [])];
    if (revises(travel)) this.revised = this.revise(later);
    const graph = original.graph();
    const before = (at: number): boolean => at < from.generation;
    const timeline = original.timeline.branch(this.replay);
    const keepsEdit = timeline.entriesAfter(from.sequence - 1)[0]?.generation === from.generation;
    const graphSoFar = {
      scores: graph.scores,
      points: graph.points.filter(([at]) => before(at)),
      edits: [...graph.edits.filter(before), ...(keepsEdit ? [from.generation] : [])],
      future: future
        ? futureAfter(generation, keepsFuture ? graph : { ...graph, future: undefined })
        : undefined,
    };
    return new GraphedTimeline(timeline, graphSoFar, revises(travel) ? this.revised.journal : later);
  }

  private revise(entries: JournalEntry[]): Journey['revised'] {
    const { from, putIn } = this.travel;
    const leaveOut = new Set(this.travel.leaveOut);
    const edits = entries.map((entry) => ({
      id: idOf(entry),
      generation: entry.generation,
      // A copy, as a view would drag its whole batch along to another thread.
      edit: new Uint8Array(credited(entry, this.original.timeline.universe.size)),
    }));
    const journal = [...edits.filter(({ id }) => !leaveOut.has(id)), ...putIn]
      .sort((a, b) => a.id - b.id)
      .map(({ generation, edit }, index) => ({ generation, edit, sequence: from.sequence + index + 1 }));
    return { journal, leftOut: edits.filter(({ id }) => leaveOut.has(id)) };
  }
}
