import type { Box } from '@colife/shared/cells/torus.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Board, CopyOptions } from '../../board/board.ts';
import type { PrivateBoard } from '../../board/private/private-board.ts';
import { hasCode } from '../../tools/notify.ts';
import { BoardViewModel } from '../board/board-view-model.ts';
import type { PageViewModel } from '../common/page-view-model.ts';
import './private.css';

/** A copy with life in more chunks would take too long to fetch, and too much of a phone's memory. */
const MOST_COPIED_CHUNKS = 2 ** 17;
/** A copy that comes sooner shows no notice. */
const NOTICE_AFTER_MS = 400;

/** A board's view model that also ends the board. */
export class PrivateModel extends BoardViewModel {
  constructor(
    override readonly board: PrivateBoard,
    page: PageViewModel,
  ) {
    super(board, board, page);
  }

  override dispose(): void {
    super.dispose();
    this.board.close();
  }
}

export interface Copy {
  state: Uint8Array;
  /** Missing for all of the universe. */
  box?: Box;
  /** More was asked for, and was too large. */
  isViewOnly: boolean;
}

/** What is asked for or, if that is too large, the view. */
export async function copyOrView(board: Board, options: CopyOptions, view: Box): Promise<Copy> {
  for (const box of [options.box, view]) {
    try {
      const state = await board.copy({ ...options, box, maxChunks: MOST_COPIED_CHUNKS });
      return { state, box, isViewOnly: box === view };
    } catch (error) {
      if (!hasCode(error, 'too-large')) throw error;
    }
  }
  throw new Refusal('too-large', 'There is too much in view to copy to this device. Zoom in, and try again.');
}

/** Work that takes a while gets a notice, from which it can be called off. */
export async function withNotice<Value>(
  { screens: { fetching } }: PageViewModel,
  notice: { title: string; cancel(): void },
  work: Promise<Value>,
): Promise<Value> {
  const timer = setTimeout(() => (fetching.value = notice), NOTICE_AFTER_MS);
  return work.finally(() => {
    clearTimeout(timer);
    if (fetching.value === notice) fetching.value = null;
  });
}
