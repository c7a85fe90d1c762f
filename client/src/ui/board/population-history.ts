import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { effect, type Signal } from '@preact/signals';
import type { BoardViewModel } from './board-view-model.ts';
import type { Figures } from './figures.ts';

/** The graph up to the present: without what a rewind has dropped, and with the newest figures at its end. */
export function upToPresent(
  { points, edits }: PopulationGraph,
  now: Figures,
  start: number,
): PopulationGraph {
  const past = points.filter(([generation]) => generation >= start && generation < now.generation);
  return {
    points: [...past, [now.generation, now.population]],
    edits: edits.filter((generation) => generation >= start && generation <= now.generation),
  };
}

/** Keeps `graph` current from the board now and then, and from frames in between. Returns how to stop. */
export function trackPopulation(
  { board, state, figures }: BoardViewModel,
  graph: Signal<PopulationGraph>,
): () => void {
  let timeline = board.state.timeline;
  let changed = true;
  const extend = (from: PopulationGraph): void => {
    graph.value = upToPresent(from, figures.value, state.value.start);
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
