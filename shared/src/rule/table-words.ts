// A table's fates and its rule, in words for people.
import { countBits } from '../cells/cells.ts';
import type { Fate, StateAt } from './families/family.ts';
import { CENTRE, SHAPES } from './neighbourhood.ts';
import type { TableRule } from './rule-facts.ts';
import { storedTables } from './rule-table.ts';

const NEIGHBOURS = {
  moore: 'the 8 cells around it',
  'von-neumann': 'the 4 cells at its sides',
  hexagonal: '6 of the cells around it, all but the top right and bottom left',
};

export const LIVING_SPACE =
  'Empty space itself comes alive, so the cells shown are those that differ from it.';

/** Those of the nine cells whose state passes a test, as a table's index. */
export function squareOf(stateAt: StateAt, passes: (state: number) => boolean): number {
  let bits = 0;
  for (let bit = 0; bit < 9; bit++) if (passes(stateAt((bit % 3) - 1, ((bit / 3) | 0) - 1))) bits |= 1 << bit;
  return bits;
}

/** The fate that the table gives a cell, where `counts` says which states are neighbours. */
export function tableFates(
  { table, neighbourhood, totalistic }: TableRule,
  generation: number,
  counts: (state: number) => boolean,
): (stateAt: StateAt) => Fate {
  const tables = storedTables(table);
  const fates = tables[generation % tables.length];
  return (stateAt) => {
    const bits = squareOf(stateAt, counts);
    const [lives, willLive] = [(bits & CENTRE) !== 0, fates[bits] === 1];
    const explain = (): string =>
      `${counted(countBits(bits & SHAPES[neighbourhood].mask), 'neighbour')}${totalistic ? '' : ' in this shape'}: ${outcomeOf(lives, willLive)}`;
    return { lives, willLive, explain };
  };
}

export function outcomeOf(lives: boolean, willLive: boolean): string {
  return lives ? (willLive ? 'lives on' : 'dies') : willLive ? 'is born' : 'stays empty';
}

/** `birth` and `survival` are such as "2 or 3 live neighbours", or null for no count at all. */
export function describeCounts(
  birth: string | null,
  survival: string | null,
  alwaysSurvives: boolean,
): string[] {
  const otherwise = alwaysSurvives ? '' : ' Otherwise it dies.';
  return [
    birth ? `An empty cell with ${birth} is born.` : 'No cell is ever born.',
    survival ? `A live cell with ${survival} lives on.${otherwise}` : 'Every live cell dies.',
  ];
}

export function describeTable({ totalistic, neighbourhood, background }: TableRule): string[] {
  const sentences = [`At each step, every cell looks at ${NEIGHBOURS[neighbourhood]}.`];
  if (totalistic) {
    const most = SHAPES[neighbourhood].neighbours;
    const [birth, survival] = [totalistic.birth, totalistic.survival].map((counts) =>
      countsInWords(counts, most),
    );
    sentences.push(...describeCounts(birth, survival, totalistic.survival === 2 ** (most + 1) - 1));
  } else {
    sentences.push(
      'Whether it lives depends on how many of them are alive, and on the shape that they make.',
    );
  }
  if (background !== 'dead') sentences.push(LIVING_SPACE);
  return sentences;
}

/** Bit n of `counts` stands for n neighbours. */
function countsInWords(counts: number, most: number): string | null {
  const listed = Array.from({ length: most + 1 }, (_, count) => count).filter(
    (count) => (counts >> count) & 1,
  );
  if (listed.length === 0) return null;
  if (listed.length > most) return 'any number of live neighbours';
  const last = counted(listed.pop() as number, 'live neighbour');
  return listed.length === 0 ? `exactly ${last}` : `${listed.join(', ')} or ${last}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
