import type { Box, Point } from '@colife/shared/cells/torus.ts';
import type { Editor, Floating } from './editor.ts';

/** A pointer that stays this long has chosen a place. */
const REST_MS = 400;
/** So has one that shows up this many CSS pixels away without travelling there, as a pen does. */
const LEAP = 120;

/**
 * Keeps the floating piece under a hovering pointer. When the pointer leaves for a button, the piece goes
 * back to where it last rested, so that the way to Place does not move it.
 */
export class HoverCarry {
  private last: { event: MouseEvent; carried: Floating | null } | null = null;
  private rested: Box | undefined;

  constructor(private readonly editor: Editor) {}

  move(event: MouseEvent, cell: Point): void {
    const { floating } = this.editor;
    if (floating.value?.pinned) return;
    if (!this.isOnItsWay(event)) this.rested = floating.value?.box;
    this.editor.floatTo(cell);
    this.last = { event, carried: floating.value };
  }

  leave(event: MouseEvent): void {
    const { rested, editor } = this;
    const floating = editor.floating.value;
    if (floating && rested && this.isOnItsWay(event)) editor.floating.value = { ...floating, box: rested };
    this.last = null;
  }

  /** False also when a key has moved or turned the piece since. */
  private isOnItsWay({ timeStamp, clientX, clientY }: MouseEvent): boolean {
    if (this.last?.carried !== this.editor.floating.value) return false;
    const { event } = this.last;
    return (
      timeStamp - event.timeStamp < REST_MS &&
      Math.hypot(clientX - event.clientX, clientY - event.clientY) < LEAP
    );
  }
}
