import { Turns } from '@colife/shared/turns.ts';
import { signal } from '@preact/signals';
import { expect, test } from 'vitest';
import { PlainBoard } from '../../../test/support/plain-board.ts';
import { EditHistory } from './edit-history.ts';
import { Undoer } from './undoer.ts';

const settled = () => new Promise(setImmediate);

/** A board that answers each proposal when the test does. */
function slowBoard() {
  const [board, turns, answers] = [new PlainBoard(), new Turns(), []];
  board.propose = () => new Promise((answer) => answers.push(answer));
  return {
    board,
    turns,
    answers,
    undoer: new Undoer(board, turns, new EditHistory(board, signal(null)), () => {}),
  };
}

test('quick presses wait for the stroke before them, and for each other', async () => {
  const { undoer, answers } = slowBoard();
  let land = () => {};
  undoer.follow(new Promise((resolve) => (land = resolve)));
  for (const _ of [1, 2, 3]) undoer.press('undo');
  const sent = [];
  for (const next of [() => {}, land, () => answers[0]({ passed: true })]) {
    next();
    await settled();
    sent.push(answers.length);
  }
  answers[1]({ passed: true, stopped: true });
  await settled();
  expect([...sent, answers.length]).toEqual([0, 1, 2, 2]);
});

test('a ballot on an undo drops the presses behind it, and holds up no other work', async () => {
  const { board, turns, undoer, answers } = slowBoard();
  const presses = [undoer.press('undo'), undoer.press('undo')];
  await settled();
  board.awaitsConsent = true;
  board.emit('ballot');
  await turns.take(async () => {});
  await expect(undoer.press('undo')).rejects.toThrow('still voting');
  answers[0]({ passed: true });
  await Promise.all(presses);
  expect([answers.length, board.listeners.size]).toEqual([1, 0]);
});
