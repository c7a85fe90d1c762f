/** What a pattern can be found by. */
export interface Searchable {
  name: string;
  aliases?: readonly string[];
  /** Its kind, or the folder that it lies in. */
  category?: string;
  description?: string;
}

const PERIOD = /(?<![a-z])(?:period|every|p) ?(\d+)/g;

/** The patterns that match every word of the query: by name first, then by kind, then by description. */
export function searchPatterns<Item>(
  items: readonly Item[],
  query: string,
  describe: (item: Item) => Searchable,
): Item[] {
  const words = plain(query).replace(PERIOD, 'p$1').split(' ').filter(Boolean);
  if (words.length === 0) return [...items];
  return items
    .map((item) => ({ item, rank: rankOf(describe(item), words) }))
    .filter(({ rank }) => rank >= 0)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** Lower is better; -1 is no match. */
function rankOf(
  { name, aliases = [], category = '', description = '' }: Searchable,
  words: string[],
): number {
  const names = [name, ...aliases].map(plain);
  const joinedNames = names.map((each) => each.replaceAll(' ', ''));
  const joinedQuery = words.join('');
  const kind = plain(category).replace('still lifes', '$& p1');
  const hasAll = (...texts: string[]): boolean =>
    words.every((word) => texts.some((text) => has(text, word)));
  return [
    joinedNames.includes(joinedQuery),
    !/^p\d/.test(joinedQuery) && joinedNames.some((each) => each.startsWith(joinedQuery)),
    hasAll(...names),
    hasAll(...names, kind),
    hasAll(...names, kind, plain(description)),
  ].indexOf(true);
}

/** A period is matched whole, so p3 is not p30. Other words match in part, and "gliders" finds "glider". */
function has(text: string, word: string): boolean {
  if (/^p\d+$/.test(word)) return [...text.matchAll(PERIOD)].some(([, period]) => `p${period}` === word);
  return text.includes(word.replace(/(?<=[a-z]{3}[^s])s$/, ''));
}

/** Without case, accents and punctuation. */
function plain(text: string): string {
  return text
    .replace(/['‘’`´ʼ]|(?<=\d),(?=\d)/g, '')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^\p{L}\p{N}/]+/gu, ' ')
    .trim();
}
