import { grouped } from '../refusal.ts';
import type { DroppedWork } from './model.ts';

const NAMED = 3;

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** "5 edits by Ann and Bob". */
export function workInWords({ edits, authors, people }: DroppedWork): string {
  const names = authors.slice(0, NAMED).map(({ name }) => name);
  if (names.length === 0) return counted(edits, 'edit');
  if (people > names.length) names.push(counted(people - names.length, 'other'));
  return `${counted(edits, 'edit')} by ${new Intl.ListFormat('en-GB').format(names)}`;
}
