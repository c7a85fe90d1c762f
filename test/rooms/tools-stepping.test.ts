import { paste } from '@colife/client/tools/paste.ts';
import { expect, test } from 'vitest';
import { pictured } from '../support/cell-lists.ts';
import { sortCells } from '../support/plain-life.ts';
import { BOARDS } from './board-screens.ts';

const inRoom = BOARDS['a room'];

test('two converging gliders go back where they lie, by a key or by any number of generations', async () => {
  const { model, press, cells, eventually } = await inRoom('bo8bo$2bo6bo$3o6b3o!');
  const backBy = (far) =>
    sortCells([...pictured('.o/..o/ooo', -far, -far), ...pictured('.o/o/ooo', 9 + far, -far)]);
  await press('Control+a', '{', '{', '{', '{');
  await eventually(async () => expect(await cells()).toEqual(backBy(1)));
  model.page.attempt(() => model.selection.step(-4000));
  await eventually(async () => expect(await cells()).toEqual(backBy(1001)));
});

test("a file's position counts from the middle of a small torus, as in Golly", async () => {
  const { model, press, cells } = await inRoom(undefined, { size: [40, 30] });
  await paste(model.editor, new Blob(['#CXRLE Pos=-5,2\nx = 3, y = 1\n3o!']), 'Row');
  model.editor.floating.value.instead.accept();
  await press('Enter');
  expect(await cells()).toEqual(pictured('ooo', 15, 17));
});
