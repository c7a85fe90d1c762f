import type { RoomViewModel } from '../../board/room-view-model.ts';

/** A presentation and a request to play outlast a short drop. This tells of one that did not. Returns how to stop. */
export function tellOfLapses({ connection, presenting, page }: RoomViewModel): () => void {
  let had = { presentation: false, request: false };
  return connection.on('status', (status) => {
    const { ownRequest, playId } = connection.access;
    if (status === 'offline')
      had = { presentation: presenting.isOwn.value, request: ownRequest === 'waiting' };
    if (status !== 'online') return;
    const tell = (what: string): void =>
      page.notify({ text: `Your ${what} ended while the connection was lost.` });
    if (had.presentation && !presenting.isOwn.value) tell('presentation');
    if (had.request && !ownRequest && !playId) tell('request to play');
  });
}
