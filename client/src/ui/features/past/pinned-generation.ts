// A link that pins a generation: #generation=120&timeline=3, beside a place or alone.
import { grouped } from '@colife/shared/refusal.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';

/** Shows this person the generation that the address pins, if it pins one. The room does not move. */
export async function lookAtPinned({ boardModel: source, page, connection }: RoomViewModel): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const generation = Number(fields.get('generation') || Number.NaN);
  if (!Number.isSafeInteger(generation)) return;
  const { start, timeline } = connection.state;
  const pinned = `This link is to generation ${grouped(generation)}`;
  if (fields.has('timeline') && fields.get('timeline') !== String(timeline)) {
    page.notify({ text: `${pinned} of a universe that has since been replaced.` });
  } else if (generation < start || generation > connection.generation) {
    page.notify({
      text: `${pinned}, but the room holds ${grouped(start)} to ${grouped(connection.generation)}.`,
    });
  } else if (generation < connection.generation || connection.running) {
    page.screens.lookingAt.value = { source, generation };
  }
}
