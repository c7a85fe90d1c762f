import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../refusal.ts';
import { arrangementsOf, lettersOf } from './hensel.ts';
import { parseRule } from './rule.ts';

const LIFE_MAP = 'MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA';

/** The table index of a picture such as `oo./.o./...`. */
function index(picture) {
  return [...picture.replaceAll('/', '')].reduce((bits, cell, bit) => bits | ((cell === 'o') << bit), 0);
}

test.each([
  ['B3/S23', ['b3s23', 'S23/B3', 's32b3', '23/3', ' B3 / S23 ', 'B3_S23', 'B3/23', 'Life', 'Conway’s  LIFE']],
  ['B36/S23', ['23/36', 'HighLife', 'high-life']],
  ['B2/S', ['B2', '/2', 'b2s', 'Seeds', 'B2aceikn/S']],
  ['B23/S', ['B2-3/S', 'B2-3-/S', '/23-']],
  ['B2n3/S23-q', ['LeapLife', 'leap life']],
  ['B34/S34', ['3-4 Life', '3–4 Life']],
  ['B/S23', ['S23', '23/']],
  ['B3678/S34678', ['Day & Night', 'day and night', 'DayNight']],
  ['B2/S34H', ['34/2h', 'b2s34h']],
  ['B13/S012V', ['012/13V']],
  ['B2-a/S12', ['B2ceikn/S12', '12/2-a']],
  ['B3/S2-i34qw', ['b3/s2-i34wq']],
  ['B2cei/S1c', ['B2-akn/S1-e', 'B2c2e2i_S1c']],
  ['B3/S23', ['23/3/2', 'B3/S23/C2']],
  [
    '345/2/4',
    [
      'B2/S345/C4',
      'g4b2s345',
      'B2/S345/4',
      'b2s345/G4',
      'S345/B2/C4',
      'G4/B2/S345',
      'b2s345g4',
      '345_2_4',
      'Star Wars',
    ],
  ],
  ['/2/3', ['B2/S/C3', 'B2/S/3', 'g3b2s', 'Brian’s Brain', 'briansbrain']],
  ['34/2/256H', ['B2/S34/C256H', 'B2/S34H/C256', 'g256b2s34h']],
  ['2-i34q/2c3/5', ['B2c3/S2-i34q/C5', 'g5b2c3s2-i34q']],
  ['LifeHistory', ['B3/S23History', 'life history', '23/3HISTORY']],
  ['B36/S23History', ['HighLifeHistory']],
  ['B2/S34HHistory', ['34/2hhistory']],
  ['B03/S23', ['23/03']],
  [LIFE_MAP, [`${LIFE_MAP}==`, `${LIFE_MAP}/2`, `map${LIFE_MAP.slice(3, -1)}B`]],
  ['MAPAbc/+w/3', ['MAPAbc/+w==/C3']],
])('%s has many spellings', (name, spellings) => {
  for (const spelling of [name, ...spellings]) expect(parseRule(spelling).name, spelling).toBe(name);
});

test.each([
  ['23/03/4', /B0, which cannot go with Generations/],
  ['B03/S23History', /B0, which cannot go with History/],
  ['345/2/257', /from 2 to 256/],
  ['345/2/1', /from 2 to 256/],
  ['345/2/4History', /Generations rule, which cannot go with History/],
  ['B03/S23Super', /B0, which cannot go with Super/],
  ['B2/S3LSuper', /triangular/],
  ['W110', /one-dimensional/],
  [LIFE_MAP.slice(0, -1), /no whole MAP rule/],
  ['StateInvestigator', /Investigator/],
  ['B2o/S2m34H', /hexagonal/],
  ['Wires', /needs the rule file Wires.rule/],
  ['JvN29', /von Neumann's automata/],
  ['B39/S23', /9 of only 8/],
  ['B5/S2V', /5 of only 4/],
  ['B7/S2H', /7 of only 6/],
  ['B2a/S2V', /letters/],
  ['B1k/S', /1 takes c e/],
  ['B3/S8c', /no letters/],
  ['B2--3/S', /"2--"/],
  ['Conway++', /Unknown rule "Conway\+\+"/],
  ['Conway--', /Unknown rule/],
  ['Life –', /Unknown rule/],
  ['Life²', /Unknown rule/],
  ['B3/S23:T8,8', /size/],
  ['23', /Unknown/],
  ['', /empty/],
  [`B${'3'.repeat(300)}`, /too long/],
])('%s is refused', (text, cause) => {
  expect(() => parseRule(text)).toThrow(cause);
});

test('the table follows the neighbourhood', () => {
  expect(parseRule('B3/S23').table[index('oo./..o/...')]).toBe(1);
  expect(parseRule('B3/S23').table[index('oo./.../...')]).toBe(0);
  expect(parseRule('B3/S23').table[index('oo./.o./...')]).toBe(1);
  expect(parseRule('B1/SV').table[index('ooo/.../o.o')]).toBe(1);
  expect(parseRule('B1/SH').table[index('o.o/.../o..')]).toBe(1);
  expect(parseRule('B1/SH').table[index('..o/.../...')]).toBe(0);
  expect(parseRule('B7c/S').table[index('.oo/o.o/ooo')]).toBe(1);
  expect(parseRule('B7c/S').table[index('o.o/o.o/ooo')]).toBe(0);
});

test('a MAP rule is its table, with the top left cell as the highest bit', () => {
  expect(parseRule(LIFE_MAP).table).toEqual(parseRule('B3/S23').table);
  // Only entry 16 of 32: the cell to the north alone.
  const { table, neighbourhood } = parseRule('MAPAACAAA');
  expect([neighbourhood, table[index('.o./.../...')], table[index('.../.../.o.')]]).toEqual([
    'von-neumann',
    1,
    0,
  ]);
});

test.each([
  ['B3/S23', { family: 'two-state', states: 2, background: 'dead', base: 'B3/S23' }],
  ['B03/S23', { family: 'two-state', background: 'alternating' }],
  ['B03/S4V', { background: 'alive' }],
  ['345/2/4', { family: 'generations', states: 4, base: 'B2/S345' }],
  ['LifeHistory', { family: 'history', states: 7, base: 'B3/S23' }],
])('%s says what it is', (text, facts) => {
  expect(parseRule(text)).toMatchObject(facts);
});

test('only rules that count have counts', () => {
  expect(parseRule('B2/S34H').totalistic).toEqual({
    neighbourhood: 'hexagonal',
    birth: 0b100,
    survival: 0b11000,
  });
  expect(parseRule('B2-a/S12').totalistic).toBeNull();
});

test('the lettered classes cover each neighbourhood of 1 to 7 cells once', () => {
  const classes = [1, 2, 3, 4, 5, 6, 7].flatMap((count) =>
    lettersOf(count).map((letter) => [...new Set(arrangementsOf(count, letter))]),
  );
  expect(classes).toHaveLength(49);
  expect(classes.flat()).toHaveLength(254);
  expect(new Set(classes.flat()).size).toBe(254);
});

test('any text is refused in one line, or has a canonical name that means the same', () => {
  const text = fc.string({ unit: fc.constantFrom(...'BS///0122334458-acegknwVH\n'), maxLength: 10 });
  const property = fc.property(fc.constantFrom('', 'B', 'B2', 'S'), text, (start, rest) => {
    try {
      parseRule(start + rest);
    } catch (error) {
      return error instanceof Refusal && !error.message.includes('\n');
    }
    const { name, table } = parseRule(start + rest);
    return parseRule(name).name === name && parseRule(name).table.join() === table.join();
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
