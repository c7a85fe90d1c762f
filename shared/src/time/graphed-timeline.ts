import { hasTime } from '../algorithms/computation.ts';
import { decodeEdit, type Edit } from '../cells/edit.ts';
import type { Summary } from '../cells/summary.ts';
import type { Timeline } from '../engine/timeline.ts';
import type { JournalEntry } from '../moment.ts';
import type { PopulationGraph } from '../protocol/model.ts';
import { ruleTitle } from '../rule/rule-facts.ts';
import { PopulationLog } from './population-log.ts';
import { ScoreLog } from './score-log.ts';

/** Past this, counting the population costs more than a generation, so the graph gets one point a slice. */
const CHEAPLY_COUNTED_CHUNKS = 32_768;

/** How often a slice checks whether it should end early. */
export const LOOK_UP_MS = 2;

/** A timeline whose population and scores are sampled as it goes, and the edits that lie ahead of it. */
export class GraphedTimeline {
  readonly populations: PopulationLog;
  private readonly scores: ScoreLog;

  /** `tail` is the rest of the journal: the edits that have not landed. */
  constructor(
    readonly timeline: Timeline,
    graph: PopulationGraph,
    public tail: JournalEntry[] = [],
  ) {
    this.populations = new PopulationLog(graph);
    this.scores = new ScoreLog(graph.scores);
    this.sample();
  }

  /** Does at least one stride, and goes on until the deadline or until it may not. */
  advanceTo(
    target: number,
    deadline: number,
    maxChunks: number,
    mayGoOn = (): boolean => performance.now() < deadline,
  ): void {
    const { timeline } = this;
    const generations = target - timeline.generation;
    this.scores.sample(timeline.start, timeline.generation, timeline.universe);
    do {
      const isLarge = timeline.universe.listedChunks > CHEAPLY_COUNTED_CHUNKS;
      const stride = isLarge ? generations : this.populations.stride(generations);
      timeline.advance(
        target - timeline.generation,
        Math.min(LOOK_UP_MS, Math.max(0, deadline - performance.now())),
        stride,
        maxChunks,
      );
      if (!isLarge) this.sample();
    } while ((timeline.generation < target || !timeline.isSettled) && mayGoOn());
    this.sample();
  }

  /** Goes forward and lands the tail's edits on the way, up to those made at `lastLanding`. True once it has arrived. */
  catchUp(generation: number, lastLanding: number, deadline: number, maxChunks: number): boolean {
    let landed = 0;
    try {
      do {
        const next = this.tail[landed]?.generation <= lastLanding ? this.tail[landed] : undefined;
        const target = next?.generation ?? generation;
        if (this.timeline.generation < target) this.advanceTo(target, deadline, maxChunks);
        else if (!next) return true;
        else {
          this.edit(next.edit, decodeEdit(next.edit), maxChunks);
          landed++;
        }
      } while (hasTime(deadline));
      return false;
    } finally {
      if (landed > 0) this.tail = this.tail.slice(landed);
    }
  }

  /** `entry` is the edit as the journal holds it. */
  edit(entry: Uint8Array, edit: Edit, maxChunks?: number): void {
    this.populations.edited(this.timeline.edit(edit, entry, maxChunks).generation);
    this.sample();
  }

  graph(): PopulationGraph {
    const { generation, universe } = this.timeline;
    const scores = this.scores.samples(generation, universe);
    return { ...this.populations.graph(generation, universe.population), ...(scores && { scores }) };
  }

  summary(): Summary {
    const { generation, verdict, universe } = this.timeline;
    const { rule, size, wrap, population, bounds } = universe;
    return { rule: ruleTitle(rule), size: [...size], wrap, generation, population, bounds, verdict };
  }

  private sample(): void {
    const { generation, start, universe } = this.timeline;
    this.populations.sample(generation, universe.population);
    this.scores.sample(start, generation, universe);
  }
}
