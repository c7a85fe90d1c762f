// What cells look like, on the page and in pictures. Colours are #rrggbb.
import type { CellFormat } from '../cells/states.ts';

export type Theme = 'dark' | 'light';

export interface CellColours {
  ground: string;
  cell: string;
  /** States 2 to 6 of a History rule. */
  history: string[];
  /** A dying cell of a Generations rule goes through these. */
  dying: string[];
  /** The cells and strokes of each player colour. */
  players: string[];
}

/** Okabe and Ito's set for every kind of colour vision, with grey for black so that it shows in the dark. */
export const PLAYER_FILLS: string[] = [
  '#56b4e9',
  '#e69f00',
  '#cc79a7',
  '#009e73',
  '#0072b2',
  '#d55e00',
  '#f0e442',
  '#999999',
];

export const CELL_COLOURS: Record<Theme, CellColours> = {
  dark: {
    ground: '#10141b',
    cell: '#f1ede2',
    history: ['#21396b', '#ffb3e6', '#d1452e', '#f0e442', '#7d8694'],
    dying: ['#f6a23c', '#d6456b', '#6a3fa8', '#26305c'],
    players: PLAYER_FILLS,
  },
  light: {
    ground: '#faf8f2',
    cell: '#1b2230',
    history: ['#c9dbf3', '#7a1f8f', '#f08a6e', '#00734f', '#8f8a7c'],
    dying: ['#d9482b', '#ee8f3a', '#e9c46a', '#e3e0c0'],
    // Yellow alone is too faint on paper.
    players: PLAYER_FILLS.map((fill) => (fill === '#f0e442' ? '#b8aa00' : fill)),
  },
};

export function channels(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

export function mix(colour: string, under: string, strength: number): number[] {
  const base = channels(under);
  return channels(colour).map((value, at) => Math.round(base[at] + (value - base[at]) * strength));
}

/** Of a state from 1 on. */
export function stateColour(state: number, { kind, states }: CellFormat, palette: CellColours): string {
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
