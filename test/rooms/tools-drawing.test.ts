// The page's tools and keys, from the pointer or keyboard to the cells of a room.
import { RoomBoard } from '@colife/client/board/room-board.ts';
import { expect, test } from 'vitest';
import { pictured } from '../support/cell-lists.ts';
import { sortCells } from '../support/plain-life.ts';
import { BOARDS, screenOn } from './board-screens.ts';
import { GLIDER, World } from './world.ts';

const inRoom = BOARDS['a room'];
const gliderAt = (x, y) => pictured('.o/..o/ooo', x, y);

test('a stroke lands whole while the room runs', async () => {
  const { board, drag, press, cells, eventually } = await inRoom('2o$2o!');
  await press('Enter');
  expect(board.state.running).toBe(true);
  await drag('p', [20, 0], [21, 0], [21, 1], [20, 1]);
  await eventually(() => expect(board.picture.verdict?.kind).toBe('still'));
  expect(await cells()).toEqual(sortCells([...pictured('oo/oo'), ...pictured('oo/oo', 20, 0)]));
});

test('a rectangle ends where it is let go, Escape drops a stroke, and the eraser cuts through', async () => {
  const { screen, drag, press, cells } = await inRoom();
  await drag('r', [3, 2], [9, 9], [0, 0]);
  await press('/');
  screen.point('down', [-9, -9]);
  screen.point('move', [9, -9]);
  await press('Escape');
  screen.point('up', [9, -9]);
  await drag('e', [1, -3], [1, 4]);
  expect(await cells()).toEqual(pictured('o.oo/o..o/o.oo'));
});

test('a selection is identified, flipped, rotated, moved, deleted and filled', async () => {
  const { model, drag, press, cells, messages, eventually } = await inRoom('bo$2bo$3o10$20bo!');
  const has = async (picture, x, y) => expect(await cells()).toEqual([...pictured(picture, x, y), [20, 12]]);
  await drag('s', [0, 0], [4, 2]);
  await press('q');
  await eventually(() =>
    expect(messages().join()).toContain(
      'Spaceship, c/4 diagonal, period 4, moves (1, 1) · 5 cells · xq4_153',
    ),
  );
  await press('x');
  await has('...o/..o/..ooo');
  await press('y');
  await has('..ooo/..o/...o');
  await press('>');
  await has('.oo/o.o/..o', 1, 1);
  await press('>', '>', '<', '<', '<', 'y', 'x');
  await has('.o/..o/ooo');
  await drag('s', [1, 1], [5, 3], [11, 6]);
  await has('.o/..o/ooo', 10, 5);
  await press('Delete', 'Escape');
  await has('');

  await drag('s', [-15, -8], [14, 11]);
  model.density.value = 25;
  await press('%');
  // 150 of 600 are expected, give or take 11.
  expect(Math.abs((await cells()).length - 150)).toBeLessThan(70);
});

test('undo and redo touch only your own edits, also generations later', async () => {
  const world = await World.create({ settings: { policy: 'anyone' } });
  const [ann, bob] = [await world.join(), await world.join()];
  const { board, drag, press, cells } = await screenOn(new RoomBoard(ann), world.clock);
  await drag('p', [0, 0], [2, 0]);
  const theirs = pictured('oo/oo', 8, 0);
  await world.wait(bob.draw(theirs));
  await press('Control+z');
  expect(await cells()).toEqual(theirs);
  await press('Control+Shift+z');
  expect(await cells()).toEqual([...pictured('ooo'), ...theirs]);
  await world.wait(bob.propose({ kind: 'step', generations: 3 }));
  await press('Control+z');
  expect([await cells(), board.picture.generation]).toEqual([theirs, 3]);
});

test('everything but freehand drawing works by keyboard', async () => {
  const { press, cells } = await inRoom();
  await press('/', '.', 'Shift+ArrowRight', 'Shift+ArrowRight', '.');
  await press('p', 'Shift+ArrowUp', '.', 'Shift+ArrowUp', 'Shift+ArrowLeft', '.', 'Escape');
  expect(await cells()).toEqual(gliderAt(0, -2));
  await press('s', '.', 'Shift+ArrowRight', 'Shift+ArrowRight', '.', 'm');
  await press('Shift+ArrowDown', 'ArrowLeft', 'Enter', 'Escape');
  const moved = [...pictured('o/.o', 1, -2), ...pictured('ooo', -1, 10)];
  expect(await cells()).toEqual(moved);
  await press('Space');
  expect(await cells()).toEqual(pictured('o/o/o', 0, 9));
  await press('Backspace');
  expect(await cells()).toEqual(moved);
});

test('quick presses of a key all count', async () => {
  const { board, screen, cells, eventually } = await inRoom(GLIDER);
  await screen.press(...Array(6).fill('Space'), 'Backspace', 'Backspace', '+', '+', '+');
  await eventually(() => expect(board.state.speed).toEqual({ delayMs: 20, generationsPerStep: 2 }));
  expect(await cells()).toEqual(gliderAt(1, 1));
});
