// Taking cells out of a box and setting them down elsewhere, without harm to any others.
import { Cells } from '@colife/shared/cells/cells.ts';
import { differingCells } from '@colife/shared/cells/states.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import { cropLabels, type Label, relabelled } from '@colife/shared/pattern/labels.ts';
import { cellBounds, crop } from '@colife/shared/pattern/transform.ts';
import type { Board, Change } from '../board/board.ts';
import { changed, inPlace, labelsInPlace, type Piece, within } from './piece.ts';
import { cellsInPicture } from './shown-cells.ts';

/** How far a piece that does not repeat is taken to have strayed. */
const REACH = 3;

/** A piece as it was read from the board, which still has its cells. */
export interface Lifted extends Piece {
  timeline: number;
  generation: number;
  /** Cells in the box, in place, that were there before the piece came. They stay when it goes. */
  underneath: Cells;
  /** Those of them to which the piece gave another state, as they were. */
  overwritten: Cells;
}

/** What a piece found where it was set down, and its own cells. All are in place. */
interface Arrival extends Pick<Lifted, 'underneath' | 'overwritten'> {
  own: Cells;
  otherLabels: Label[];
}

/** The arrival of each moved piece, by its box. A new selection has none. */
const arrivals = new WeakMap<Box, Arrival>();

/** It needs the code for rules, which is no part of the first load, so it is fetched when a piece is first read. */
let phases: typeof import('./phases.ts') | undefined;

/** All that lives in a box, with the labels that lie wholly inside it. */
export async function readBox(board: Board, box: Box, otherLabels: Label[] = []): Promise<Lifted> {
  const { timeline, size } = board.state;
  const { generation } = board.picture;
  const cells = crop(cellsInPicture(board.picture, box) ?? (await board.read(box)), box, size);
  const labels = cropLabels(relabelled(board.labels, { remove: otherLabels }, size), box, size).filter(
    ({ x, y, width, height }) => x + width <= box.width && y + height <= box.height,
  );
  phases ??= await import('./phases.ts').catch(() => undefined);
  return { cells, labels, box, timeline, generation, underneath: new Cells(), overwritten: new Cells() };
}

/** As `readBox`, but leaves out the cells and labels that the selection was moved or rotated over. */
export async function lift(board: Board, box: Box): Promise<Lifted> {
  const arrival = arrivals.get(box);
  const all = await readBox(board, box, arrival?.otherLabels);
  if (!arrival) return all;
  const { size } = board.state;
  const underneath = inPlace(all, size).intersect(arrival.underneath);
  const overwritten = arrival.overwritten.copy().intersect(underneath);
  const neighbours = crop(underneath.copy().subtract(arrival.own), box, size);
  return { ...all, cells: all.cells.subtract(neighbours), underneath, overwritten };
}

/** The edit that takes a piece off the board, and spares what has been drawn in its box since it was read. */
export function removal({ state, picture }: Board, piece: Lifted): Change {
  const bounds = cellBounds(piece.cells);
  if (!bounds || state.timeline !== piece.timeline) return {};
  const { box, underneath, overwritten } = piece;
  const isAsRead = !state.running && picture.generation === piece.generation;
  const cells = isAsRead ? piece.cells : phases?.allPhases(piece, state.rule);
  if (cells) return { clear: inPlace({ cells, box }, state.size).subtract(underneath), set: overwritten };
  // Its cells have moved on, so whatever lives where they were counts as the piece.
  const [left, top] = [Math.max(0, bounds.x - REACH), Math.max(0, bounds.y - REACH)];
  const width = Math.min(box.width, bounds.x + bounds.width + REACH) - left;
  const height = Math.min(box.height, bounds.y + bounds.height + REACH) - top;
  const clearBox = { x: box.x + left, y: box.y + top, width, height };
  return { clearBox, set: within(underneath.copy().addAll(overwritten), clearBox, state.size) };
}

/** The edit that replaces a lifted piece by another. `lift` can then tell that one from its new neighbours. */
export async function replacement(board: Board, from: Lifted, to: Piece): Promise<Change> {
  const { size } = board.state;
  const found = inPlace(await readBox(board, to.box), size);
  const { set = new Cells(), ...clearing } = removal(board, from);
  const underneath = changed(found, [{ ...clearing, set }], size);
  const own = inPlace(to, size);
  // A cell that is already as the piece needs it stays out of the edit, and so keeps its colour and its author.
  const drawn = own.copy().intersect(differingCells(uncoloured(own), uncoloured(underneath)));
  arrivals.set(to.box, {
    own,
    underneath,
    overwritten: underneath.copy().intersect(drawn),
    otherLabels: relabelled(board.labels, { remove: labelsInPlace(from) }, size),
  });
  return { ...clearing, set: set.copy().addAll(drawn) };
}

function uncoloured(cells: Cells): Cells {
  return cells.kind === 'colours' ? cells.alive() : cells;
}
