import type { Area } from '@colife/shared/protocol/people.ts';
import { namesInWords } from '@colife/shared/protocol/wording.ts';
import type { RoomConnection } from '../../connection/room-connection.ts';
import type { Decorator } from '../../view/overlay.ts';
import type { Viewport } from '../../view/viewport.ts';

export function areaLabel({ names, playerIds }: Area): string {
  return namesInWords(names, playerIds.length) || 'Hosts and moderators';
}

/** The room's protected areas, for a viewport to draw. One's own stand out. */
export function areasDecorator(connection: RoomConnection, viewport: Viewport): Decorator {
  return ({ outlines }) => {
    const { accent, seam } = viewport.palette.value;
    for (const area of connection.areas.list) {
      const own = area.playerIds.includes(connection.self.id);
      const label = own && area.plot ? 'Your plot' : areaLabel(area);
      outlines.push({ box: area.box, colour: own ? accent : seam, style: own ? 'plain' : 'dashed', label });
    }
  };
}
