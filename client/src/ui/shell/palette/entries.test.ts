import { CLASSICS } from '@colife/shared/pattern/classics.ts';
import { NAMED_RULES } from '@colife/shared/rule/rule-names.ts';
import { expect, test } from 'vitest';
import { COMMAND_GROUPS } from '../features.ts';
import { commandEntries, patternEntries, ruleEntries, search, typedRule } from './entries.ts';

const ENTRIES = [...commandEntries(COMMAND_GROUPS), ...patternEntries([], []), ...ruleEntries()];
const labelsFor = (query) => search(ENTRIES, query).map(({ command }) => command.label);

/** An export may be a command, or a list or table of them. */
function commandsIn(value, depth = 0) {
  if (typeof value !== 'object' || value === null || depth > 2) return [];
  if (typeof value.label === 'string' && typeof value.run === 'function') return [value];
  return Object.values(value).flatMap((part) => commandsIn(part, depth + 1));
}

test('every command that any feature declares is found by its label, and by its term', () => {
  const modules = import.meta.glob(['../../features/**/*.{ts,tsx}', '!**/*.test.ts'], { eager: true });
  const declared = [...Object.values(modules), COMMAND_GROUPS].flatMap((each) => commandsIn(each));
  expect(new Set(declared).size).toBeGreaterThan(70);
  const isFound = (command, words) =>
    search(ENTRIES, words)
      .slice(0, 3)
      .some((entry) => entry.command === command);
  const missed = declared.filter(
    (command) => !isFound(command, command.label) || !isFound(command, command.term ?? command.label),
  );
  expect(missed.map(({ label }) => label)).toEqual([]);
});

test('every classic pattern and named rule is found', () => {
  const names = [...CLASSICS, ...NAMED_RULES].map(({ name }) => name);
  expect(names.filter((name) => !labelsFor(name).slice(0, 3).includes(name))).toEqual([]);
});

test.each([
  ['auto fit', 'Keep it all in view'],
  ['Advance Selection', 'Next phase'],
  ['new pattern', 'Clear the universe'],
  ['reset', 'Rewind to the start'],
  ['how do I change my name', 'People and chat'],
  ['make it faster', 'Faster'],
  ['invite', 'Share'],
  ['glider', 'Glider'],
  ['b36/s23', 'HighLife'],
  ['%', 'Random fill'],
])('“%s” finds %s first', (query, label) => {
  expect(labelsFor(query)[0]).toBe(label);
});

test('a rule that is spelt out is offered, and nonsense finds nothing', () => {
  expect(typedRule('s23/b378').map(({ command }) => command.label)).toEqual(['Change the rule to B378/S23']);
  expect([typedRule('b9/s'), typedRule('p30 gun'), labelsFor('qqqq')]).toEqual([[], [], []]);
});
