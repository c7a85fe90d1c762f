import type { CellFormat } from '@colife/shared/cells/states.ts';

/** The colours of the canvas, as #rrggbb. Those of the controls are in ui/styles/theme.css. */
export interface Palette {
  ground: string;
  cell: string;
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
  /** States 2 to 6 of a History rule. */
  history: string[];
  /** A dying cell of a Generations rule goes through these. */
  dying: string[];
  /** From the oldest cell to a newborn. */
  ages: string[];
  /** From a lone cell under a pixel to a crowd. */
  densities: string[];
  /** Where a cell has just died. */
  trail: string;
  envelope: string;
}

export const DARK: Palette = {
  ground: '#10141b',
  cell: '#f1ede2',
  grid: '#181d26',
  majorGrid: '#212834',
  axis: '#3a4456',
  seam: '#71809a',
  outside: '#090b10',
  accent: '#f6b73c',
  mark: '#3ddc84',
  history: ['#21396b', '#ffb3e6', '#d1452e', '#f0e442', '#7d8694'],
  dying: ['#f6a23c', '#d6456b', '#6a3fa8', '#26305c'],
  ages: ['#5b8def', '#b678e0', '#f58a5e', '#fff3a3'],
  densities: ['#4a66a8', '#3fb0b8', '#fff3c4'],
  trail: '#3f6fd0',
  envelope: '#21396b',
};

export const LIGHT: Palette = {
  ground: '#faf8f2',
  cell: '#1b2230',
  grid: '#efece3',
  majorGrid: '#e3dfd3',
  axis: '#c2bca9',
  seam: '#8b8573',
  outside: '#e9e5da',
  accent: '#c07c00',
  mark: '#12a150',
  history: ['#c9dbf3', '#7a1f8f', '#f08a6e', '#00734f', '#8f8a7c'],
  dying: ['#d9482b', '#ee8f3a', '#e9c46a', '#e3e0c0'],
  ages: ['#1b2f6b', '#8a2f9e', '#d93a3a', '#e08600'],
  densities: ['#7fa3cf', '#2b7a96', '#141a33'],
  trail: '#79a8ea',
  envelope: '#c9dbf3',
};

export interface PlayerColour {
  fill: string;
  /** For text on the fill. */
  ink: string;
}

/** Okabe and Ito's set for every kind of colour vision, with grey for black so that it shows in the dark. */
const PLAYER_FILLS = ['#56b4e9', '#e69f00', '#cc79a7', '#009e73', '#0072b2', '#d55e00', '#f0e442', '#999999'];

export function playerColour(index: number): PlayerColour {
  const fill = PLAYER_FILLS[index % PLAYER_FILLS.length];
  return { fill, ink: fill === '#0072b2' ? '#ffffff' : '#05070a' };
}

/** The colour of a player's strokes and outlines. Yellow alone is too faint on paper. */
export function strokeColour(index: number, palette: Palette): string {
  const { fill } = playerColour(index);
  return palette === LIGHT && fill === '#f0e442' ? '#b8aa00' : fill;
}

function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

function mix(colour: string, under: string, strength: number): number[] {
  const base = channels(under);
  return channels(colour).map((value, at) => Math.round(base[at] + (value - base[at]) * strength));
}

/** Of a state from 1 on. */
export function stateColour(state: number, { kind, states }: CellFormat, palette: Palette): string {
  if (state === 1) return palette.cell;
  if (kind === 'history') return palette.history[state - 2];
  return gradient(palette.dying, Math.min(1, (state - 2) / Math.max(2, states - 3)));
}

/** The colour that lies `share` of the way through evenly spaced ones. */
export function gradient(stops: string[], share: number): string {
  const at = share * (stops.length - 1);
  const mixed = mix(stops[Math.ceil(at)], stops[Math.floor(at)], at % 1);
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** An opaque pixel as a Uint32Array over ImageData holds it, `strength` of the way from `under` to `colour`. */
export function toPixel(colour: string, under: string = colour, strength = 1): number {
  return new Uint32Array(Uint8Array.of(...mix(colour, under, strength), 255).buffer)[0];
}
