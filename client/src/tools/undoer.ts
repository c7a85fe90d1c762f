import type { Outcome } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Turns } from '@colife/shared/turns.ts';
import type { Board } from '../board/board.ts';
import type { EditHistory } from './edit-history.ts';
import { hasCode, type Notify } from './notify.ts';

type Move = 'undo' | 'redo';

/** Sends undos and redos one at a time, since each means the edit that is the latest when it arrives. */
export class Undoer {
  private readonly landing = new Set<Promise<unknown>>();
  private editsSent = 0;
  /** Counts up to drop the presses that wait. They were meant to follow a move that went through at once. */
  private interruptions = 0;
  private inBallot = false;

  constructor(
    private readonly board: Board,
    private readonly turns: Turns,
    private readonly history: EditHistory,
    private readonly notify: Notify,
  ) {}

  /** An undo waits for this edit, or it would take the one before. */
  follow<Value>(edit: Promise<Value>): Promise<Value> {
    this.editsSent++;
    this.landing.add(edit);
    return edit.finally(() => this.landing.delete(edit));
  }

  async press(move: Move): Promise<void> {
    const { interruptions, board } = this;
    if (this.inBallot) throw new Refusal('ballot-open', 'The others are still voting on your last one.');
    let done: Promise<void> | undefined;
    await this.turns.take(async () => {
      const { editsSent } = this;
      await Promise.allSettled(this.landing);
      if (interruptions !== this.interruptions) return;
      if (editsSent !== this.editsSent)
        throw new Refusal('bad-request', `You drew again before the ${move} was sent, so it was dropped.`);
      // Work on the selection waits for the move, but not for a ballot on it.
      await new Promise<void>((release) => {
        const stopListening = board.on('ballot', () => {
          if (!board.awaitsConsent) return;
          this.inBallot = true;
          this.interruptions++;
          release();
        });
        done = this.send(move).finally(() => {
          stopListening();
          this.inBallot = false;
          release();
        });
        done.catch(() => {});
      });
    });
    await done;
  }

  private async send(move: Move): Promise<void> {
    const { board, history } = this;
    const { passed, stopped } = await board.propose({ kind: move }).catch((error): Outcome => {
      this.interruptions++;
      if (!hasCode(error, 'forbidden') || board.mayPropose) throw error;
      throw new Refusal(
        'forbidden',
        `That edit is over a minute old. In this room, ask the host to ${move} it.`,
      );
    });
    if (!passed) this.notify({ text: `Your ${move} did not pass.` });
    if (!passed || stopped) this.interruptions++;
    else if (move === 'undo') history.noteUndo(board.picture.generation);
    else history.noteRedo();
  }
}
