// Taking cells out of a box and setting them down elsewhere, without harm to any others.
import { Cells } from '@colife/shared/cells/cells.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { cellBounds, crop, translate } from '@colife/shared/pattern/transform.ts';
import type { Board, Change } from '../board/board.ts';
import { inPlace, type Piece } from './piece.ts';

/** How far a piece that does not repeat is taken to have strayed. */
const REACH = 3;

/** A piece as it was read from the board, which still has its cells. */
export interface Lifted extends Piece {
  timeline: number;
  generation: number;
  /** Cells in the box, in place, that were there before the piece came. They stay when it goes. */
  underneath: Cells;
}

/** For the box of a piece that was set down: its own cells, and those it found there. A new selection has none. */
const arrivals = new WeakMap<Box, { own: Cells; underneath: Cells }>();

/** It needs the code for rules, which is no part of the first load, so it is fetched when a piece is first read. */
let phases: typeof import('./phases.ts') | undefined;

/** All that lives in a box. */
export async function readBox(board: Board, box: Box): Promise<Lifted> {
  const { timeline } = board.state;
  const { generation } = board.picture;
  const cells = crop(await board.read(box), box, board.state.size);
  phases ??= await import('./phases.ts').catch(() => undefined);
  return { cells, box, timeline, generation, underneath: new Cells() };
}

/** What lives in a box, without the neighbours that it came to cover by a move or a rotation. */
export async function lift(board: Board, box: Box): Promise<Lifted> {
  const all = await readBox(board, box);
  const arrival = arrivals.get(box);
  if (!arrival) return all;
  const { size } = board.state;
  const underneath = inPlace(all, size).intersect(arrival.underneath);
  const neighbours = crop(underneath.copy().subtract(arrival.own), box, size);
  return { ...all, cells: all.cells.subtract(neighbours), underneath };
}

/** The edit that takes a piece off the board, and spares what has been drawn in its box since it was read. */
export function removal({ state, picture }: Board, piece: Lifted): Change {
  const bounds = cellBounds(piece.cells);
  if (!bounds || state.timeline !== piece.timeline) return {};
  const isAsRead = !state.running && picture.generation === piece.generation;
  const cells = isAsRead ? piece.cells : phases?.allPhases(piece, state.rule);
  if (cells) return { clear: inPlace({ ...piece, cells }, state.size).subtract(piece.underneath) };
  // Its cells have moved on, so whatever lives where they were counts as the piece.
  const { box } = piece;
  const [left, top] = [Math.max(0, bounds.x - REACH), Math.max(0, bounds.y - REACH)];
  const width = Math.min(box.width, bounds.x + bounds.width + REACH) - left;
  const height = Math.min(box.height, bounds.y + bounds.height + REACH) - top;
  return { clearBox: { x: box.x + left, y: box.y + top, width, height }, set: piece.underneath };
}

/** The edit that replaces a lifted piece by another. `lift` can then tell that one from its new neighbours. */
export async function replacement(board: Board, from: Lifted, to: Piece): Promise<Change> {
  const { size } = board.state;
  const underneath = inPlace(await readBox(board, to.box), size);
  const { clear, clearBox, set = new Cells() } = removal(board, from);
  if (clear) underneath.subtract(clear);
  if (clearBox)
    underneath.subtract(translate(crop(underneath, clearBox, size), clearBox.x, clearBox.y, size));
  const own = inPlace(to, size);
  arrivals.set(to.box, { own, underneath: underneath.addAll(set) });
  return { clear, clearBox, set: own.copy().addAll(set) };
}
