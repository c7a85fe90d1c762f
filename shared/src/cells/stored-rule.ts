// Golly reads the table of a hexagonal MAP rule in two orders: as NW, N, W, C, E, S, SE under Generations, and as
// S, SE, W, C, E, NW, N with two states. States and edits always hold the first, which is what format 2 ran. So a
// stored universe keeps its past, and is shown under the name that means the same in Golly.
import { fromBase64 } from '../binary/base64.ts';

const HEXAGONAL_MAP = /(?<=^MAP)[A-Za-z\d+/]{22}(?=(?:History)?$)/;

/** From a canonical name to its stored form, and back. Any other rule is stored as it is. */
export function inOtherMapOrder(rule: string): string {
  // A rule file's text is long, and need not be searched.
  if (!rule.startsWith('MAP')) return rule;
  return rule.replace(HEXAGONAL_MAP, (digits) => {
    const [bytes, swapped] = [fromBase64(digits), new Uint8Array(16)];
    for (let index = 0; index < 128; index++) {
      const from = ((index & 3) << 5) | (index & 0b11100) | (index >> 5);
      swapped[index >> 3] |= ((bytes[from >> 3] >> (7 - (from & 7))) & 1) << (7 - (index & 7));
    }
    return btoa(String.fromCharCode(...swapped)).slice(0, digits.length);
  });
}
