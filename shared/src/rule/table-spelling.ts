// The spellings of a table and a number of states, which several families build on.
import { badRule } from './bad-rule.ts';
import { readCounts } from './count-rule.ts';
import { readMap } from './map-rule.ts';
import { type Neighbourhood, SHAPES } from './neighbourhood.ts';
import type { TableRule } from './rule-facts.ts';
import { ruleNamed } from './rule-names.ts';
import { backgroundOf, countsOf } from './rule-table.ts';

/** The longest canonical spelling has about 100 characters. */
export const LONGEST_SPELLING = 256;

/** The number of states comes last, where a V or H may stand on either side of it, or first. */
const GENERATIONS_SPELLINGS = [
  /^(?<lists>[^/]*\/[^/]*|[bs][^/]*[bs][^/]*)\/[cg]?(?<states>\d+)(?<suffix>[vh]?)$/,
  /^(?<lists>[bs].*?)\/?g(?<states>\d+)(?<suffix>[vh]?)$/,
  /^[cg](?<states>\d+)\/?(?<lists>[bs].*)$/,
  /^(?<states>\d+)\/(?<lists>b[^/]*\/s[^/]*)$/,
];

/** Lower case without spaces, and with one way to part the lists. */
export function compacted(text: string): string {
  return text.replace(/\s/g, '').toLowerCase().replaceAll('_', '/');
}

/** Null if it is no such spelling. `text` is the whole rule as it was typed, for messages. */
export function readTable(family: string, spelling: string, text: string = spelling): TableRule | null {
  if (spelling.length > LONGEST_SPELLING) return null;
  const bare = (ruleNamed(spelling) ?? spelling).replace(/\s/g, '');
  const found = (/^map/i.test(bare) && readMap(bare.slice(3))) || readLists(compacted(bare), text);
  if (!found) return null;
  const { table, neighbourhood, base, states } = found;
  const counts = countsOf(table, SHAPES[neighbourhood]);
  return {
    ...found,
    name: states === 2 ? base : found.name,
    family,
    range: 1,
    background: backgroundOf(table),
    totalistic: counts && { neighbourhood, ...counts },
  };
}

/** `name` is the spelling with the number of states. */
function readLists(
  compact: string,
  text: string,
): { name: string; base: string; table: Uint8Array; neighbourhood: Neighbourhood; states: number } | null {
  const parts = GENERATIONS_SPELLINGS.map((form) => form.exec(compact)?.groups).find(Boolean);
  const twoState = readCounts(compact, text);
  const counts = twoState ?? (parts && readCounts(parts.lists + (parts.suffix ?? ''), text));
  if (!counts) return null;
  const { birth, survival, table, neighbourhood } = counts;
  const { suffix } = SHAPES[neighbourhood];
  const states = twoState ? 2 : Number(parts?.states);
  const [base, name] = [`B${birth}/S${survival}${suffix}`, `${survival}/${birth}/${states}${suffix}`];
  return { name, base, table, neighbourhood, states };
}

export function refuseB0({ background }: TableRule, text: string, family: string): void {
  if (background !== 'dead') throw badRule(text, `has B0, which cannot go with ${family}`);
}
