// What the raster paints for cells with colours or states.
import type { Cells } from '@colife/shared/cells/cells.ts';
import { type CellFormat, HISTORY_STATES } from '@colife/shared/cells/states.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { GhostLayer } from './overlay.ts';
import { type Palette, stateColour, strokeColour, toPixel } from './palette.ts';
import type { Layer } from './raster.ts';
import type { ColourLook } from './settings.ts';

/** How much of a player's colour is left in a cell that they are erasing. */
const ERASED_TINT = 0.22;

let lastShades = { key: '', shades: [0] };

/** The pixel of each state. */
export function shadesOf(format: CellFormat, palette: Palette): number[] {
  const key = `${format.kind} ${format.states} ${palette.ground}`;
  if (key !== lastShades.key) {
    const length = format.kind === 'history' ? HISTORY_STATES : format.states;
    const shade = (_: unknown, state: number): number =>
      toPixel(state === 0 ? palette.ground : stateColour(state, format, palette));
    lastShades = { key, shades: Array.from({ length }, shade) };
  }
  return lastShades.shades;
}

export function pictureLayers(
  { tiles, window, states }: Picture,
  palette: Palette,
  look: ColourLook,
): Layer[] {
  if (!window) return [];
  const alive = { tiles, level: window.level, pixel: toPixel(palette.cell) };
  if (hasStates(tiles)) return [{ ...alive, shades: shadesOf({ kind: tiles.kind, states }, palette) }];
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
  { states }: Picture,
  palette: Palette,
): Layer {
  const pixel = toPixel(colour, palette.ground, alive ? 1 : ERASED_TINT);
  if (!alive || !hasStates(cells)) return { tiles: cells.occupied(), level: 0, pixel, offset };
  return {
    tiles: cells,
    level: 0,
    pixel,
    offset,
    shades: shadesOf({ kind: cells.kind, states }, palette).with(1, pixel),
  };
}

function hasStates({ kind, further }: Cells): boolean {
  return kind !== 'colours' && further.length > 0;
}
