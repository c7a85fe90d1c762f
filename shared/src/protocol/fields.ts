// Schemas for the values that several commands, and the HTTP API, have in common.

import * as v from 'valibot';
import { type Box, FULL_SIDE } from '../cells/torus.ts';
import { grouped, Refusal } from '../refusal.ts';
import { LONGEST_RULE_FILE, RULE_FILE_START } from '../rule/rule-facts.ts';
import type { WhenSettled } from './chronicle.ts';
import { COLOUR_COUNT, LIMITS } from './limits.ts';
import type { Listing, Policy } from './model.ts';

export type Schema<Value> = v.GenericSchema<unknown, Value>;

export function wholeNumber(least: number, most: number): Schema<number> {
  const message = `must be a whole number from ${grouped(least)} to ${grouped(most)}`;
  return v.pipe(
    v.number(message),
    v.check((value) => Number.isInteger(value) && value >= least && value <= most, message),
  );
}

/** Control characters, line breaks, direction overrides and halves of surrogate pairs. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu;

export function oneLine(text: string): string {
  return text.replace(UNPRINTABLE, ' ').trim();
}

/** One line of people's text, with no characters that could disturb what surrounds it. */
export function textLine(longest: number): Schema<string> {
  return v.pipe(
    v.string('must be text'),
    v.maxLength(longest, `must be at most ${longest} characters`),
    v.transform(oneLine),
    v.nonEmpty('must not be blank'),
  );
}

export const coordinate: Schema<number> = wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
export const generation: Schema<number> = wholeNumber(0, Number.MAX_SAFE_INTEGER);
export const side: Schema<number> = wholeNumber(1, FULL_SIDE);
export const colour: Schema<number> = wholeNumber(0, COLOUR_COUNT - 1);
export const flag: Schema<boolean> = v.boolean('must be true or false');
export const reference: Schema<string> = textLine(200);
export const playerId: Schema<string> = v.pipe(
  v.string('must be text'),
  v.regex(/^[0-9a-f]{16}$/, "must be a player's id"),
);
export const title: Schema<string> = textLine(LIMITS.titleLength);
/** It keeps its line breaks, and may be empty. */
export const brief: Schema<string> = v.pipe(
  v.string('must be text'),
  v.maxLength(LIMITS.briefLength, `must be at most ${grouped(LIMITS.briefLength)} characters`),
  v.transform((text) =>
    text
      .split(/\r\n?|\n/)
      .map(oneLine)
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .trim(),
  ),
);
const ruleFile = v.pipe(
  v.string(),
  v.maxLength(LONGEST_RULE_FILE, `must be at most ${LONGEST_RULE_FILE} characters`),
);
/** A spelling, a name, or the text of a rule file. */
export const ruleText: Schema<string> = v.lazy((text) =>
  typeof text === 'string' && RULE_FILE_START.test(text) ? ruleFile : textLine(LIMITS.ruleLength),
);
export const policy: Schema<Policy> = v.picklist(['vote', 'anyone', 'host'], 'must be vote, anyone or host');
export const whenSettled: Schema<WhenSettled> = v.picklist(
  ['stay', 'reseed', 'next'],
  'must be stay, reseed or next',
);
export const listing: Schema<Listing> = v.picklist(
  ['open', 'watch', 'unlisted'],
  'must be open, watch or unlisted',
);

export function fields<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.ObjectSchema<Entries, v.ErrorMessage<v.ObjectIssue>> {
  return v.object(entries, (issue) => (issue.expected === 'Object' ? 'must be an object' : 'is missing'));
}

export const box: Schema<Box> = fields({ x: coordinate, y: coordinate, width: side, height: side });

/** The fields and commands that people type into. Only a program can get the others wrong. */
const PLAIN_NAMES: Record<string, string> = {
  name: 'The name',
  brief: 'The brief',
  rule: 'The rule',
  generation: 'The generation',
  to: 'The generation',
  'query.from': 'The first generation (from)',
  'query.to': 'The last generation (to)',
  generations: 'The number of generations',
  generationsPerStep: 'The number of generations per step',
  delayMs: 'The delay in milliseconds',
  chat: 'A chat message',
  rename: 'Your name',
  'save-snapshot': "The snapshot's name",
};

/** The value, or a refusal that names the first wrong field of `subject`. */
export function validate<Value>(schema: Schema<Value>, input: unknown, subject: string): Value {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue);
  const what =
    PLAIN_NAMES[`${subject}.${field}`] ??
    PLAIN_NAMES[field ?? subject] ??
    (field ? `${subject}: ${field}` : subject);
  throw new Refusal('bad-request', `${what} ${issue.message}.`);
}
