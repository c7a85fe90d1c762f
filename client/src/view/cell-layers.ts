// What the raster paints for cells with colours or states.
import type { Cells } from '@colife/shared/cells/cells.ts';
import { holdsStates } from '@colife/shared/cells/plane-layouts.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { GhostLayer } from './overlay.ts';
import { type Palette, strokeColour, toPixel } from './palette.ts';
import type { Layer } from './raster.ts';
import type { ColourLook } from './settings.ts';

/** How much of a player's colour is left in a cell that they are erasing. */
const ERASED_TINT = 0.22;

/** `shades` has the pixel of each state. */
export function pictureLayers(
  { tiles, window }: Picture,
  shades: number[],
  palette: Palette,
  look: ColourLook,
): Layer[] {
  if (!window) return [];
  const alive = { tiles, level: window.level, pixel: toPixel(palette.cell) };
  if (hasStates(tiles)) return [{ ...alive, shades }];
  const colours = look === 'off' ? [] : tiles.further;
  return [
    alive,
    ...colours.map((plane, colour) => ({
      ...alive,
      tiles: plane,
      pixel: toPixel(strokeColour(colour, palette)),
    })),
  ];
}

/** State 1 shows in the colour of whoever holds it. */
export function ghostLayer(
  { cells, alive, colour, offset }: GhostLayer,
  shades: number[],
  palette: Palette,
): Layer {
  const pixel = toPixel(colour, palette.ground, alive ? 1 : ERASED_TINT);
  if (!alive || !hasStates(cells)) return { tiles: cells.occupied(), level: 0, pixel, offset };
  return { tiles: cells, level: 0, pixel, offset, shades: shades.with(1, pixel) };
}

function hasStates({ kind, further }: Cells): boolean {
  return holdsStates(kind) && further.length > 0;
}
