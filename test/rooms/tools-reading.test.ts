// Tools read the cells that are on screen.
import { RoomBoard } from '@colife/client/board/room-board.ts';
import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../support/cell-lists.ts';
import { PlainLife } from '../support/plain-life.ts';
import { BOARDS, screenOn } from './board-screens.ts';
import { GLIDER, World } from './world.ts';

function shapeAfter(cells, generations) {
  const life = new PlainLife();
  for (const [x, y] of cells) life.set(x, y, true);
  life.step(generations);
  const after = life.cells();
  const [left, top] = [0, 1].map((axis) => Math.min(...after.map((cell) => cell[axis])));
  return after.map(([x, y]) => [x - left, y - top]);
}

test.each([
  ['in view', { x: 0, y: 0, zoom: 1 }],
  ['out of view', { x: -9000, y: 0, zoom: 16 }],
  ['zoomed out', { x: 0, y: 0, zoom: 1 / 8 }],
])('a running room is read at the generation on screen, with its cells %s', async (_name, place) => {
  const world = await World.create({ pattern: GLIDER });
  const slow = await world.join({ delayMs: 150, mirror: false });
  const { model, board, propose, settle } = await screenOn(new RoomBoard(slow), world.clock);
  model.viewport.move((camera) => camera.goTo(place));
  await propose({ kind: 'speed', delayMs: 20, generationsPerStep: 3 });
  await propose({ kind: 'run' });
  for (const isSelected of [false, true]) {
    for (let times = 0; times < 3; times++) await settle();
    const { generation, bounds } = board.picture;
    model.editor.selection.value = isSelected ? bounds : null;
    const reading = model.selection.sample();
    await settle();
    await settle();
    const sample = await reading;
    expect(generation).toBeGreaterThan(20);
    expect([sample.generation, listCells(sample.cells)]).toEqual([
      generation,
      shapeAfter(pictured('.o/..o/ooo'), generation),
    ]);
  }
});

describe.each(Object.keys(BOARDS))('on %s', (kind) => {
  test('Select all, Fit and Identify take in the walls and marks of a History rule', async () => {
    const { model, press, messages, eventually } = await BOARDS[kind](
      'x = 900, y = 2, rule = LifeHistory\n2AF$2AF896.D!',
    );
    await press('q');
    await eventually(() => expect(messages().join()).toMatch(/^It dies at generation 2/));
    await press('Control+a');
    expect(model.editor.selection.value).toEqual({ x: 0, y: 0, width: 900, height: 2 });
    await press('f');
    const { x, width } = model.viewport.camera.view;
    expect([x <= 0, x + width >= 900]).toEqual([true, true]);
  });

  test('a draft counts among the cells that are identified', async () => {
    const { model, drag, clock } = await BOARDS[kind]('2o!');
    model.editor.draft.on.value = true;
    await drag('p', [0, 1], [1, 1]);
    const { cells } = await clock.until(model.selection.sample());
    expect(listCells(cells)).toEqual(pictured('oo/oo'));
  });
});
