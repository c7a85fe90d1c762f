// `@ICONS`: pictures in the XPM format, or the name of a shape. Icons that make no sense are passed over.
import { type CellColours, channels } from '../../../cells/cell-colours.ts';
import { onGround } from './looks.ts';
import { type FileRule, RULE_FILE } from './rule-file.ts';
import { sectionsOf } from './sections.ts';

/** One square below the other, for each state from 1 on. */
export interface Icons {
  side: number;
  /** Red, green, blue and opacity. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** Rows of colours such as `#ffffff`, of which black is clear. */
type Sheet = string[][];

const SIDES = [7, 15, 31];

/** x and y go from -1 to 1. */
const SHAPES = new Map<string, (x: number, y: number, state: number) => boolean>([
  ['circles', (x, y) => x * x + y * y < 0.9],
  ['diamonds', (x, y) => Math.abs(x) + Math.abs(y) < 1],
  ['hexagons', (x, y) => Math.abs(x - y) < 1],
  ['triangles', (x, y, state) => (state & (x < y ? 1 : 2)) !== 0],
]);

/** Null if the rule has none. Grey icons take the colour of their state. */
export function iconsOf(rule: FileRule, look: CellColours): Icons | null {
  const lines =
    sectionsOf(rule.text)
      .find(({ name }) => name === 'ICONS')
      ?.lines.map(({ text }) => text) ?? [];
  const sheets = lines
    .join('\n')
    .split(/^XPM$/m)
    .slice(1)
    .map(readXpm)
    .filter((each) => each !== null);
  const sheet = sheets.sort((a, b) => b[0].length - a[0].length)[0] ?? shapeSheet(lines);
  if (!sheet) return null;
  const side = sheet[0].length;
  const used = [...new Set(sheet.flat())];
  const isGrey = used.every((colour) => new Set(channels(colour)).size === 1);
  const shown = new Map(
    used.map((colour) => [colour, channels(isGrey ? colour : onGround(colour, rule.colours[0], look))]),
  );
  const pixels = new Uint8ClampedArray(4 * side * side * (rule.states - 1));
  for (let state = 1, at = 0; state < rule.states; state++) {
    const own = channels(RULE_FILE.stateColour(rule, state, look));
    // The last icon serves all later states.
    const top = Math.min((state - 1) * side, sheet.length - side);
    for (const colour of sheet.slice(top, top + side).flat()) {
      const values = shown.get(colour) as number[];
      pixels.set(isGrey ? [...own, values[0]] : [...values, colour === '#000000' ? 0 : 255], 4 * at++);
    }
  }
  return { side, pixels };
}

function readXpm(text: string): Sheet | null {
  const [header = '', ...strings] = [...text.matchAll(/^"([^"\n]*)"/gm)].map(([, inside]) => inside);
  const [side, height, count, width] = header.trim().split(/\s+/).map(Number);
  const rows = strings.slice(count, count + height);
  if (!SIDES.includes(side) || !(height > 0 && height % side === 0) || rows.length !== height) return null;
  const colours = new Map(
    strings.slice(0, count).map((line) => [line.slice(0, width), colourIn(line.slice(width))]),
  );
  return rows.map((row) =>
    Array.from({ length: side }, (_, x) => colours.get(row.slice(x * width, (x + 1) * width)) ?? '#000000'),
  );
}

/** Some painting programs write four digits for each channel. */
function colourIn(text: string): string {
  const [, ...values] =
    /#(\w\w)\w\w(\w\w)\w\w(\w\w)\w\w/.exec(text) ?? /#(\w\w)(\w\w)(\w\w)/.exec(text) ?? [];
  return /^[\da-f]{6}$/i.test(values.join('')) ? `#${values.join('')}` : '#000000';
}

function shapeSheet(lines: string[]): Sheet | null {
  const holds = lines.map((line) => SHAPES.get(line)).find(Boolean);
  const places = Array.from({ length: 31 }, (_, at) => (at - 15) / 15.5);
  const icon = (state: number): Sheet =>
    places.map((y) => places.map((x) => (holds?.(x, y, state) ? '#ffffff' : '#000000')));
  return holds ? [1, 2, 3].flatMap(icon) : null;
}
