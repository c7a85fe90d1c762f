import { LIMITS } from '@colife/shared/protocol/limits.ts';

/** Names with the same key look alike: they differ in case, spaces, letter forms or invisible characters. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\u2800\p{Default_Ignorable_Code_Point}]/gu, '');
}

/** The name, or the first of "Name 2", "Name 3" and so on whose key is not taken. */
export function freeName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(nameKey(name)); number++) {
    const suffix = ` ${number}`;
    name = wanted.slice(0, LIMITS.nameLength - suffix.length).replace(/\p{Cs}$/u, '') + suffix;
  }
  return name;
}
