import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import type { Board } from '../../../board/board.ts';

const SHORTEST_GAP_MS = 1000;

/**
 * Calls `suspect` when the board's past may have been rewritten, as by an undo or a revert. It goes by the graph,
 * which costs the server far less than a copy of a past generation. Returns how to stop.
 */
export function watchForRewrites(board: Board, suspect: () => void): () => void {
  let known: PopulationGraph | null = null;
  let seen: Board['picture'] | null = null;
  const ask = async (): Promise<void> => {
    const { picture } = board;
    if (picture === seen) return;
    const graph = await board.graph().catch(() => null);
    if (!graph) return;
    if (known && contradicts(graph, known)) suspect();
    [known, seen] = [graph, picture];
  };
  ask();
  const timer = setInterval(ask, Math.max(SHORTEST_GAP_MS, board.graphIntervalMs));
  return () => clearInterval(timer);
}

/** A graph that has only grown, or been thinned, does not contradict an earlier one. */
function contradicts(later: PopulationGraph, earlier: PopulationGraph): boolean {
  const populations = new Map(earlier.points);
  const end = earlier.points.at(-1)?.[0] ?? 0;
  const editsBeforeEnd = ({ edits }: PopulationGraph): string => edits.filter((at) => at < end).join();
  return (
    editsBeforeEnd(later) !== editsBeforeEnd(earlier) ||
    later.points.some(([at, population]) => (populations.get(at) ?? population) !== population)
  );
}
