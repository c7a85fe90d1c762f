import { paste } from '@colife/client/tools/paste.ts';
import { describe, expect, test } from 'vitest';
import { pictured } from '../support/cell-lists.ts';
import { BOARDS } from './board-screens.ts';
import { GLIDER } from './world.ts';

const HOOK = '#C [[ LABEL 2 0 8 "tip" ]]\n3o$o!';
const pin = (text, x, y) => ({ text, x, y, width: 1, height: 1 });
const places = ({ labels }) => labels.map(({ text, x, y }) => `${text} ${x},${y}`).sort();

describe.each(Object.keys(BOARDS))('labels on %s', (kind) => {
  test('move and turn with their cells, pick up no others on the way, and follow undo and redo', async () => {
    const { board, clock, drag, press } = await BOARDS[kind](HOOK);
    await clock.until(board.relabel({ add: [pin('post', 6, 1), { ...pin('yard', 0, 0), width: 20 }] }));
    const still = ['post 6,1', 'yard 0,0'];
    const tips = ['tip 2,0', 'tip 7,0', 'tip 7,8', 'tip 5,8'].map((tip) => [...still, tip].sort());
    await drag('s', [0, 0], [2, 1]);
    await drag('s', [1, 1], [6, 1]);
    await drag('s', [6, 1], [6, 9]);
    await press('x');
    for (const labels of tips.toReversed()) {
      expect(places(board)).toEqual(labels);
      await press('Control+z');
    }
    await press('Control+y', 'Control+y');
    expect(places(board)).toEqual(tips[2]);
  });

  test('go with a cut into the clipboard, and come back with its undo', async () => {
    const { board, clock, model, drag, press } = await BOARDS[kind](HOOK);
    await drag('s', [-1, -1], [3, 2]);
    const kept = [];
    await clock.until(model.selection.cut(async (rle) => void kept.push(await rle)));
    expect([...kept, board.labels]).toEqual([expect.stringContaining('LABEL 2 0 8 "tip"'), []]);
    await press('Control+z');
    expect(places(board)).toEqual(['tip 2,0']);
  });

  test('leave with an undone paste, unless they were there before', async () => {
    const { board, model, press, cells } = await BOARDS[kind](HOOK);
    for (const x of [11, 1]) {
      await paste(model.editor, new Blob([HOOK]), 'Hook');
      model.editor.floatTo({ x, y: 1 });
      await press('ArrowLeft', 'ArrowRight', 'Enter');
    }
    expect(places(board)).toEqual(['tip 12,0', 'tip 2,0']);
    await press('Control+z', 'Control+z');
    expect([places(board), await cells()]).toEqual([['tip 2,0'], pictured('ooo/o')]);
  });

  test('wait with a drafted paste', async () => {
    const { board, clock, model, press } = await BOARDS[kind]();
    model.editor.draft.on.value = true;
    await paste(model.editor, new Blob([HOOK]), 'Hook');
    model.editor.floatTo({ x: 1, y: 1 });
    await press('Enter');
    expect(board.labels).toEqual([]);
    await clock.until(model.editor.landDraft());
    expect(places(board)).toEqual(['tip 2,0']);
  });

  test('are undone in their turn among the edits', async () => {
    const { board, clock, model, drag, press, cells } = await BOARDS[kind]();
    await drag('p', [0, 0]);
    await clock.until(model.editor.relabel({ add: [pin('dot', 0, 0)] }));
    await drag('p', [5, 5]);
    const seen = [];
    for (const key of 'zzzyyy') {
      await press(`Control+${key}`);
      seen.push(`${(await cells()).length} cells, ${board.labels.length} labels`);
    }
    expect(seen).toEqual(
      ['1 1', '1 0', '0 0', '1 0', '1 1', '2 1'].map((counts) =>
        counts.replace(' ', ' cells, ').concat(' labels'),
      ),
    );
  });
});

test('on a private universe, labels and loads are undone and redone in the order in which they came', async () => {
  const { board, clock, model, press, propose } = await BOARDS['a private universe']();
  for (const [file, text] of [
    [GLIDER, 'glider'],
    ['3o!', 'blinker'],
  ]) {
    const { uploadId } = await clock.until(board.upload(new Blob([file]), () => {}));
    await propose({ kind: 'load', uploadId });
    await clock.until(model.editor.relabel({ add: [pin(text, 0, 0)] }));
  }
  const seen = [];
  for (const key of 'zzzzyyyy') {
    await press(`Control+${key}`);
    seen.push([board.picture.population, ...board.labels.map(({ text }) => text)].join(' '));
  }
  expect(seen).toEqual(['3', '5 glider', '5', '0', '5', '5 glider', '3', '3 blinker']);
});
