import { grouped } from '../refusal.ts';
import type { CensusEntry } from './census.ts';

type Count = Pick<CensusEntry, 'name' | 'count'>;

const MOST_NAMED = 3;
/** These are named after people, or spelt out. */
const KEEPS_CAPITAL = /^(\S+'s |Gosper|Simkin|Herschel|Schick|Coe|Snark|[A-Z][A-Z-])/;

/** Such as "a blinker", "2 loaves" or "3 oscillators of period 8". */
export function countInWords({ name, count }: Count): string {
  const lower = KEEPS_CAPITAL.test(name) ? name : name[0].toLowerCase() + name.slice(1);
  const phrase = lower === 'unsettled' ? 'other object' : lower.replace(/,.* period/, ' of period');
  if (count === 1) return `${/^[aeiou]/i.test(phrase) ? 'an' : 'a'} ${phrase}`;
  const [, noun, rest] = /^(.*?)( of .*| \d+)?$/.exec(phrase) as string[];
  return `${grouped(count)} ${`${noun}s`.replace(/loafs$/, 'loaves').replace(/([^aeiou])ys$/, '$1ies')}${rest ?? ''}`;
}

/** The commonest by name, as in "8 blocks, 6 gliders, 4 beehives and 7 more". */
export function objectsInWords(objects: Count[]): string {
  const named = objects.length > MOST_NAMED + 1 ? objects.slice(0, MOST_NAMED) : objects;
  const others = objects.slice(named.length).reduce((sum, { count }) => sum + count, 0);
  const words = [...named.map(countInWords), ...(others > 0 ? [`${grouped(others)} more`] : [])];
  return new Intl.ListFormat('en-GB').format(words) || 'nothing';
}

/** What follows "It", as in "dies at generation 130". */
export function fateInWords({ since, objects }: { since: number; objects: Count[] }): string {
  const when = `at generation ${grouped(since)}`;
  if (objects.length === 0) return `dies ${when}`;
  const isOne = objects.length === 1 && objects[0].count === 1;
  return isOne
    ? `becomes ${objectsInWords(objects)} ${when}`
    : `settles ${when} into ${objectsInWords(objects)}`;
}
