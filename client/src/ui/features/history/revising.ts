import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { HistoryEntry, Proposal } from '@colife/shared/protocol/model.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import type { HistoryList } from './history-list.ts';

/** Whether to offer a revert of this person's edits. The server knows if it takes a ballot. */
export function mayRevise({ boardModel, self }: RoomViewModel, authorId: string | undefined): boolean {
  return (
    boardModel.mayDraw.value &&
    (boardModel.mayPropose.value || moderates(self.value) || authorId === self.value.id)
  );
}

/** The edits all stand, or are all reverted. */
export function reversal(edits: HistoryEntry[]): Proposal {
  return { kind: edits[0].reverted ? 'reinstate' : 'revert', edits: edits.map(({ id }) => id) };
}

export function revise(room: RoomViewModel, list: HistoryList, proposal: Proposal): Promise<void> {
  return room.page.attempt(() => carryOut(room, list, proposal));
}

export function reviseAllBy(
  room: RoomViewModel,
  list: HistoryList,
  kind: 'revert' | 'reinstate',
  playerId: string,
): Promise<void> {
  const { connection, page } = room;
  return page.attempt(async () => {
    // By person, the server reinstates only what others reverted. One's own are therefore named.
    if (kind === 'reinstate' && playerId === connection.self.id) {
      const own = await connection.history({ playerId, limit: LIMITS.listedEdits });
      await carryOut(room, list, { kind, edits: own.filter(({ reverted }) => reverted).map(({ id }) => id) });
    } else if ((await carryOut(room, list, { kind, playerId })) && kind === 'reinstate') {
      if (list.entries.value?.some(({ author, reverted }) => reverted && author?.id === playerId))
        page.notify({
          text: 'What they took back themselves stays reverted. Tick those edits to reinstate them.',
        });
    }
  });
}

async function carryOut(
  { boardModel }: RoomViewModel,
  list: HistoryList,
  proposal: Proposal,
): Promise<boolean> {
  if (!(await boardModel.propose(proposal))) return false;
  list.chosen.value = new Set();
  await list.load();
  return true;
}
