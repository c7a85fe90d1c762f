import { CLASSICS } from '../pattern/classics.ts';
import type { Identity } from '../pattern/identity.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { grouped } from '../refusal.ts';
import { LIFE_RULE } from '../rule/rule.ts';
import type { Growth } from './growth.ts';
import { identify } from './identify.ts';

/** What soups often leave, besides the classics. */
const COMMON_ASH = {
  'Long boat': '2o$obo$bobo$2bo!',
  'Long ship': '2o$obo$bobo$2b2o!',
  Barge: 'bo$obo$bobo$2bo!',
  'Long barge': 'bo$obo$bobo$2bobo$3bo!',
  Mango: 'b2o$o2bo$bo2bo$2b2o!',
  'Ship-tie': '2o$obo$b2o$3b2o$3bobo$4b2o!',
  'Boat-tie': 'bo$obo$b2o$3b2o$3bobo$4bo!',
  'Half-bakery': 'b2o$o2bo$bobo$2bob2o$3bo2bo$4bobo$5bo!',
  'Aircraft carrier': '2o$o2bo$2b2o!',
};
const LONGEST_NAMED_PERIOD = 64;

const NAMED = [...Object.entries(COMMON_ASH), ...CLASSICS.map(({ name, rle }) => [name, rle])];
const codesByName = new Map<string, string | null | undefined>();
let populations: number[] | undefined;

/** The name that an object has under Life's rule, if it is a well-known one. */
export function commonName({ apgcode, kind, population }: Identity, rule: string): string | null {
  if (!apgcode || ![LIFE_RULE, 'LifeHistory', 'LifeSuper'].includes(rule)) return null;
  populations ??= NAMED.map(([, rle]) => parsePattern(rle).cells.population());
  // Running them all would take longer than most questions, so those of the nearest size come first.
  const distances = populations.map((each) => Math.abs(each - population));
  const nearest = [...NAMED.keys()]
    .filter((at) => kind !== 'still-life' || distances[at] === 0)
    .sort((a, b) => distances[a] - distances[b]);
  return nearest.map((at) => NAMED[at]).find(([name, rle]) => codeOf(name, rle) === apgcode)?.[0] ?? null;
}

function codeOf(name: string, rle: string): string | null | undefined {
  if (!codesByName.has(name))
    codesByName.set(name, identify(parsePattern(rle), { maxGenerations: LONGEST_NAMED_PERIOD })?.apgcode);
  return codesByName.get(name);
}

/** Its common name, or else what it is. */
export function nameOf(found: Identity | Growth, rule: string): string {
  const name = 'apgcode' in found && commonName(found, rule);
  if (name) return name;
  if (found.kind === 'still-life')
    return `Still life of ${grouped(found.population)} ${found.population === 1 ? 'cell' : 'cells'}`;
  const kind = found.kind[0].toUpperCase() + found.kind.slice(1);
  return [kind, found.speed, `period ${grouped(found.period)}`].filter(Boolean).join(', ');
}
