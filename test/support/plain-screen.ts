import { vi } from 'vitest';
import type { Board, BoardFiles } from '../../client/src/board/board.ts';
import { Pointers } from '../../client/src/tools/pointers.ts';
import { BoardViewModel } from '../../client/src/ui/board/board-view-model.ts';
import { PageViewModel } from '../../client/src/ui/board/page-view-model.ts';
import { listenToKeyboard } from '../../client/src/ui/shell/keyboard.ts';
import { FakeWindow } from './fake-window.ts';
import { PlainBoard } from './plain-board.ts';
import type { Cell } from './plain-life.ts';
// Tools fetch these when first used. On a busy machine the first fetch could outlast `wait`.
import '../../client/src/tools/paste-reading.ts';
import '../../client/src/tools/phases.ts';
import '../../client/src/tools/stepping.ts';

/** The page's tools and keys on any board, without a browser. Cell (0, 0) is in the middle. */
export class BoardScreen<Shown extends Board = Board> {
  readonly window = new FakeWindow();
  readonly model: BoardViewModel;

  constructor(readonly board: Shown) {
    this.model = new BoardViewModel(board, {} as BoardFiles, new PageViewModel());
    const { viewport, editor, selection } = this.model;
    const canvas = this.window.canvas as unknown as HTMLCanvasElement;
    viewport.camera.resize(canvas.width, canvas.height, 1);
    viewport.camera.openArea = viewport.camera.screen;
    viewport.open(canvas, { x: 0, y: 0, zoom: 16 });
    const pointers = new Pointers(canvas, editor, selection);
    listenToKeyboard(this.model, null, pointers, new AbortController().signal);
  }

  async wait(ms = 0): Promise<void> {
    await vi.advanceTimersByTimeAsync(0);
    // Tools fetch some of their code when it is first used, which takes real time.
    await vi.dynamicImportSettled();
    await vi.advanceTimersByTimeAsync(ms);
  }

  /** Keys such as "x", "Shift+ArrowUp" and "Control+z". */
  async press(...chords: string[]): Promise<void> {
    for (const chord of chords) {
      const key = chord.replace(/^(Control\+|Shift\+)+/, '').replace('Space', ' ');
      const held = { ctrlKey: chord.includes('Control+'), shiftKey: chord.includes('Shift+') };
      this.window.dispatchEvent(eventWith('keydown', { key, code: '', ...held }));
      await this.wait();
    }
  }

  /** A pointer event over a cell. */
  point(type: 'down' | 'move' | 'up' | 'leave', [x, y]: Cell, fields: object = {}): void {
    const { across, down } = this.model.viewport.camera;
    const place = { clientX: across.toPixel(x + 0.5), clientY: down.toPixel(y + 0.5) };
    const pointer = { pointerId: 1, pointerType: 'mouse', button: 0 };
    this.window.canvas.dispatchEvent(eventWith(`pointer${type}`, { ...place, ...pointer, ...fields }));
  }
}

export class PlainScreen extends BoardScreen<PlainBoard> {
  constructor(cells: Cell[] = []) {
    super(new PlainBoard(cells));
  }
}

function eventWith(type: string, fields: object): Event {
  return Object.defineProperty(Object.assign(new Event(type), fields), 'timeStamp', { value: Date.now() });
}
