import type { Point } from '@colife/shared/cells/torus.ts';
import { Disposer } from '../board/disposer.ts';
import { type EdgeMark, markNear } from '../view/edge-marks.ts';
import type { Viewport } from '../view/viewport.ts';
import { beginDrag, carryDrag, type Drag, shiftDrag } from './drags.ts';
import type { Editor } from './editor.ts';
import { HoverCarry } from './hover-carry.ts';
import type { Selection } from './selection.ts';
import { absorbSecondPress } from './shield.ts';
import { pixelOf, Zoomer } from './zoomer.ts';

/** How near a press must be to an edge mark, in CSS pixels. */
const MARK_REACH = { mouse: 14, touch: 24 };
const ZOOM_TO_DRAW = 8;

/** Turns mouse, pen and finger input on the canvas into drags of the tool and moves of the camera. */
export class Pointers {
  /** Where each pressed pointer is. */
  private readonly pressed = new Map<number, Point>();
  private readonly viewport: Viewport;
  private readonly zoomer: Zoomer;
  private readonly hoverCarry: HoverCarry;
  private readonly disposer = new Disposer();
  /** Null while the pressed pointers move the camera. */
  private drag: Drag | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly editor: Editor,
    private readonly selection: Selection,
  ) {
    this.viewport = editor.viewport;
    this.hoverCarry = new HoverCarry(editor);
    const { signal } = this.disposer;
    this.zoomer = new Zoomer(canvas, this.viewport, signal);
    canvas.addEventListener('pointerdown', (event) => this.press(event), { signal });
    canvas.addEventListener('pointermove', (event) => this.move(event), { signal });
    canvas.addEventListener('pointerup', (event) => this.release(event), { signal });
    canvas.addEventListener('pointercancel', (event) => this.release(event), { signal });
    canvas.addEventListener('pointerleave', (event) => this.leave(event), { signal });
    canvas.addEventListener('wheel', (event) => this.hover(event), { passive: true, signal });
    // A press must not put the keyboard's focus ring on the canvas, nor start the middle button's scrolling.
    canvas.addEventListener('mousedown', (event) => event.preventDefault(), { signal });
    // Windows opens the menu on release, over whatever the drag ended on.
    let pressedCanvas = false;
    addEventListener('pointerdown', (event) => (pressedCanvas = event.target === canvas), { signal });
    const blockMenu = (event: Event): void => {
      if (pressedCanvas || event.target === canvas) event.preventDefault();
    };
    addEventListener('contextmenu', blockMenu, { signal });
  }

  dispose(): void {
    this.cancel();
    this.disposer.dispose();
  }

  /** False if there was nothing to cancel. */
  cancel(): boolean {
    const { drag } = this;
    this.drag = null;
    drag?.cancel();
    return drag !== null;
  }

  private press(event: PointerEvent): void {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    getSelection()?.removeAllRanges();
    const pixel = pixelOf(event, this.canvas);
    const mark = event.button === 0 && this.pressed.size === 0 && this.markAt(event);
    if (mark) {
      this.viewport.flyTo(mark.target);
      absorbSecondPress(event);
      return;
    }
    this.canvas.setPointerCapture(event.pointerId);
    this.pressed.set(event.pointerId, pixel);
    // A second finger shows that the first was not meant to draw.
    if (this.pressed.size > 1) this.cancel();
    else if (event.button === 0) this.drag = this.beginTool(event, pixel);
    if (!this.drag) this.canvas.dataset.pointer = 'panning';
  }

  private beginTool(event: PointerEvent, pixel: Point): Drag | null {
    const { editor, viewport } = this;
    const cell = viewport.camera.cellAt(pixel);
    editor.cursor.value = cell;
    if (editor.floating.value?.pinned) return shiftDrag(editor, cell);
    if (editor.floating.value) {
      // A finger hides the piece and cannot hover, so it only carries it; a button places it.
      return carryDrag(editor, cell, () => event.pointerType === 'touch' || editor.place(event.shiftKey));
    }
    if (!viewport.camera.shows(cell) && editor.tool.value !== 'select') return null;
    const drag = beginDrag(editor, this.selection, cell);
    if (!drag && editor.tool.value !== 'hand' && event.pointerType !== 'touch') offerZoom(editor, cell);
    return drag;
  }

  private move(event: PointerEvent): void {
    const before = this.pressed.get(event.pointerId);
    const pixel = pixelOf(event, this.canvas);
    if (before && this.drag) {
      // The browser merges moves to one a frame; the merged ones keep a fast curve round.
      for (const step of [...(event.getCoalescedEvents?.() ?? []), event]) {
        this.drag.move(this.viewport.camera.cellAt(pixelOf(step, this.canvas)), event.shiftKey);
      }
    } else if (before) {
      this.steer(event.pointerId, before, pixel);
    }
    if (before) this.pressed.set(event.pointerId, pixel);
    this.hover(event);
  }

  /** One pointer pans. Two pan by their midpoint and zoom by their distance. */
  private steer(id: number, from: Point, to: Point): void {
    const other = [...this.pressed].find(([each]) => each !== id)?.[1];
    const share = other ? 0.5 : 1;
    this.viewport.move((camera) => camera.drag((to.x - from.x) * share, (to.y - from.y) * share));
    if (!other) return;
    const [was, is] = [from, to].map(({ x, y }) => Math.max(1, Math.hypot(x - other.x, y - other.y)));
    this.zoomer.zoomBy(is / was, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
  }

  private hover(event: MouseEvent): void {
    const { editor, canvas } = this;
    const cell = this.viewport.camera.cellAt(pixelOf(event, canvas));
    const last = editor.cursor.value;
    if (!this.viewport.camera.shows(cell)) editor.cursor.value = null;
    else if (last?.x !== cell.x || last.y !== cell.y) editor.cursor.value = cell;
    if (this.pressed.size > 0) return;
    this.hoverCarry.move(event, cell);
    canvas.dataset.pointer = this.markAt(event) ? 'mark' : '';
  }

  private leave(event: PointerEvent): void {
    this.editor.cursor.value = null;
    this.hoverCarry.leave(event);
  }

  private release(event: PointerEvent): void {
    if (!this.pressed.delete(event.pointerId)) return;
    if (event.type === 'pointercancel') this.cancel();
    const floated = this.editor.floating.value !== null;
    this.drag?.finish();
    if (this.drag && floated && event.pointerType !== 'touch') absorbSecondPress(event);
    this.drag = null;
    this.canvas.dataset.pointer = '';
  }

  private markAt(event: MouseEvent): EdgeMark | undefined {
    const touch = event instanceof PointerEvent && event.pointerType === 'touch';
    const reach = MARK_REACH[touch ? 'touch' : 'mouse'] * this.viewport.camera.ratio;
    return markNear(this.viewport.marks, pixelOf(event, this.canvas), reach);
  }
}

export function offerZoom({ viewport, notify }: Editor, cell: Point): void {
  notify({
    text: 'A pixel is many cells at this scale, so drawing needs a closer look.',
    offer: {
      label: 'Zoom in here',
      accept: () => viewport.move((camera) => camera.goTo({ ...cell, zoom: ZOOM_TO_DRAW })),
    },
  });
}
