import { HISTORY_STATES } from '../cells/states.ts';
import { quoted } from '../quoted.ts';
import { Refusal } from '../refusal.ts';
import { badRule } from './bad-rule.ts';
import { readCounts } from './count-rule.ts';
import { readMap } from './map-rule.ts';
import { type Neighbourhood, SHAPES } from './neighbourhood.ts';
import { ruleNamed } from './rule-names.ts';
import { type Background, backgroundOf, countsOf } from './rule-table.ts';

export const LIFE_RULE = 'B3/S23';

export interface Rule {
  /** The canonical spelling, such as `B3/S23`, `345/2/4` or `LifeHistory`. */
  name: string;
  /** 512 entries, 1 where the cell lives next. Bit (dy + 1) * 3 + (dx + 1) of the index is that neighbour. */
  table: Uint8Array;
  /** Null if the arrangement of the neighbours matters. Bit n of `birth` and `survival` stands for n neighbours. */
  totalistic: { neighbourhood: Neighbourhood; birth: number; survival: number } | null;
  neighbourhood: Neighbourhood;
  /** Under a Generations rule `table` is about state 1, and under a History rule about the odd states. */
  family: 'two-state' | 'generations' | 'history';
  states: number;
  /** Of empty space. Under a rule with B0 it is not dead, and a universe holds the cells that differ from it. */
  background: Background;
  /** The two-state rule with the same table, in its canonical spelling. */
  base: string;
}

/** The longest canonical spelling has about 100 characters. */
const MAX_LENGTH = 256;
const MOST_STATES = 256;

/** The number of states comes last, where a V or H may stand on either side of it, or first. */
const GENERATIONS_SPELLINGS = [
  /^(?<lists>[^/]*\/[^/]*|[bs][^/]*[bs][^/]*)\/[cg]?(?<states>\d+)(?<suffix>[vh]?)$/,
  /^(?<lists>[bs].*?)\/?g(?<states>\d+)(?<suffix>[vh]?)$/,
  /^[cg](?<states>\d+)\/?(?<lists>[bs].*)$/,
  /^(?<states>\d+)\/(?<lists>b[^/]*\/s[^/]*)$/,
];

const OTHER_FAMILIES: [spelling: RegExp, family: string][] = [
  [/^r\d+,?[cbst]\d/, 'a Larger than Life rule'],
  [/^w\d+$/, 'a one-dimensional rule'],
  [/investigator$/, 'a multi-state Investigator rule'],
  [/^b[-\dmop]*\/?s[-\dmop]*h(\/[cg]?\d+|history)?$/, 'a non-totalistic hexagonal rule'],
];

/** A rule as it was written, before it is checked. */
interface Reading {
  table: Uint8Array;
  neighbourhood: Neighbourhood;
  base: string;
  /** The canonical spelling with more than two states. */
  spell(states: number): string;
  states: number;
}

/**
 * Reads a rule in any usual spelling: `B3/S23`, `23/3`, `HighLife`, `B2/S34H`, `B2-a/S12`, `B03/S23`, `MAP...`,
 * `345/2/4`, `Brian's Brain`, `LifeHistory`. Throws a `Refusal` that names the cause for anything else.
 */
export function parseRule(text: string): Rule {
  if (typeof text !== 'string') throw new Refusal('bad-rule', `A rule is text, such as "${LIFE_RULE}".`);
  if (text.length > MAX_LENGTH) throw badRule(text, 'is too long');
  const marked = /^(.*\S)\s*history\s*$/is.exec(text)?.[1];
  const { table, neighbourhood, base, spell, states } = read(marked ?? text, text);
  if (states < 2 || states > MOST_STATES) {
    throw badRule(text, `has ${states} as its number of states, which must be from 2 to ${MOST_STATES}`);
  }
  if (marked && states > 2) throw badRule(text, 'is a Generations rule, which cannot go with History');
  const background = backgroundOf(table);
  if (background !== 'dead' && (marked || states > 2)) {
    throw badRule(text, `has B0, which cannot go with ${marked ? 'History' : 'Generations'}`);
  }
  const counts = countsOf(table, SHAPES[neighbourhood]);
  const totalistic = counts && { neighbourhood, ...counts };
  const rule: Rule = {
    name: base,
    table,
    totalistic,
    neighbourhood,
    family: 'two-state',
    states,
    background,
    base,
  };
  if (!marked) return states === 2 ? rule : { ...rule, name: spell(states), family: 'generations' };
  return {
    ...rule,
    name: `${base === LIFE_RULE ? 'Life' : base}History`,
    family: 'history',
    states: HISTORY_STATES,
  };
}

function read(spelling: string, text: string): Reading {
  const bare = (ruleNamed(spelling) ?? spelling).replace(/\s/g, '');
  const map = /^map/i.test(bare) && readMap(bare.slice(3));
  if (map) return { ...map, base: map.name, spell: (states) => `${map.name}/${states}` };
  const compact = bare.toLowerCase().replaceAll('_', '/');
  const parts = GENERATIONS_SPELLINGS.map((form) => form.exec(compact)?.groups).find(Boolean);
  const twoState = readCounts(compact, text);
  const counts = twoState ?? (parts && readCounts(parts.lists + (parts.suffix ?? ''), text));
  if (!counts) throw unknownRule(text, compact);
  const { birth, survival, table, neighbourhood } = counts;
  const { suffix } = SHAPES[neighbourhood];
  return {
    table,
    neighbourhood,
    base: `B${birth}/S${survival}${suffix}`,
    spell: (states) => `${survival}/${birth}/${states}${suffix}`,
    states: twoState ? 2 : Number(parts?.states),
  };
}

function unknownRule(text: string, compact: string): Refusal {
  if (compact === '') return new Refusal('bad-rule', `The rule is empty. Conway's Life is ${LIFE_RULE}.`);
  if (compact.includes(':')) return badRule(text, 'has a grid suffix; give the size separately');
  if (/^map[a-z\d+/=]{5,}$/.test(compact)) {
    return badRule(text, 'is no whole MAP rule, which has 86, 22 or 6 characters of base64');
  }
  const family = OTHER_FAMILIES.find(([spelling]) => spelling.test(compact))?.[1];
  if (family) return badRule(text, `is ${family}, which is not supported`);
  return new Refusal(
    'bad-rule',
    `Unknown rule ${quoted(text)}: rules such as ${LIFE_RULE} and 345/2/4 are supported, but not rule files.`,
  );
}
