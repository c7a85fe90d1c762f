import type { Cells } from '@colife/shared/cells/cells.ts';
import type { Ghost } from '@colife/shared/protocol/model.ts';
import type { Board } from '../board/board.ts';
import type { Decorator } from '../view/overlay.ts';
import { playerColour, strokeColour } from '../view/palette.ts';
import type { Viewport } from '../view/viewport.ts';
import { LONGEST_LINE, pathCells, unflattenPath } from './paths.ts';

/** Other people's cursors, selections and strokes in progress, for a viewport to draw. */
export function othersDecorator(board: Board, viewport: Viewport): Decorator {
  const ghostCells = new WeakMap<Ghost, Cells>();

  return ({ ghosts, outlines, cursors }) => {
    for (const { cursor, selection, ghost, name, colour: index } of board.others) {
      const colour = strokeColour(index, viewport.palette.value);
      if (cursor) cursors.push({ cell: cursor, name, colour: playerColour(index) });
      if (selection) outlines.push({ box: selection, colour, style: 'plain' });
      if (!ghost) continue;
      const cells =
        ghostCells.get(ghost) ?? pathCells(unflattenPath(ghost.path), board.state.size, LONGEST_LINE);
      ghostCells.set(ghost, cells);
      ghosts.push({ cells, alive: ghost.alive, colour });
    }
  };
}
