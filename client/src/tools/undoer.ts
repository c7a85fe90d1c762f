import type { Outcome } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Turns } from '@colife/shared/turns.ts';
import type { Board } from '../board/board.ts';
import type { Direction, EditHistory } from './edit-history.ts';
import { hasCode, type Notify } from './notify.ts';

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

  /** Makes undos wait for this edit. Otherwise an undo would take back the edit before it. */
  follow<Value>(edit: Promise<Value>): Promise<Value> {
    this.editsSent++;
    this.landing.add(edit);
    return edit.finally(() => this.landing.delete(edit));
  }

  /** Resolves when the edits that are now on their way have landed or been refused. */
  landed(): Promise<unknown> {
    return Promise.allSettled(this.landing);
  }

  async press(move: Direction): Promise<void> {
    const { interruptions, board } = this;
    if (this.inBallot) throw new Refusal('ballot-open', 'The others are still voting on your last one.');
    let done: Promise<void> | undefined;
    await this.turns.take(async () => {
      const { editsSent } = this;
      await this.landed();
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
        done = this.history
          .go(move, () => this.send(move))
          .finally(() => {
            stopListening();
            this.inBallot = false;
            release();
          });
        done.catch(() => {});
      });
    });
    await done;
  }

  /** True if it was carried out. */
  private async send(move: Direction): Promise<boolean> {
    const { board } = this;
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
    return passed && !stopped;
  }
}
