import type { RoomViewModel } from '../../board/room-view-model.ts';

/** Where the browser keeps the time of the latest entry that it has seen. Players and spectators share it. */
export function seenKeyOf({ connection }: RoomViewModel): string {
  return `chronicle.${connection.watchId}`;
}
