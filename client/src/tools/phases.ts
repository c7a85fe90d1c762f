// Where a still life or an oscillator can be, whatever the generation. It is worked out cell by cell from the
// rule's table, since the tools also serve a page that has no kernel.
import { Cells } from '@colife/shared/cells/cells.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { isPlainRule } from '@colife/shared/rule/rule-facts.ts';
import type { Piece } from './piece.ts';

const LONGEST_PERIOD = 256;
/** Summed over the generations that are tried, so that the page is not held up. */
const MOST_CELLS = 50_000;
/** In the order of the bits of a rule table's index. */
const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));

/** The cells of its box that a piece on its own ever holds. Null unless it is soon as it began. */
export function allPhases({ cells, box }: Piece, rule: string): Cells | null {
  const parsed = parseRule(rule);
  if (!isPlainRule(parsed)) return null;
  const population = cells.population();
  const all = new Cells();
  let [phase, work] = [cells, population];
  for (let period = 1; period <= LONGEST_PERIOD && work <= MOST_CELLS; period++) {
    phase = next(phase, parsed.table);
    work += phase.population();
    const inBox = crop(phase, { ...box, x: 0, y: 0 });
    all.addAll(inBox);
    if (inBox.population() === population && inBox.subtract(cells).population() === 0) return all;
  }
  return null;
}

function next(cells: Cells, table: Uint8Array): Cells {
  const [near, living] = [new Cells(), new Cells()];
  cells.forEachCell((x, y) => {
    for (const [dx, dy] of AROUND) near.add(x + dx, y + dy);
  });
  near.forEachCell((x, y) => {
    const index = AROUND.reduce(
      (bits, [dx, dy], bit) => bits | (Number(cells.has(x + dx, y + dy)) << bit),
      0,
    );
    if (table[index]) living.add(x, y);
  });
  return living;
}
