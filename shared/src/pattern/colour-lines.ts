// No format has a place for colours, so they follow the cells as comment lines. Those hold the pattern once more,
// in the same format, with state 2 + c for a cell of colour c. If all cells have one colour, one line says so.
import { Cells, COLOURS } from '../cells/cells.ts';
import { emptyCells, scoresOf, statesFrom, withColour, withState } from '../cells/states.ts';
import { FULL_SIZE, type Size } from '../cells/torus.ts';
import { mapCells } from '../cells/tree/cell-tree.ts';
import { type Contents, differingParts, distinctChunks } from './contents.ts';
import type { Pattern } from './pattern.ts';

export const COLOUR_LINE = '#C colife-colours: ';

const FIRST_COLOUR = 2;
/** A Generations rule with a state for each colour. */
const CARRIER_RULE = `//${FIRST_COLOUR + COLOURS}`;

export function hasColours(cells: Contents): boolean {
  return scoresOf(distinctChunks(cells)).some(Boolean);
}

/** Empty for a pattern without colours. `write` gives a pattern's text in the format of the file. */
export function colourLines(pattern: Pattern, write: (pattern: Pattern) => string): string {
  if (!hasColours(pattern.cells)) return '';
  const chunks = distinctChunks(pattern.cells);
  const sole = scoresOf(chunks).indexOf(chunks.population());
  if (sole >= 0) return `${COLOUR_LINE}all ${sole}\n`;
  const cells = mapCells(pattern.cells, coloursAsStates);
  const bare = { name: null, author: null, comments: [], labels: [], generation: null };
  return write({ ...pattern, ...bare, cells, rule: CARRIER_RULE }).replace(/^(?=.)/gm, COLOUR_LINE);
}

/** Null if the lines are for other cells, as they are once another program has changed the pattern. */
export function withColourLines(
  { cells, size }: Pattern,
  lines: string[],
  read: (text: string) => Pattern,
): Contents | null {
  if (cells.kind !== 'plain') return null;
  const sole = lines.length === 1 ? Number(/^all (\d)$/.exec(lines[0])?.[1]) : Number.NaN;
  if (sole < COLOURS) return mapCells(cells, (all) => withColour(all, sole));
  const carrier = read(lines.join('\n'));
  if (carrier.rule !== CARRIER_RULE || String(carrier.size) !== String(size)) return null;
  const alive = mapCells(carrier.cells, (all) => all.alive());
  return areEqual(cells, alive, size ?? FULL_SIZE) ? mapCells(carrier.cells, statesAsColours) : null;
}

function areEqual(one: Contents, other: Contents, size: Size): boolean {
  if (one.population() !== other.population()) return false;
  const [ours, theirs] = differingParts(one, other, size);
  const isListed = ours instanceof Cells && theirs instanceof Cells;
  return (isListed ? ours.copy().subtract(theirs) : ours).population() === 0;
}

function coloursAsStates(cells: Cells): Cells {
  return cells.further.reduce(
    (all, plane, colour) => all.addAll(withState(plane, 'generations', FIRST_COLOUR + colour)),
    withState(cells, 'generations', 1),
  );
}

function statesAsColours(cells: Cells): Cells {
  const coloured = emptyCells('colours').addBitmap(cells);
  for (let colour = 0; colour < COLOURS; colour++) {
    const state = FIRST_COLOUR + colour;
    coloured.plane(1 + colour).addAll(statesFrom(cells, state).subtract(statesFrom(cells, state + 1)));
  }
  return coloured;
}
