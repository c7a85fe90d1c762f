import type { Cells } from '@colife/shared/cells/cells.ts';
import type { Point } from '@colife/shared/cells/torus.ts';
import type { Board } from '../board/board.ts';
import type { Decorator } from '../view/overlay.ts';
import { playerColour, strokeColour } from '../view/palette.ts';
import type { Viewport } from '../view/viewport.ts';
import { cellsOfHeld } from './held-piece.ts';
import { LONGEST_LINE, pathCells, unflattenPath } from './paths.ts';

/** A name shows for this long after its pointer has appeared or woken, and then fades. */
const NAME_MS = 2500;
const FADE_MS = 500;
/** A pointer that has rested this long wakes when it moves. */
const REST_MS = 5000;

interface Sighting {
  cell: Point;
  movedAt: number;
  wokeAt: number;
}

/** Other people's cursors, selections, strokes in progress and pieces in hand, for a viewport to draw. */
export function othersDecorator(board: Board, viewport: Viewport): Decorator {
  const decoded = new WeakMap<object, Cells>();
  const cellsOf = (source: object, decode: () => Cells): Cells =>
    decoded.get(source) ?? (decoded.set(source, decode()).get(source) as Cells);
  const sightings = new Map<string, Sighting>();

  const nameOpacity = (playerId: string, cell: Point): number => {
    const now = performance.now();
    const last = sightings.get(playerId);
    const moved = last?.cell.x !== cell.x || last.cell.y !== cell.y;
    const wokeAt = !last || (moved && now - last.movedAt > REST_MS) ? now : last.wokeAt;
    sightings.set(playerId, { cell, wokeAt, movedAt: moved || !last ? now : last.movedAt });
    if (!viewport.settings.nameTags.value) return 0;
    const leftMs = wokeAt + NAME_MS + FADE_MS - now;
    if (leftMs > 0) viewport.redrawIn(leftMs - FADE_MS);
    return playerId === viewport.following.value ? 1 : Math.max(0, Math.min(1, leftMs / FADE_MS));
  };

  return ({ ghosts, outlines, cursors }) => {
    for (const { playerId, cursor, selection, ghost, piece, name, colour: index } of board.others) {
      const colour = strokeColour(index, viewport.palette.value);
      if (cursor)
        cursors.push({
          cell: cursor,
          name,
          colour: playerColour(index),
          nameOpacity: nameOpacity(playerId, cursor),
        });
      if (selection) outlines.push({ box: selection, colour, style: 'plain' });
      if (piece) {
        ghosts.push({
          cells: cellsOf(piece, () => cellsOfHeld(piece)),
          offset: piece.box,
          alive: true,
          colour,
        });
        outlines.push({ box: piece.box, colour, style: 'dashed' });
      }
      if (!ghost) continue;
      const cells = cellsOf(ghost, () =>
        pathCells(unflattenPath(ghost.path), board.state.size, LONGEST_LINE),
      );
      ghosts.push({ cells, alive: ghost.alive, colour });
    }
  };
}
