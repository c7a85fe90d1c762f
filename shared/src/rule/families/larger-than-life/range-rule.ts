// The spellings of Larger than Life:
//
//   R5,C0,M1,S34..58,B34..45,NM   one run of counts each. With M1 a live cell counts itself
//   5,34,45,34,58                 Kellie Evans's short form of the same
//   R2,C2,S6-9,12,B7-8,NN         HROT: lists of counts. A cell never counts itself, and NM may be left out
import { badRule } from '../../bad-rule.ts';
import { LONGEST_RULE, type Rule } from '../../rule-facts.ts';
import { ruleNamed } from '../../rule-names.ts';
import { MOST_STATES } from '../generations/ageing.ts';
import { customShape, neighboursOf, SHAPES, type Shape } from './shapes.ts';

/** So that a cell sees no further than the chunks beside its own. */
const MOST_RANGE = 32;

const SHORT_FORM = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
const ONE_RUN = /^R(\d+),C(\d+),M([01]),S(\d+\.\.\d+),B(\d+\.\.\d+),N(.+)$/;
const LISTS = /^R(\d+),C(\d+),()S([-\d,]*),B([-\d,]*?)(?:,N(.+))?$/;

export interface RangeRule extends Rule {
  shape: Shape;
  neighbours: [dx: number, dy: number][];
  /** For each number of live neighbours, 1 if a dead cell is born, and if a live one survives. */
  births: Uint8Array;
  survivals: Uint8Array;
}

/** The first and last index of each run of ones. */
export function runsOf(marks: Uint8Array): [first: number, last: number][] {
  const runs: [number, number][] = [];
  marks.forEach((mark, at) => {
    if (mark && marks[at - 1]) runs[runs.length - 1][1] = at;
    else if (mark) runs.push([at, at]);
  });
  return runs;
}

/** The births and survivals of the cells that differ from the background, for each phase. See `storedTables`. */
export function storedCounts({ births, survivals, background }: RangeRule): Uint8Array[][] {
  const asGiven = [births, survivals];
  const amidLife = [survivals.toReversed(), births.toReversed()];
  const inverted = (counts: Uint8Array[]): Uint8Array[] => counts.map((each) => each.map((mark) => mark ^ 1));
  if (background === 'dead') return [asGiven];
  return background === 'alive' ? [inverted(amidLife)] : [inverted(asGiven), amidLife];
}

export function readRangeRule(family: string, text: string): RangeRule | null {
  if (text.length > LONGEST_RULE) return null;
  const spelling = (ruleNamed(text) ?? text)
    .replace(/\s/g, '')
    .toUpperCase()
    .replace(SHORT_FORM, 'R$1,C0,M1,S$4..$5,B$2..$3,NM');
  if (!/^R\d+,[^:]*$/.test(spelling)) return null;
  const parts = ONE_RUN.exec(spelling) ?? LISTS.exec(spelling);
  if (!parts)
    throw badRule(
      text,
      'is no whole Larger than Life rule, such as R5,C0,M1,S34..58,B34..45,NM or R2,C0,S6-9,B7-8',
    );
  const [, , , middle, survivalList, birthList, shapeText = 'M'] = parts;
  const [range, states] = [Number(parts[1]), Math.max(2, Number(parts[2]))];
  if (range < 1 || range > MOST_RANGE)
    throw badRule(
      text,
      `is a Larger than Life rule of range ${parts[1]}, but the range must be from 1 to ${MOST_RANGE}`,
    );
  if (states > MOST_STATES) throw badRule(text, `has ${parts[2]} states, but the most is ${MOST_STATES}`);

  const shape = readShape(shapeText, range, text);
  const neighbours = neighboursOf(shape, range);
  const own = Number(middle);
  const [born, surviving] = [birthList, survivalList].map((list) =>
    readCounts(list, neighbours.length + own, text),
  );
  const [births, survivals] = [born.slice(0, neighbours.length + 1), surviving.slice(own)];
  if (births[0] && states > 2) throw badRule(text, 'has B0, which cannot go with decay states');
  const background = births[0] ? (survivals.at(-1) ? 'alive' : 'alternating') : 'dead';

  const written = (counts: Uint8Array): string =>
    runsOf(counts)
      .map(([first, last]) => (middle ? `${first}..${last}` : first < last ? `${first}-${last}` : first))
      .join();
  const name = [
    `R${range},C${states > 2 ? states : 0}`,
    middle && `M${middle}`,
    `S${written(surviving)},B${written(born)}`,
    (middle || shapeText !== 'M') &&
      `N${shapeText.replace(/(?<=^@)[\dA-F]+/, (digits) => digits.toLowerCase())}`,
  ];
  return {
    name: name.filter(Boolean).join(),
    family,
    states,
    range,
    background,
    shape,
    neighbours,
    births,
    survivals,
  };
}

function readShape(sign: string, range: number, text: string): Shape {
  if (Object.hasOwn(SHAPES, sign)) return SHAPES[sign];
  if (/^[WG]/.test(sign)) throw badRule(text, 'has a weighted neighbourhood, which is not supported');
  if (/^(@[\dA-F]*)?L$/.test(sign))
    throw badRule(text, 'has a triangular neighbourhood, which is not supported');
  // A final H only asks for a hexagonal view.
  const digits = /^@([\dA-F]*)H?$/.exec(sign)?.[1];
  if (digits === undefined)
    throw badRule(text, `has an unknown neighbourhood; N takes @ or one of ${Object.keys(SHAPES).join(' ')}`);
  const needed = range * (range + 1);
  if (digits.length !== needed)
    throw badRule(
      text,
      `has ${digits.length} digits for its neighbourhood, where range ${range} takes ${needed}`,
    );
  return customShape(digits);
}

function readCounts(list: string, most: number, text: string): Uint8Array {
  const counts = new Uint8Array(most + 1);
  for (const item of list.split(',').filter(Boolean)) {
    const [, first, last = first] = /^(\d+)(?:(?:-|\.\.)(\d+))?$/.exec(item) ?? [];
    if (!first || Number(first) > Number(last))
      throw badRule(text, 'has a run of counts that does not go from low to high');
    if (Number(last) > most) throw badRule(text, `counts ${last} of only ${most} cells`);
    counts.fill(1, Number(first), Number(last) + 1);
  }
  return counts;
}
