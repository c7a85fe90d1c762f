import { RoomBoard } from '@colife/client/board/room-board.ts';
import { paste } from '@colife/client/tools/paste.ts';
import { colourAt, stateAt } from '@colife/shared/cells/states.ts';
import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../support/cell-lists.ts';
import { sortCells } from '../support/plain-life.ts';
import { BOARDS, screenOn } from './board-screens.ts';
import { socketOf, World } from './world.ts';

test("a line that is moved over a block and away leaves the block's cells their colour and their author", async () => {
  const world = await World.create({ colours: true, settings: { colours: true } });
  const [ann, bob] = [await world.join({ colour: 1 }), await world.join({ colour: 4 })];
  const block = pictured('oo/oo', 1, 5);
  await world.wait(bob.draw(block));
  const { drag, contents, cells } = await screenOn(new RoomBoard(ann), world.clock);
  await drag('/', [0, 0], [4, 0]);
  await drag('s', [0, 0], [4, 0]);
  await drag('s', [0, 0], [0, 5]);
  await drag('s', [0, 5], [0, 10]);
  const line = pictured('ooooo', 0, 10);
  const after = await contents();
  expect([listCells(after), block.map(([x, y]) => colourAt(after, x, y))]).toEqual([
    [...block, ...line],
    [4, 4, 4, 4],
  ]);
  const edits = await world.wait(ann.history());
  expect(edits.map(({ added }) => added)).toEqual([5, 3, 5, 4]);
  await world.wait(bob.propose({ kind: 'undo' }));
  expect(await cells()).toEqual(line);
});

describe.each(Object.keys(BOARDS))('on %s', (kind) => {
  test('a line that is moved over marks and walls gives them back when it leaves', async () => {
    const { drag, contents } = await BOARDS[kind]('x = 4, y = 3, rule = LifeHistory\n4A2$BDFC!');
    await drag('s', [0, 0], [3, 0]);
    await drag('s', [0, 0], [0, 2]);
    await drag('s', [0, 2], [0, 4]);
    const after = await contents();
    expect([0, 2, 4].map((y) => [0, 1, 2, 3].map((x) => stateAt(after, x, y)).join(''))).toEqual([
      '0000',
      '2463',
      '1111',
    ]);
  });

  test.each([
    ['or', 'oooo/oooo'],
    ['copy', 'oo.o/oo.o'],
    ['xor', 'o.o./o.oo'],
  ])(
    'a paste by %s joins the draft, and meets its cells as it does those of the board',
    async (mode, result) => {
      const { model, clock, drag, press, cells } = await BOARDS[kind]('4o!');
      const { editor } = model;
      editor.draft.on.value = true;
      await drag('p', [0, 1], [2, 1]);
      await paste(editor, new Blob(['obo$obo!']), 'Bars');
      editor.floatTo({ x: 2, y: 1 });
      editor.pasteMode.value = mode;
      await press('Enter');
      expect(await cells()).toEqual(pictured('oooo'));
      await clock.until(editor.landDraft());
      expect(await cells()).toEqual(pictured(result));
    },
  );

  test('erasing a cell of both the draft and the board erases it, and one of the draft only takes it back', async () => {
    const { model, clock, drag, cells } = await BOARDS[kind]('bo!');
    const { editor } = model;
    editor.draft.on.value = true;
    await drag('/', [0, 0], [3, 0]);
    await drag('e', [1, 0], [2, 0]);
    expect(listCells(editor.draft.gathered.value.clear)).toEqual([[1, 0]]);
    await clock.until(editor.landDraft());
    expect(await cells()).toEqual(pictured('o..o'));
  });
});

test('a draft outlasts a load that changes the size', async () => {
  const { model, board, clock, drag, propose, cells } = await BOARDS['a private universe']();
  model.editor.draft.on.value = true;
  await drag('p', [-1, 3], [1, 3]);
  const { uploadId } = await clock.until(
    board.upload(new Blob(['x = 0, y = 0, rule = B3/S23:T20,20\n!']), () => {}),
  );
  await propose({ kind: 'load', uploadId });
  await clock.until(model.editor.landDraft());
  expect(await cells()).toEqual(sortCells([19, 0, 1].map((x) => [x, 3])));
});

test('a stroke made offline becomes a draft if the universe has been replaced meanwhile', async () => {
  const world = await World.create({ pattern: '2o$2o!', settings: { policy: 'anyone' } });
  const [ann, bob] = [await world.join(), await world.join()];
  const { model, screen, cells, messages, eventually } = await screenOn(new RoomBoard(ann), world.clock);
  socketOf(ann).cut();
  await world.wait(bob.propose({ kind: 'clear' }));
  screen.point('down', [5, 5]);
  screen.point('move', [7, 5]);
  screen.point('up', [7, 5]);
  await eventually(() => expect(messages().join()).toMatch(/replaced .* kept as a draft/));
  expect(await cells()).toEqual([]);
  await world.wait(model.editor.landDraft());
  expect(await cells()).toEqual(pictured('ooo', 5, 5));
});
