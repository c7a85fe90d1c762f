// Rules written as lists of neighbour counts for birth and survival, with or without letters.
import { countBits } from '../cells/cells.ts';
import { badRule } from './bad-rule.ts';
import { arrangementsOf, exampleOf, lettersOf } from './hensel.ts';
import { CENTRE, type Neighbourhood, type NeighbourhoodShape, SHAPES } from './neighbourhood.ts';

const LIST = '((?:\\d[-aceijknqrtwyz\\d]*)?)';

/** Each spelling, and whether its first list is the births. */
const SPELLINGS: [spelling: RegExp, birthFirst: boolean][] = [
  [new RegExp(`^b${LIST}(?:(?:/s?|s)${LIST})?$`), true],
  [new RegExp(`^s${LIST}(?:(?:/b?|b)${LIST})?$`), false],
  [new RegExp(`^${LIST}/s${LIST}$`), true],
  [new RegExp(`^${LIST}/b?${LIST}$`), false],
];

/** The two lists of a rule, in their canonical spelling. */
export interface CountRule {
  birth: string;
  survival: string;
  table: Uint8Array;
  neighbourhood: Neighbourhood;
}

/** Takes lower case without spaces, and the rule as typed for messages. Null if it is not of this form. */
export function readCounts(compact: string, text: string): CountRule | null {
  const neighbourhood = compact.endsWith('v') ? 'von-neumann' : compact.endsWith('h') ? 'hexagonal' : 'moore';
  const shape = SHAPES[neighbourhood];
  const lists = splitLists(compact.slice(0, compact.length - shape.suffix.length));
  if (!lists) return null;
  const table = new Uint8Array(512);
  fillTable(table, lists.birth, 0, shape, text);
  fillTable(table, lists.survival, CENTRE, shape, text);
  return {
    birth: spellList(table, 0, shape),
    survival: spellList(table, CENTRE, shape),
    table,
    neighbourhood,
  };
}

function splitLists(compact: string): { birth: string; survival: string } | null {
  for (const [spelling, birthFirst] of SPELLINGS) {
    const match = spelling.exec(compact);
    if (!match) continue;
    const [, first, second = ''] = match;
    return birthFirst ? { birth: first, survival: second } : { birth: second, survival: first };
  }
  return null;
}

function fillTable(
  table: Uint8Array,
  list: string,
  centre: number,
  shape: NeighbourhoodShape,
  text: string,
): void {
  for (const [item, digit, minus, letters] of list.matchAll(/(\d)(-?)(\D*)/g)) {
    const count = Number(digit);
    if (count > shape.neighbours)
      throw badRule(text, `counts ${count} of only ${shape.neighbours} neighbours`);
    // As in Golly, a minus with no letters takes nothing away.
    if (letters === '') {
      for (let bits = 0; bits < table.length; bits++) {
        if ((bits & CENTRE) === centre && countBits(bits & shape.mask) === count) table[bits] = 1;
      }
      continue;
    }
    if (shape.suffix) throw badRule(text, `has letters, which cannot go with a final ${shape.suffix}`);
    const known = lettersOf(count);
    if ([...letters].some((letter) => !known.includes(letter))) {
      throw badRule(text, `has "${item}", but ${count} takes ${known.join(' ') || 'no letters'}`);
    }
    for (const letter of known.filter((each) => letters.includes(each) !== (minus === '-'))) {
      for (const bits of arrangementsOf(count, letter)) table[bits | centre] = 1;
    }
  }
}

function spellList(table: Uint8Array, centre: number, shape: NeighbourhoodShape): string {
  let somewhere = 0;
  let notEverywhere = 0;
  for (let bits = 0; bits < table.length; bits++) {
    if ((bits & CENTRE) !== centre) continue;
    if (table[bits] === 1) somewhere |= 1 << countBits(bits & shape.mask);
    else notEverywhere |= 1 << countBits(bits & shape.mask);
  }
  let list = '';
  for (let count = 0; count <= shape.neighbours; count++) {
    if (((somewhere >> count) & 1) === 0) continue;
    list += (notEverywhere >> count) & 1 ? `${count}${spellLetters(table, centre, count)}` : count;
  }
  return list;
}

function spellLetters(table: Uint8Array, centre: number, count: number): string {
  let present = '';
  let absent = '-';
  for (const letter of lettersOf(count)) {
    if (table[exampleOf(count, letter) | centre] === 1) present += letter;
    else absent += letter;
  }
  return absent.length < present.length ? absent : present;
}
