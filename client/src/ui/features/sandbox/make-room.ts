import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { type CreatedRoom, postFile } from '../../common/api.ts';
import { rememberColour, rememberHosted, rememberHostKey } from '../../common/storage.ts';

/** A new unlisted room that starts as the board stands now. This person is its host. */
export async function makeRoom({ board, files, upload, figures }: BoardViewModel): Promise<CreatedRoom> {
  const name = board.state.name.slice(0, LIMITS.titleLength).replace(/\p{Cs}/gu, '');
  const { format, areal } = figures.value;
  const colours = String(format.kind === 'colours' || areal === null);
  const show = (progress: number): void => {
    upload.value = { name, progress };
  };
  const room = await postFile<CreatedRoom & { watchId: string }>(
    `/api/rooms?${new URLSearchParams({ name, listing: 'unlisted', colours })}`,
    // Unlike RLE, macrocell is small for a regular pattern, however far it has spread.
    await files.download('mc', null),
    show,
  ).finally(() => (upload.value = null));
  rememberHostKey(room.id, room.hostKey);
  rememberColour(room.id, board.colour);
  rememberHosted({ id: room.id, name, watchId: room.watchId, visitedAt: Date.now() });
  return room;
}
