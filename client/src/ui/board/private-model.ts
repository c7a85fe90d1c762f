import type { Box } from '@colife/shared/cells/torus.ts';
import type { Board, CopyOptions } from '../../board/board.ts';
import type { PrivateBoard } from '../../board/private/private-board.ts';
import { hasCode } from '../../tools/notify.ts';
import { BoardViewModel } from './board-view-model.ts';
import type { PageViewModel } from './page-view-model.ts';
import './private.css';

/** A larger copy would take too long to fetch, and too much of a phone's memory. */
export const COPY_LIMITS: CopyOptions = { maxChunks: 2 ** 18, maxNodes: 2 ** 18 };
/** A box of this side is small enough, however full it is. */
const SAFE_SIDE = 8192;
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
  /** What it holds, in words, if what was asked for was too large. */
  cutTo: string | null;
}

/** What is asked for or, if that is too large, the view, or else the middle of the view. */
export async function copyOrView(board: Board, options: CopyOptions, view: Box): Promise<Copy> {
  const copy = async (box: Box | undefined, cutTo: string | null): Promise<Copy> => {
    return { state: await board.copy({ ...options, box, ...COPY_LIMITS }), box, cutTo };
  };
  const ifTooLarge = (box: Box, cutTo: string) => (error: unknown) =>
    hasCode(error, 'too-large') ? copy(box, cutTo) : Promise.reject(error);
  const [width, height] = [view.width, view.height].map((side) => Math.min(side, SAFE_SIDE));
  const [x, y] = [
    view.x + Math.floor((view.width - width) / 2),
    view.y + Math.floor((view.height - height) / 2),
  ];
  return copy(options.box, null)
    .catch(ifTooLarge(view, 'what is in view'))
    .catch(ifTooLarge({ x, y, width, height }, 'the middle of the view'));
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
