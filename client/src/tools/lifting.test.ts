import { expect, test } from 'vitest';
import { pictured } from '../../../test/support/cell-lists.ts';
import { PlainLife, sortCells } from '../../../test/support/plain-life.ts';
import { PlainScreen } from '../../../test/support/plain-screen.ts';

const PENTADECATHLON = pictured('..o....o/oo.oooo.oo/..o....o', 4, 4);

test.each([0, 1, 7, 14])(
  'a move of an oscillator and a block, %i generations on, spares a block drawn between them',
  async (generations) => {
    const own = [...PENTADECATHLON, ...pictured('oo/oo', 26, 4)];
    const theirs = pictured('oo/oo', 21, 4);
    const screen = new PlainScreen(sortCells(own));
    const { board, model } = screen;
    model.editor.selection.value = { x: 0, y: 0, width: 30, height: 11 };
    board.state.running = true;
    await screen.press('m');

    const life = new PlainLife();
    for (const [x, y] of [...own, ...theirs]) life.set(x, y, true);
    life.step(generations);
    board.cells = life.cells();
    board.picture.generation = generations;
    model.editor.floatBy(0, 20);
    await screen.press('Enter');
    expect(board.cells).toEqual(sortCells([...theirs, ...own.map(([x, y]) => [x, y + 20])]));
  },
);
