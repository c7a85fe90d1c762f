import { decodeEdit, type Edit } from '../cells/edit.ts';
import type { Summary } from '../cells/summary.ts';
import type { Timeline } from '../engine/timeline.ts';
import type { PopulationGraph } from '../protocol/model.ts';
import { PopulationLog } from './population-log.ts';

/** Past this, counting the population costs more than a generation, so the graph gets one point a slice. */
const CHEAPLY_COUNTED_CHUNKS = 32_768;

/** How often a slice looks whether it should end early. */
export const LOOK_UP_MS = 2;

/** A timeline whose population is sampled as it goes. */
export class GraphedTimeline {
  readonly populations: PopulationLog;

  constructor(
    readonly timeline: Timeline,
    graph: PopulationGraph,
  ) {
    this.populations = new PopulationLog(graph);
    this.sample();
  }

  /** Does at least one stride, and goes on until the deadline or until it may not. */
  advanceTo(target: number, deadline: number, mayGoOn = (): boolean => performance.now() < deadline): void {
    const { timeline } = this;
    const generations = target - timeline.generation;
    do {
      const isLarge = timeline.universe.captureWork > CHEAPLY_COUNTED_CHUNKS;
      const stride = isLarge ? generations : this.populations.stride(generations);
      timeline.advance(
        Math.min(stride, target - timeline.generation),
        Math.min(LOOK_UP_MS, Math.max(0, deadline - performance.now())),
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
    return this.populations.graph(this.timeline.generation, this.timeline.universe.population);
  }

  summary(): Summary {
    const { generation, verdict, universe } = this.timeline;
    const { rule, size, population, bounds } = universe;
    return { rule, size: [...size], generation, population, bounds, verdict };
  }

  private sample(): void {
    this.populations.sample(this.timeline.generation, this.timeline.universe.population);
  }
}
