// Where cells may live that the picture does not hold yet. Left plain, such a place would look empty.

import { tileSpan } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { Axis } from './axis.ts';
import type { Camera } from './camera.ts';
import type { Pen } from './guides.ts';

/** In CSS pixels. */
const STRIPE_GAP = 14;

type Stretch = [first: number, length: number];

/** The parts of the screen, in its pixels, that lie within the pattern's bounds and outside the picture's tiles. */
export function missingBoxes({ bounds, window }: Picture, { across, down }: Camera): Box[] {
  if (!bounds) return [];
  const { level, x, y, columns, rows } = window ?? { level: 0, x: 0, y: 0, columns: 0, rows: 0 };
  const span = tileSpan(level);
  const strips = piecesAlong(down, [bounds.y, bounds.height], [y * span, rows * span]);
  return piecesAlong(across, [bounds.x, bounds.width], [x * span, columns * span]).flatMap((column) =>
    strips
      .filter((strip) => !strip.isHeld || !column.isHeld)
      .map((strip) => ({ x: column.pixel, y: strip.pixel, width: column.length, height: strip.length })),
  );
}

/** What shows of `life`, cut wherever `held` begins or ends. */
function piecesAlong(
  axis: Axis,
  life: Stretch,
  held: Stretch,
): { pixel: number; length: number; isHeld: boolean }[] {
  const [from, to] = axis.visible();
  const copiesOf = ([first, length]: Stretch): number[][] =>
    axis.copies(first, length).map((at) => [at, at + length]);
  const [living, holding] = [life, held].map(copiesOf);
  const cuts = [...new Set([from, to, ...living.flat(), ...holding.flat()])]
    .filter((cell) => cell >= from && cell <= to)
    .sort((a, b) => a - b);
  return cuts.slice(0, -1).flatMap((cell, index) => {
    const hasCell = ([first, end]: number[]): boolean => first <= cell && cell < end;
    const pixel = axis.toPixel(cell);
    const length = axis.toPixel(cuts[index + 1]) - pixel;
    return living.some(hasCell) ? [{ pixel, length, isHeld: holding.some(hasCell) }] : [];
  });
}

export function drawMissing({ context, camera, palette }: Pen, boxes: readonly Box[]): void {
  const { screen, ratio } = camera;
  context.save();
  context.beginPath();
  for (const { x, y, width, height } of boxes) context.rect(x, y, width, height);
  context.clip();
  context.beginPath();
  for (let x = 0; x < screen.width + screen.height; x += STRIPE_GAP * ratio) {
    context.moveTo(x, 0);
    context.lineTo(0, x);
  }
  context.strokeStyle = `${palette.seam}60`;
  context.lineWidth = ratio;
  context.stroke();
  context.restore();
}
