import { grouped } from '../refusal.ts';
import type { DroppedWork } from './model.ts';

const NAMED = 3;

/** Such as "Settled at generation 1,103". */
export function settledInShort({ since, population }: { since: number; population: number }): string {
  return `${population === 0 ? 'Died out' : 'Settled'} at generation ${grouped(since)}`;
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "5 edits by Ann and Bob". */
export function workInWords({ edits, authors, people }: DroppedWork): string {
  const names = authors.map(({ name }) => name);
  return counted(edits, 'edit') + (names.length > 0 ? ` by ${namesInWords(names, people)}` : '');
}

/** "Ann, Bob, Cy and 2 others", of so many people in all. */
export function namesInWords(names: string[], people: number): string {
  const named = names.slice(0, NAMED);
  if (people > named.length) named.push(counted(people - named.length, 'other'));
  return named.length < 2 ? named.join() : `${named.slice(0, -1).join(', ')} and ${named.at(-1)}`;
}
