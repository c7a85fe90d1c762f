// A link that pins a generation: #generation=120&timeline=3, beside a place or alone.
import { grouped } from '@colife/shared/refusal.ts';
import type { RoomConnection } from '../../../connection/room-connection.ts';
import { placeFromFragment } from '../../../view/place-link.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';

/** The broadcast is never further behind than this. */
const BROADCAST_DELAY_MS = 6000;

/** Shows this person the generation that the address pins, if it pins one. The room does not move. */
export async function lookAtPinned({ boardModel: source, page, connection }: RoomViewModel): Promise<void> {
  const fields = new URLSearchParams(location.hash.slice(1));
  const generation = Number(fields.get('generation') || Number.NaN);
  if (!Number.isSafeInteger(generation)) return;
  const isOfThisTimeline = (): boolean =>
    !fields.has('timeline') || fields.get('timeline') === String(connection.state.timeline);
  if (connection.broadcast)
    await catchUp(connection, () => isOfThisTimeline() && generation <= connection.generation);
  const { start } = connection.state;
  const pinned = `This link is to generation ${grouped(generation)}`;
  if (!isOfThisTimeline()) {
    page.notify({ text: `${pinned} of a universe that has since been replaced.` });
  } else if (generation < start || generation > connection.generation) {
    page.notify({
      text: `${pinned}, but the room holds ${grouped(start)} to ${grouped(connection.generation)}.`,
    });
  } else {
    const pin = { fingerprint: fields.get('cells'), hasPlace: placeFromFragment(location.hash) !== null };
    if (generation < connection.generation || connection.running)
      page.screens.lookingAt.value = { source, generation, pin };
    else if (pin.fingerprint) await (await import('./pin-check.ts')).checkPin(source, pin);
  }
}

/** A fresh link may pin what the broadcast has yet to show. Resolves once it has, or should have. */
function catchUp(connection: RoomConnection, isShown: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      connection.off('frame', check);
      resolve();
    };
    const check = (): unknown => isShown() && finish();
    const timer = setTimeout(finish, BROADCAST_DELAY_MS);
    connection.on('frame', check);
    check();
  });
}
