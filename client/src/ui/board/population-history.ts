import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { type Axis, axisOver } from '@colife/shared/time/graph-axis.ts';
import { effect, type Signal } from '@preact/signals';
import type { BoardState } from '../../board/board.ts';
import type { BoardViewModel } from './board-view-model.ts';
import type { Figures } from './figures.ts';

/** The graph cut at the present, whose figures end its past. Only a future that is kept lies beyond. */
export function cutAtPresent(
  { future, ...past }: PopulationGraph,
  { generation: now, population, scores }: Figures,
  { start, futureEnd }: Pick<BoardState, 'start' | 'futureEnd'>,
): PopulationGraph {
  const points = [...past.points, ...(future?.points ?? [])];
  const edits = [...past.edits, ...(future?.edits ?? [])];
  const upToNow: PopulationGraph = {
    points: [...points.filter(([at]) => at >= start && at < now), [now, population]],
    edits: edits.filter((at) => at >= start && at <= now),
    ...(past.scores && {
      scores: [...past.scores.filter(([at]) => at >= start && at < now), [now, ...scores]],
    }),
  };
  if (futureEnd === null || futureEnd <= now) return upToNow;
  const ahead = points.filter(([at]) => at > now && at <= futureEnd);
  if (ahead.at(-1)?.[0] !== futureEnd) ahead.push([futureEnd, ahead.at(-1)?.[1] ?? population]);
  return { ...upToNow, future: { points: ahead, edits: edits.filter((at) => at > now && at <= futureEnd) } };
}

/** The generations that a graph spans. */
export function spanOf({ points, future }: PopulationGraph): [first: number, last: number] {
  return [points[0]?.[0] ?? 0, (future?.points ?? points).at(-1)?.[0] ?? 0];
}

/** From this many generations on, a linear axis would show little but the last jump. */
const LONG_RUN = 10_000_000;

export function isLogarithmic({ page, figures, state }: BoardViewModel): boolean {
  const { start, futureEnd } = state.value;
  return (
    page.view.logarithmicGraph.value ?? Math.max(figures.value.generation, futureEnd ?? 0) - start >= LONG_RUN
  );
}

export function axisOf(graph: PopulationGraph, model: BoardViewModel): Axis {
  return axisOver(...spanOf(graph), isLogarithmic(model));
}

export function editsOf({ edits, future }: PopulationGraph): number[] {
  return [...edits, ...(future?.edits ?? [])];
}

/** Keeps `graph` current from the board now and then, and from frames in between. Returns how to stop. */
export function trackPopulation(
  { board, state, figures }: BoardViewModel,
  graph: Signal<PopulationGraph>,
): () => void {
  let timeline = board.state.timeline;
  let changed = true;
  const extend = (from: PopulationGraph): void => {
    graph.value = cutAtPresent(from, figures.value, state.value);
  };
  const stopExtending = effect(() => {
    const restarted = timeline !== state.value.timeline;
    timeline = state.value.timeline;
    changed = true;
    extend(restarted ? { points: [], edits: [] } : graph.peek());
  });
  const ask = (): void => {
    if (!changed) return;
    changed = false;
    board.graph().then(extend, () => (changed = true));
  };
  ask();
  const timer = setInterval(ask, board.graphIntervalMs);
  return () => {
    stopExtending();
    clearInterval(timer);
  };
}
