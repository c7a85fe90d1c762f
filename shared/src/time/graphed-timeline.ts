import { decodeEdit, type Edit } from '../cells/edit.ts';
import type { Summary } from '../cells/summary.ts';
import type { Timeline } from '../engine/timeline.ts';
import type { PopulationGraph } from '../protocol/model.ts';
import { PopulationLog } from './population-log.ts';
import { ScoreLog } from './score-log.ts';

/** Past this, counting the population costs more than a generation, so the graph gets one point a slice. */
const CHEAPLY_COUNTED_CHUNKS = 32_768;

/** How often a slice looks whether it should end early. */
export const LOOK_UP_MS = 2;

/** A timeline whose population and scores are sampled as it goes. */
export class GraphedTimeline {
  readonly populations: PopulationLog;
  private readonly scores: ScoreLog;

  constructor(
    readonly timeline: Timeline,
    graph: PopulationGraph,
  ) {
    this.populations = new PopulationLog(graph);
    this.scores = new ScoreLog(graph.scores);
    this.sample();
  }

  /** Does at least one stride, and goes on until the deadline or until it may not. */
  advanceTo(target: number, deadline: number, mayGoOn = (): boolean => performance.now() < deadline): void {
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
      );
      if (!isLarge) this.sample();
    } while ((timeline.generation < target || !timeline.isSettled) && mayGoOn());
    this.sample();
  }

  /** `entry` is the edit as the journal holds it. */
  edit(entry: Uint8Array, edit: Edit = decodeEdit(entry)): void {
    this.populations.edited(this.timeline.edit(edit, entry).generation);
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
    return { rule, size: [...size], wrap, generation, population, bounds, verdict };
  }

  private sample(): void {
    const { generation, start, universe } = this.timeline;
    this.populations.sample(generation, universe.population);
    this.scores.sample(start, generation, universe);
  }
}
