import type { Cells } from '@colife/shared/cells/cells.ts';
import type { Ghost } from '@colife/shared/protocol/model.ts';
import type { RoomConnection } from '../connection/room-connection.ts';
import type { Overlay } from '../view/overlay.ts';
import { playerColour, strokeColour } from '../view/palette.ts';
import type { Stage } from '../view/stage.ts';
import { LONGEST_LINE, pathCells, unflattenPath } from './paths.ts';

/** Other people's cursors, selections and strokes in progress, for a stage to draw. */
export function othersDecorator(connection: RoomConnection, stage: Stage): (overlay: Overlay) => void {
  const ghostCells = new WeakMap<Ghost, Cells>();

  return ({ ghosts, outlines, cursors }) => {
    for (const { playerId, cursor, selection, ghost } of connection.pointers) {
      // Players past the listed ones have a pointer but no name.
      const player = connection.presence.players.find(({ id }) => id === playerId);
      const index = player?.colour ?? 0;
      const colour = strokeColour(index, stage.palette.value);
      if (cursor) cursors.push({ cell: cursor, name: player?.name ?? 'Guest', colour: playerColour(index) });
      if (selection) outlines.push({ box: selection, colour, style: 'plain' });
      if (!ghost) continue;
      const cells =
        ghostCells.get(ghost) ?? pathCells(unflattenPath(ghost.path), connection.state.size, LONGEST_LINE);
      ghostCells.set(ghost, cells);
      ghosts.push({ cells, alive: ghost.alive, colour });
    }
  };
}
