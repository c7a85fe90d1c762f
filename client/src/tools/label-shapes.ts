import { isPin, type Label } from '@colife/shared/pattern/labels.ts';
import type { Board } from '../board/board.ts';
import type { Decorator, Overlay } from '../view/overlay.ts';
import type { Viewport } from '../view/viewport.ts';

/** The board's labels, for a viewport to draw. */
export function labelsDecorator(board: Board, viewport: Viewport): Decorator {
  return (overlay) => drawLabels(board.labels, viewport, overlay);
}

export function drawLabels(
  labels: readonly Label[],
  viewport: Viewport,
  { outlines, captions }: Overlay,
): void {
  if (!viewport.settings.labels.value) return;
  for (const label of labels) {
    if (!isPin(label)) outlines.push({ box: label, colour: viewport.palette.value.seam, style: 'plain' });
    captions.push({ cell: label, text: label.text, anchor: isPin(label) ? 'pin' : 'corner' });
  }
}
