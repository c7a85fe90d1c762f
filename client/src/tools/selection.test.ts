import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { pictured } from '../../../test/support/cell-lists.ts';
import { sortCells } from '../../../test/support/plain-life.ts';
import { PlainScreen } from '../../../test/support/plain-screen.ts';
import { paste } from './paste.ts';

const HOOK = pictured('ooooo/o....');
const HOOK_BOX = { x: 0, y: 0, width: 5, height: 2 };

function selected(cells, box = HOOK_BOX) {
  const screen = new PlainScreen(sortCells(cells));
  screen.model.editor.selection.value = { ...box };
  return screen;
}

async function pasted(screen) {
  await paste(screen.model.editor, new Blob(['bo$2bo$3o!']), 'Glider');
  return screen;
}

/** As WebKit's: it takes a write only during the event, and waits for the text. */
function fakeClipboard({ window }) {
  const clipboard = { text: null };
  let inGesture = false;
  const dispatch = window.dispatchEvent.bind(window);
  window.dispatchEvent = (event) => {
    inGesture = true;
    dispatch(event);
    inGesture = false;
  };
  vi.stubGlobal('ClipboardItem', Object);
  navigator.clipboard = {
    async write([item]) {
      if (!inGesture) throw new Error('Not allowed');
      clipboard.text = await (await item['text/plain']).text();
    },
  };
  return clipboard;
}

describe('the selection', () => {
  test('Backspace deletes it, and steps back only without one', async () => {
    const screen = selected([...HOOK, [9, 9]]);
    screen.board.picture.generation = 5;
    await screen.press('Backspace');
    expect([screen.board.cells, screen.board.proposals]).toEqual([[[9, 9]], []]);
    await screen.press('Escape', 'Backspace');
    expect(screen.board.proposals).toEqual([{ kind: 'rewind', generations: 1 }]);
  });

  test.each([
    ['c', HOOK],
    ['x', []],
  ])('Ctrl+%s reaches a clipboard that is open only during the gesture', async (key, left) => {
    const screen = selected(HOOK);
    const clipboard = fakeClipboard(screen);
    await screen.press(`Control+${key}`);
    await vi.waitFor(() =>
      expect([clipboard.text, screen.board.cells]).toEqual([expect.stringContaining('5o$o!'), left]),
    );
  });

  test.each([
    ['paused', false, [4, 1]],
    ['running', true, [11, 1]],
  ])('a move in a %s universe spares what was drawn in its box meanwhile', async (_name, running, theirs) => {
    const screen = selected(HOOK, { ...HOOK_BOX, width: 12 });
    screen.board.state.running = running;
    await screen.press('m');
    screen.board.cells.push(theirs);
    screen.model.editor.floatBy(0, 10);
    await screen.press('Enter');
    expect(screen.board.cells).toEqual([theirs, ...pictured('ooooo/o', 0, 10)]);
  });

  test('a blinker that has turned since it was lifted leaves nothing behind', async () => {
    const screen = selected(pictured('.../ooo'), { x: 0, y: 0, width: 3, height: 3 });
    await screen.press('m');
    screen.board.cells = pictured('.o/.o/.o');
    screen.board.picture.generation = 1;
    screen.model.editor.floatBy(10, 0);
    await screen.press('Enter');
    expect(screen.board.cells).toEqual(pictured('ooo', 10, 1));
  });

  test('rotations, flips and moves that add up to nothing leave every neighbour as it was', async () => {
    const screen = selected([]);
    const { board, model } = screen;
    const cells = fc.uniqueArray(fc.tuple(fc.integer({ min: -4, max: 8 }), fc.integer({ min: -4, max: 6 })), {
      selector: String,
      minLength: 30,
      maxLength: 80,
    });
    const ways = fc.constantFrom('>>>>', '<<<<', '>xx<', '>>xy', 'RL', '>RRLL<');
    const property = fc.asyncProperty(cells, ways, fc.boolean(), async (start, way, running) => {
      board.cells = sortCells(start);
      board.state.running = running;
      model.editor.selection.value = { ...HOOK_BOX };
      for (const key of way) {
        if (key === 'R' || key === 'L')
          await screen.press('m', key === 'R' ? 'ArrowRight' : 'ArrowLeft', 'Enter');
        else await screen.press(key);
      }
      expect(board.cells).toEqual(sortCells(start));
    });
    await fc.assert(property, { seed: 11, numRuns: 60 });
  });

  test('undo and redo take it along with its cells', async () => {
    const screen = selected(HOOK);
    const { selection } = screen.model.editor;
    const upright = { x: 1, y: -1, width: 2, height: 5 };
    await screen.press('>', 'Control+z');
    expect([screen.board.cells, selection.value]).toEqual([HOOK, HOOK_BOX]);
    await screen.press('Control+y');
    expect(selection.value).toEqual(upright);
    await screen.press('Control+z', '>');
    expect(screen.board.cells).toEqual(pictured('oo/.o/.o/.o/.o', 1, -1));
    await screen.press('m', 'ArrowDown', 'Enter', 'Control+z');
    expect(selection.value).toEqual(upright);
  });
});

describe('a floating pattern', () => {
  test.each(['Delete', 'Backspace', 'Control+x', 'q', '%', 'm'])(
    'keeps %s off the hidden selection',
    async (key) => {
      const screen = await pasted(selected(HOOK));
      fakeClipboard(screen);
      const touches = ['read', 'edit', 'propose'].map((method) => vi.spyOn(screen.board, method));
      await screen.press(key);
      const stays = ['q', '%', 'm'].includes(key);
      await vi.waitFor(() =>
        expect(screen.model.editor.floating.value?.name).toBe(stays ? 'Glider' : undefined),
      );
      expect(touches.flatMap(({ mock }) => mock.calls)).toEqual([]);
    },
  );

  test('is placed by a double Enter, which does not run the universe', async () => {
    const screen = await pasted(new PlainScreen());
    await screen.press('Enter', 'Enter');
    expect([screen.board.cells.length, screen.board.proposals]).toEqual([5, []]);
    await screen.wait(600);
    await screen.press('Enter');
    expect(screen.board.proposals).toEqual([{ kind: 'run' }]);
  });

  test('stays put in a pinch, and goes to a tap', async () => {
    const screen = await pasted(new PlainScreen());
    const { floating } = screen.model.editor;
    const [first, second] = [1, 2].map((pointerId) => ({ pointerId, pointerType: 'touch' }));
    screen.point('down', [-10, 8], first);
    screen.point('move', [-11, 8], first);
    screen.point('down', [10, 8], second);
    screen.point('move', [15, 8], second);
    screen.point('up', [15, 8], second);
    screen.point('up', [-11, 8], first);
    expect(floating.value.box).toMatchObject({ x: -1, y: -1 });
    screen.point('down', [5, 5], first);
    screen.point('up', [5, 5], first);
    expect(floating.value.box).toMatchObject({ x: 4, y: 4 });
  });

  test('goes back to where it rested, or was nudged to, when the mouse leaves for a button', async () => {
    const screen = await pasted(new PlainScreen());
    const { floating } = screen.model.editor;
    const goToButton = async () => {
      for (let y = 4; y <= 20; y += 2) {
        screen.point('move', [7, y]);
        await screen.wait(30);
      }
      expect(floating.value.box).toMatchObject({ x: 6, y: 19 });
      screen.point('leave', [7, 21]);
    };
    screen.point('move', [7, 3]);
    await screen.wait(500);
    await goToButton();
    expect(floating.value.box).toMatchObject({ x: 6, y: 2 });
    screen.point('move', [7, 3]);
    await screen.press('ArrowLeft');
    await goToButton();
    expect(floating.value.box).toMatchObject({ x: 5, y: 2 });
  });
});
