// Single cells of a picture. At a level above 0, each answers for the square that holds the cell.
import { colourAt, stateAt } from '@colife/shared/cells/states.ts';
import { isOnPlane, wrap } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

export function isAliveIn(picture: Picture, x: number, y: number): boolean {
  const bit = bitOf(picture, x, y);
  return bit !== null && picture.tiles.has(...bit);
}

export function stateIn(picture: Picture, x: number, y: number): number {
  const bit = bitOf(picture, x, y);
  return bit ? stateAt(picture.tiles, ...bit) : 0;
}

export function colourIn(picture: Picture, x: number, y: number): number | null {
  const bit = bitOf(picture, x, y);
  return bit && colourAt(picture.tiles, ...bit);
}

function bitOf({ size, window, wrap: wraps }: Picture, x: number, y: number): [x: number, y: number] | null {
  if (!wraps && !isOnPlane(x, y, size)) return null;
  const square = 2 ** (window?.level ?? 0);
  return [Math.floor(wrap(x, size[0]) / square), Math.floor(wrap(y, size[1]) / square)];
}
