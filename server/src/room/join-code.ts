// A join code is too short to be told from a word by its form. So a room gets only codes that its host key's hash
// marks, and whoever has the room's keys knows one in a text without asking the store.
import { randomInt } from 'node:crypto';
import { hashKey } from './keys.ts';

/** Letters alone need no second keyboard on a phone, and without vowels they spell no words. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';
const LENGTH = 7;
/** One in 4,096 has it. */
const MARK = '000';
const CODE = new RegExp(`^[${LETTERS}]{${LENGTH}}$`);
/** It only looks ahead, since the letters before a code may begin a false one. */
const TYPED = new RegExp(
  `(?<![a-z\\d])(?=([${LETTERS}](?:[\\s-]{0,3}[${LETTERS}]){${LENGTH - 1}})(?![a-z\\d]))`,
  'gi',
);

export function randomJoinCode(hostKeyHash: string): string {
  for (;;) {
    const code = Array.from({ length: LENGTH }, () => LETTERS[randomInt(LETTERS.length)]).join('');
    if (isCodeOf(hostKeyHash, code)) return code;
  }
}

/** Null if it does not have the form of one. */
export function asJoinCode(typed: string): string | null {
  const code = typed.replace(/[\s-]/g, '').toUpperCase();
  return CODE.test(code) ? code : null;
}

export function isCodeOf(hostKeyHash: string, code: string): boolean {
  return hashKey(`${hostKeyHash} ${code}`).startsWith(MARK);
}

export function withoutJoinCodes(text: string, hostKeyHash: string): string {
  const typed = new Set(Array.from(text.matchAll(TYPED), (match) => match[1]));
  return [...typed]
    .filter((each) => isCodeOf(hostKeyHash, asJoinCode(each) ?? ''))
    .reduce((shown, each) => shown.replaceAll(each, '[join code]'), text);
}
