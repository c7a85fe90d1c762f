import type { Area } from '@colife/shared/protocol/people.ts';
import { namesInWords } from '@colife/shared/protocol/wording.ts';
import type { RoomConnection } from '../../connection/room-connection.ts';
import type { Decorator } from '../../view/overlay.ts';
import type { Viewport } from '../../view/viewport.ts';

export function areaLabel({ names, playerIds }: Area): string {
  return namesInWords(names, playerIds.length) || 'Hosts and moderators';
}

/** The room's protected areas and a match's zones, for a viewport to draw. One's own stand out. */
export function areasDecorator(connection: RoomConnection, viewport: Viewport): Decorator {
  return ({ outlines }) => {
    const { accent, seam, players } = viewport.palette.value;
    const { seats = [], winners } = connection.round ?? {};
    for (const { zone, colour, name } of winners ? [] : seats)
      outlines.push({ box: zone, colour: players[colour], style: 'dashed', label: name });
    for (const area of connection.areas.list) {
      const own = area.playerIds.includes(connection.self.id);
      const label = own && area.plot ? 'Your plot' : areaLabel(area);
      outlines.push({ box: area.box, colour: own ? accent : seam, style: own ? 'plain' : 'dashed', label });
    }
  };
}
