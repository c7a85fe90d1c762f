import { expect, test } from 'vitest';
import { toFault } from '../refusal.ts';
import { parseCommand } from './commands.ts';

function faultOf(name, payload) {
  try {
    return parseCommand(name, payload);
  } catch (error) {
    return toFault(error);
  }
}

test.each([
  [
    'propose',
    { kind: 'step', generations: 2 ** 53 },
    'The number of generations must be a whole number from 1 to 9,007,199,254,740,991.',
  ],
  ['propose', { kind: 'rule', rule: ' ' }, 'The rule must not be blank.'],
  ['configure', { name: '' }, 'The name must not be blank.'],
  ['rename', 'x'.repeat(41), 'Your name must be at most 40 characters.'],
  ['save-snapshot', '\u202e', "The snapshot's name must not be blank."],
  ['vote', true, 'vote must be an object.'],
  ['configure', { locked: 1 }, 'configure: locked must be true or false.'],
])('a wrong %s is worded for whoever can send it (%#)', (name, payload, message) => {
  expect(faultOf(name, payload)).toEqual({ code: 'bad-request', message });
});
