// `@NAMES` and `@COLORS`. As in Golly, a line that makes no sense is passed over, since no cell depends on it.
import { type CellColours, channels, gradient, PLAYER_FILLS } from '../../../cells/cell-colours.ts';
import { printable } from '../../../quoted.ts';
import type { Line } from './sections.ts';

const LONGEST_NAME = 60;
/** How far a state's brightness must be from the ground's, of 255. */
const LEAST_CONTRAST = 48;

export function readNames(lines: Line[]): Map<number, string> {
  const named = lines.map(({ text }) => /^(\d+)\s+([^#]+)/.exec(text)).filter((match) => match !== null);
  return new Map(
    named.map(([, state, name]) => [Number(state), printable(name).trim().slice(0, LONGEST_NAME)]),
  );
}

/** A line has a state and its colour, or the two ends of a gradient through all states from 1. */
export function readColours(lines: Line[], states: number): (string | undefined)[] {
  const colours: string[] = [];
  const numbers = lines.map(
    ({ text }) => /^[\d\s]*/.exec(text)?.[0].trim().split(/\s+/, 6).map(Number) ?? [],
  );
  const lastGradient = numbers.findLastIndex(({ length }) => length === 6);
  for (let state = 1; lastGradient >= 0 && state < states; state++) {
    const ends = [0, 3].map((at) => hex(numbers[lastGradient].slice(at, at + 3)));
    colours[state] = gradient(ends, (state - 1) / Math.max(1, states - 2));
  }
  for (const [at, [state, ...colour]] of numbers.entries()) {
    const isOverridden = state > 0 && at < lastGradient;
    if ((colour.length === 3 || colour.length === 4) && state < states && !isOverridden)
      colours[state] = hex(colour.slice(0, 3));
  }
  return colours;
}

/** For a state to which its file gives no colour. */
export function defaultColour(state: number, { cell }: CellColours): string {
  if (state === 1) return cell;
  const round = Math.floor((state - 2) / PLAYER_FILLS.length);
  return gradient([PLAYER_FILLS[(state - 2) % PLAYER_FILLS.length], cell], ((round * 0.382) % 1) * 0.7);
}

/**
 * A file's colours are made for its own ground, and Golly's is dark. On a ground of the other kind they keep their
 * hue, and light and dark change places. What would still be hard to see is moved away from the ground.
 */
export function onGround(
  colour: string,
  ownGround: string | undefined,
  { ground, cell }: CellColours,
): string {
  const given = channels(colour);
  const isOtherKind = brightness(ownGround ?? '#000000') > 127 !== brightness(ground) > 127;
  const lift = isOtherKind ? 255 - Math.max(...given) - Math.min(...given) : 0;
  const turned = hex(given.map((value) => value + lift));
  const [from, to] = [turned, cell].map((each) => Math.abs(brightness(each) - brightness(ground)));
  return from >= LEAST_CONTRAST ? turned : gradient([turned, cell], (LEAST_CONTRAST - from) / (to - from));
}

function brightness(colour: string): number {
  const [red, green, blue] = channels(colour);
  return 0.3 * red + 0.59 * green + 0.11 * blue;
}

function hex(values: number[]): string {
  return `#${values.map((value) => Math.min(255, value).toString(16).padStart(2, '0')).join('')}`;
}
