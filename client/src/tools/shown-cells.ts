// Reading the cells that a person sees. A running board is ahead of its picture, so `Board.read` may give others.
import type { Cells } from '@colife/shared/cells/cells.ts';
import { LAYOUTS } from '@colife/shared/cells/plane-layouts.ts';
import { tilesAlong, windowOf } from '@colife/shared/cells/tile-window.ts';
import { type Box, wholeField, wrap } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Board } from '../board/board.ts';
import { hasCode } from './notify.ts';
import { boxAroundCells, within } from './piece.ts';

/** The cells of a box, where they are. Null unless the picture has every one of them. */
export function cellsInPicture({ window, tiles, size }: Picture, box: Box): Cells | null {
  if (window?.level !== 0) return null;
  const needed = windowOf({ ...box, level: 0 }, size);
  const holds = (start: 'x' | 'y', length: 'columns' | 'rows', side: number): boolean => {
    const total = tilesAlong(side, 0);
    return (
      window[length] === total ||
      wrap(needed[start] - window[start], total) + needed[length] <= window[length]
    );
  };
  return holds('x', 'columns', size[0]) && holds('y', 'rows', size[1]) ? within(tiles, box, size) : null;
}

/** The cells of a box, where they are, at the generation that the picture has when this is called. */
export async function shownCells(board: Board, box: Box): Promise<Cells> {
  const { picture, state } = board;
  const inPicture = cellsInPicture(picture, box);
  if (inPicture) return inPicture;
  if (!picture.running && !state.running && !board.task) return board.read(box);
  const copy = await board.copy({ generation: picture.generation, box, maxChunks: LIMITS.chunksPerRead });
  return expanded((await import('./paste-reading.ts')).decodeState(copy).cells);
}

/** A box that holds every cell whose state is not 0, and perhaps much more. Null if there are none. */
export function outerBox(picture: Picture): Box | null {
  return mayHaveMarks(picture) ? wholeField(picture.size) : picture.bounds;
}

/** The smallest box round the pattern. Unlike the picture's `bounds`, it also holds marks and walls. */
export async function patternBox(board: Board): Promise<Box | null> {
  const { picture } = board;
  if (!mayHaveMarks(picture)) return picture.bounds;
  try {
    return boxAroundCells(await shownCells(board, wholeField(picture.size)), picture);
  } catch (error) {
    if (!hasCode(error, 'too-large')) throw error;
    const { decodeState, boundsOfContents } = await import('./paste-reading.ts');
    return boundsOfContents(decodeState(await board.copy({})).cells, picture.size, !picture.wrap);
  }
}

/** Under such a rule a cell can have a state without being alive. */
function mayHaveMarks({ tiles }: Picture): boolean {
  return LAYOUTS[tiles.kind].marksDeadCells;
}
