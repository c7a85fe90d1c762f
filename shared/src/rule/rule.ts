import { countBits } from '../cells/cells.ts';
import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';
import { arrangementsOf, lettersOf } from './hensel.ts';
import { CENTRE, type Neighbourhood, type NeighbourhoodShape, SHAPES } from './neighbourhood.ts';
import { ruleNamed } from './rule-names.ts';

export const LIFE_RULE = 'B3/S23';

export interface Rule {
  /** The canonical spelling, such as `B3/S23`. */
  name: string;
  /** 512 entries, 1 where the cell lives next. Bit (dy + 1) * 3 + (dx + 1) of the index is that neighbour. */
  table: Uint8Array;
  /** Null if the arrangement of the neighbours matters. Bit n of `birth` and `survival` stands for n neighbours. */
  totalistic: { neighbourhood: Neighbourhood; birth: number; survival: number } | null;
}

/** The longest canonical spelling has about 100 characters. */
const MAX_LENGTH = 256;

const LIST = '((?:\\d[-aceijknqrtwyz\\d]*)?)';

/** Each spelling, and whether its first list is the births. */
const SPELLINGS: [spelling: RegExp, birthFirst: boolean][] = [
  [new RegExp(`^b${LIST}(?:(?:/s?|s)${LIST})?$`), true],
  [new RegExp(`^s${LIST}(?:(?:/b?|b)${LIST})?$`), false],
  [new RegExp(`^${LIST}/s${LIST}$`), true],
  [new RegExp(`^${LIST}/b?${LIST}$`), false],
];

const OTHER_FAMILIES: [spelling: RegExp, family: string][] = [
  [/^map[a-z\d+/=]{6,}/, 'a MAP rule'],
  [/^r\d+,?[cbst]\d/, 'a Larger than Life rule'],
  [/^w\d+$/, 'a one-dimensional rule'],
  [/^[^/]*\/[^/]*\/[cg]?\d+[vh]?$|^g\d+\/?b|^b[^/]*\/?s[^/]*g\d+$/, 'a multi-state Generations rule'],
  [/investigator$/, 'a multi-state Investigator rule'],
  [/^b[-\dmop]*\/?s[-\dmop]*h$/, 'a non-totalistic hexagonal rule'],
];

/**
 * Reads a two-state rule in any usual spelling: `B3/S23`, `b3s23`, `23/3`, `HighLife`, `B2/S34H`, `B2-a/S12`.
 * Throws a `Refusal` that names the cause for anything else, and for rules with B0.
 */
export function parseRule(text: string): Rule {
  if (typeof text !== 'string') throw new Refusal('bad-rule', `A rule is text, such as "${LIFE_RULE}".`);
  if (text.length > MAX_LENGTH) throw badRule(text, 'is too long');
  const compact = (ruleNamed(text) ?? text).toLowerCase().replace(/\s/g, '').replaceAll('_', '/');
  const neighbourhood = compact.endsWith('v') ? 'von-neumann' : compact.endsWith('h') ? 'hexagonal' : 'moore';
  const shape = SHAPES[neighbourhood];
  const lists = splitLists(compact.slice(0, compact.length - shape.suffix.length));
  if (!lists) throw unknownRule(text, compact);

  const table = new Uint8Array(512);
  fillTable(table, lists.birth, 0, shape, text);
  fillTable(table, lists.survival, CENTRE, shape, text);
  if (table[0] === 1)
    throw badRule(text, 'has B0, which brings all empty space to life and is not supported');

  const birth = spellList(table, 0, shape);
  const survival = spellList(table, CENTRE, shape);
  return {
    name: `B${birth}/S${survival}${shape.suffix}`,
    table,
    totalistic: /\D/.test(birth + survival)
      ? null
      : { neighbourhood, birth: countMask(birth), survival: countMask(survival) },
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
    if (table[arrangementsOf(count, letter)[0] | centre] === 1) present += letter;
    else absent += letter;
  }
  return absent.length < present.length ? absent : present;
}

function countMask(digits: string): number {
  return [...digits].reduce((mask, digit) => mask | (1 << Number(digit)), 0);
}

function unknownRule(text: string, compact: string): Refusal {
  if (compact === '') return new Refusal('bad-rule', `The rule is empty. Conway's Life is ${LIFE_RULE}.`);
  if (compact.includes(':')) return badRule(text, 'has a grid suffix; give the size separately');
  const family = OTHER_FAMILIES.find(([spelling]) => spelling.test(compact))?.[1];
  if (family) return badRule(text, `is ${family}, which is not supported`);
  return new Refusal(
    'bad-rule',
    `Unknown rule ${quoted(text)}: only two-state rules such as ${LIFE_RULE} are supported, not rule files.`,
  );
}

function badRule(text: string, fault: string): Refusal {
  return new Refusal('bad-rule', `The rule ${quoted(text)} ${fault}.`);
}
