// A MAP rule is its whole table in base64. The first cell of the neighbourhood, row by row, is the highest bit
// of the index, except in a hexagonal rule with two states: see `inOtherMapOrder`.
import { fromBase64 } from '../binary/base64.ts';
import { inOtherMapOrder } from '../cells/stored-rule.ts';
import { CENTRE, type Neighbourhood, SHAPES } from './neighbourhood.ts';

const MAP_LENGTHS: Record<Neighbourhood, number> = { moore: 86, hexagonal: 22, 'von-neumann': 6 };

export interface MapRule {
  /** The two-state rule: `MAP` and the digits, without padding or stray bits in the last one. */
  base: string;
  /** The same with the number of states. */
  name: string;
  table: Uint8Array;
  neighbourhood: Neighbourhood;
  /** 2, unless a slash and a number follow the digits. */
  states: number;
}

/** Takes what follows `MAP`. Null unless it has one of the three lengths. */
export function readMap(text: string): MapRule | null {
  for (const neighbourhood of Object.keys(MAP_LENGTHS) as Neighbourhood[]) {
    // A slash is a digit too, so only the length tells where the table ends.
    const form = new RegExp(`^([a-z\\d+/]{${MAP_LENGTHS[neighbourhood]}})(?:==)?(?:/[cg]?(\\d+))?$`, 'i');
    const [, digits, states = '2'] = form.exec(text) ?? [];
    if (!digits) continue;
    const given = `MAP${btoa(atob(digits)).replaceAll('=', '')}`;
    const inRowOrder = Number(states) === 2 ? inOtherMapOrder(given) : given;
    const bytes = fromBase64(inRowOrder.slice(3));
    const cells = SHAPES[neighbourhood].mask | CENTRE;
    const table = new Uint8Array(512).map((_, bits) => {
      let index = 0;
      for (let at = 0; at < 9; at++) if ((cells >> at) & 1) index = 2 * index + ((bits >> at) & 1);
      return (bytes[index >> 3] >> (7 - (index & 7))) & 1;
    });
    const [base, name] = [inOtherMapOrder(inRowOrder), `${inRowOrder}/${Number(states)}`];
    return { base, name, table, neighbourhood, states: Number(states) };
  }
  return null;
}
