import { CELL_COLOURS, type CellColours, mix, PLAYER_FILLS } from '@colife/shared/cells/cell-colours.ts';

export { gradient } from '@colife/shared/cells/cell-colours.ts';

/** The colours of the canvas, as #rrggbb. Those of the controls are in ui/styles/theme.css. */
export interface Palette extends CellColours {
  grid: string;
  /** Every tenth line of the grid. */
  majorGrid: string;
  /** The lines through the origin. */
  axis: string;
  seam: string;
  /** What lies around a torus that is smaller than the screen. */
  outside: string;
  accent: string;
  mark: string;
  /** For a cell that goes. It shows on live cells too. */
  loss: string;
  /** From the oldest cell to a newborn. */
  ages: string[];
  /** From a lone cell under a pixel to a crowd. */
  densities: string[];
  /** Where a cell has just died. */
  trail: string;
  envelope: string;
}

export const DARK: Palette = {
  ...CELL_COLOURS.dark,
  grid: '#181d26',
  majorGrid: '#212834',
  axis: '#3a4456',
  seam: '#71809a',
  outside: '#090b10',
  accent: '#f6b73c',
  mark: '#3ddc84',
  loss: '#e5484d',
  ages: ['#5b8def', '#b678e0', '#f58a5e', '#fff3a3'],
  densities: ['#4a66a8', '#3fb0b8', '#fff3c4'],
  trail: '#3f6fd0',
  envelope: '#21396b',
};

export const LIGHT: Palette = {
  ...CELL_COLOURS.light,
  grid: '#efece3',
  majorGrid: '#e3dfd3',
  axis: '#c2bca9',
  seam: '#8b8573',
  outside: '#e9e5da',
  accent: '#c07c00',
  mark: '#12a150',
  loss: '#e5484d',
  ages: ['#1b2f6b', '#8a2f9e', '#d93a3a', '#e08600'],
  densities: ['#7fa3cf', '#2b7a96', '#141a33'],
  trail: '#79a8ea',
  envelope: '#c9dbf3',
};

export const COLOUR_NAMES: string[] = [
  'Sky blue',
  'Orange',
  'Pink',
  'Green',
  'Blue',
  'Red',
  'Yellow',
  'Grey',
];

export interface PlayerColour {
  fill: string;
  /** For text on the fill. */
  ink: string;
}

export function playerColour(index: number): PlayerColour {
  const fill = PLAYER_FILLS[index % PLAYER_FILLS.length];
  return { fill, ink: fill === '#0072b2' ? '#ffffff' : '#05070a' };
}

/** The colour of a player's strokes and outlines. */
export function strokeColour(index: number, { players }: Palette): string {
  return players[index % players.length];
}

/** An opaque pixel as a Uint32Array over ImageData holds it, `strength` of the way from `under` to `colour`. */
export function toPixel(colour: string, under: string = colour, strength = 1): number {
  return new Uint32Array(Uint8Array.of(...mix(colour, under, strength), 255).buffer)[0];
}
