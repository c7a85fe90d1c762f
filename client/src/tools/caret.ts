import type { Point } from '@colife/shared/cells/torus.ts';
import { Disposer } from '../board/disposer.ts';
import type { Overlay } from '../view/overlay.ts';
import { playerColour } from '../view/palette.ts';
import { beginDrag, type Drag } from './drags.ts';
import type { Editor } from './editor.ts';
import { offerZoom } from './pointers.ts';
import type { Selection } from './selection.ts';

/** The keyboard's pointer: it is moved cell by cell, and pressed once for each end of a drag. */
export class Caret {
  private cell: Point | null = null;
  private drag: Drag | null = null;
  private readonly disposer = new Disposer();

  constructor(
    private readonly editor: Editor,
    private readonly selection: Selection,
  ) {
    this.disposer.add(editor.viewport.decorate((overlay) => this.decorate(overlay)));
    addEventListener('pointerdown', () => this.hide(), { capture: true, signal: this.disposer.signal });
  }

  dispose(): void {
    this.dropDrag();
    this.disposer.dispose();
  }

  /** By so many bits of the screen's level. The camera keeps the caret in sight. */
  move(dx: number, dy: number): void {
    const { viewport } = this.editor;
    const span = 2 ** viewport.camera.level;
    const from = this.position();
    const cell = { x: from.x + dx * span, y: from.y + dy * span };
    if (!this.inOpenArea(cell))
      viewport.move((camera) => camera.drag(-dx * camera.pitch, -dy * camera.pitch));
    this.show(cell);
    this.drag?.move(cell, false);
  }

  press(): void {
    const { editor } = this;
    if (editor.floating.value && !this.drag) {
      void editor.place();
      return;
    }
    const cell = this.position();
    this.show(cell);
    if (this.drag) {
      this.drag.move(cell, false);
    } else {
      this.drag = beginDrag(editor, this.selection, cell);
      if (!this.drag && editor.tool.value !== 'hand') offerZoom(editor, cell);
      if (editor.tool.value !== 'pencil' && editor.tool.value !== 'eraser') return;
    }
    this.drag?.finish();
    this.drag = null;
  }

  /** False if there was no drag to drop. */
  dropDrag(): boolean {
    const { drag } = this;
    this.drag = null;
    drag?.cancel();
    return drag !== null;
  }

  hide(): void {
    this.dropDrag();
    this.cell = null;
    this.editor.viewport.redraw();
  }

  private position(): Point {
    const { camera } = this.editor.viewport;
    return this.cell && camera.shows(this.cell) ? this.cell : camera.cellAt(camera.focus);
  }

  private inOpenArea({ x, y }: Point): boolean {
    const { camera } = this.editor.viewport;
    return camera.isOpen({ x: camera.across.toPixel(x), y: camera.down.toPixel(y) });
  }

  private show(cell: Point): void {
    this.cell = cell;
    this.editor.cursor.value = cell;
  }

  private decorate({ cursors }: Overlay): void {
    if (!this.cell) return;
    cursors.push({ cell: this.cell, name: 'You', colour: playerColour(this.editor.board.colour) });
  }
}
