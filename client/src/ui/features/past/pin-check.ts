import { grouped } from '@colife/shared/refusal.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { fingerprintOf } from '../../board/fingerprint.ts';
import type { Pin } from '../../board/private-screens.ts';

/** Says so if the board shows other cells than those that the link was made of. */
export async function checkPin({ board, page }: BoardViewModel, { fingerprint }: Pin): Promise<void> {
  const { generation } = board.picture;
  if (!fingerprint || fingerprint === (await fingerprintOf(board))) return;
  page.notify({
    text: `Generation ${grouped(generation)} has changed since this link was made. These are its cells now.`,
    tone: 'problem',
  });
}
