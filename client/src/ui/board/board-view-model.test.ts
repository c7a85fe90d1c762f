import { expect, test, vi } from 'vitest';
import { FakeWindow } from '../../../../test/support/fake-window.ts';
import { PlainBoard } from '../../../../test/support/plain-board.ts';
import { Pointers } from '../../tools/pointers.ts';
import { measureViewport } from '../../view/measure.ts';
import { BoardViewModel } from './board-view-model.ts';
import { PageViewModel } from './page-view-model.ts';

test('tools and views work on a board that is no room, and hold nothing once disposed', async () => {
  const window = new FakeWindow();
  const { canvas } = window;
  const board = new PlainBoard();
  const model = new BoardViewModel(board, null, new PageViewModel());
  const stopMeasuring = measureViewport(model.viewport, canvas, canvas);
  model.viewport.open(canvas, { x: 5, y: 7, zoom: 16 });
  const pointers = new Pointers(canvas, model.editor, model.selection);
  model.caret.press();
  await vi.advanceTimersByTimeAsync(20);
  expect(board.cells).toEqual([[5, 7]]);

  model.viewport.flyTo({ x: 9000, y: 0 });
  expect(window.held).toMatchObject({ observers: 1, timers: 2 });
  expect(Math.min(window.held.listeners, board.listeners.size)).toBeGreaterThan(0);
  stopMeasuring();
  pointers.dispose();
  model.dispose();

  const point = vi.spyOn(board, 'point');
  model.editor.cursor.value = { x: 1, y: 1 };
  model.viewport.settings.grid.value = false;
  expect(point).not.toHaveBeenCalled();
  expect(window.held).toEqual({ listeners: 0, observers: 0, timers: 0 });
  expect(board.listeners.size).toBe(0);
  expect(document.title).toBeUndefined();
});
