import type { PopulationGraph } from '../protocol/model.ts';
import { samplingScale } from './graph-axis.ts';

/** A list is thinned to about this many entries whenever it has twice as many. */
const SAMPLES = 256;

/** Samples the population over a timeline of any length, in bounded memory. */
export class PopulationLog {
  private points: PopulationGraph['points'];
  private edits: number[];
  private future: PopulationGraph['future'];

  constructor({ points, edits, future }: PopulationGraph) {
    this.future = future;
    this.points = points;
    this.edits = edits;
  }

  /** How many generations to run before taking the next sample, out of `wanted`. */
  stride(wanted: number): number {
    return Math.min(wanted, Math.max(this.spacing, Math.ceil(wanted / (SAMPLES / 4))));
  }

  sample(generation: number, population: number): void {
    const last = this.points.at(-1);
    if (last?.[0] === generation) last[1] = population;
    else if (!last || generation - last[0] >= this.spacing) this.points.push([generation, population]);
    if (this.points.length > SAMPLES * 2) this.points = thinned(this.points, ([at]) => at);
  }

  edited(generation: number): void {
    if (this.edits.at(-1) !== generation) this.edits.push(generation);
    if (this.edits.length > SAMPLES * 2) this.edits = thinned(this.edits, (at) => at);
  }

  forgetFuture(): void {
    this.future = undefined;
  }

  keepFrom(first: number): void {
    this.points = this.points.filter(([at]) => at >= first);
    this.edits = this.edits.filter((at) => at >= first);
  }

  /** The graph so far. Its last point is always the present. */
  graph(generation: number, population: number): PopulationGraph {
    const earlier = this.points.filter(([at]) => at < generation);
    const graph: PopulationGraph = { points: [...earlier, [generation, population]], edits: [...this.edits] };
    const points = this.future?.points.filter(([at]) => at > generation) ?? [];
    if (points.length > 0)
      graph.future = { points, edits: this.future?.edits.filter((at) => at > generation) ?? [] };
    return graph;
  }

  private get spacing(): number {
    const { points } = this;
    return points.length < 2 ? 1 : Math.ceil((points[points.length - 1][0] - points[0][0]) / (SAMPLES * 2));
  }
}

/** All of a graph that lies after a generation, be that in its past or its future. */
export function futureAfter(generation: number, graph: PopulationGraph): PopulationGraph['future'] {
  const points = [...graph.points, ...(graph.future?.points ?? [])].filter(([at]) => at > generation);
  const edits = [...graph.edits, ...(graph.future?.edits ?? [])].filter((at) => at > generation);
  const isCrowded = points.length > SAMPLES * 2;
  return {
    points: isCrowded ? [...thinned(points.slice(0, -1), ([at]) => at), ...points.slice(-1)] : points,
    edits: edits.slice(-SAMPLES * 2),
  };
}

function thinned<Item>(items: Item[], generationOf: (item: Item) => number): Item[] {
  const placeOf = samplingScale(generationOf(items[0]), generationOf(items[items.length - 1]));
  let next = Number.NEGATIVE_INFINITY;
  return items.filter((item) => {
    const place = placeOf(generationOf(item));
    if (place < next) return false;
    next = place + 1 / SAMPLES;
    return true;
  });
}
