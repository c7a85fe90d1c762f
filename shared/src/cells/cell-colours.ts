// What cells look like, on the page and in pictures. Colours are #rrggbb.

export type Theme = 'dark' | 'light';

export interface CellColours {
  theme: Theme;
  ground: string;
  cell: string;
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
    theme: 'dark',
    ground: '#10141b',
    cell: '#f1ede2',
    players: PLAYER_FILLS,
  },
  light: {
    theme: 'light',
    ground: '#faf8f2',
    cell: '#1b2230',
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

/** The colour that lies `share` of the way through evenly spaced ones. */
export function gradient(stops: string[], share: number): string {
  const at = share * (stops.length - 1);
  const mixed = mix(stops[Math.ceil(at)], stops[Math.floor(at)], at % 1);
  return `#${mixed.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}
