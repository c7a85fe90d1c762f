import { expect, test } from 'vitest';
import { CLASSICS } from './classics.ts';
import { searchPatterns } from './search.ts';

const found = (query) => searchPatterns(CLASSICS, query, (classic) => classic).map(({ name }) => name);

test.each([
  ['LWSS', ['Lightweight spaceship']],
  ['hwss', ['Heavyweight spaceship']],
  ['p3', ['Pulsar']],
  ['period 3', ['Pulsar']],
  ['Period-30', ['Queen bee shuttle', 'Gosper glider gun', 'Buckaroo']],
  ['p30 gun', ['Gosper glider gun']],
  ['Kok’s', ["Kok's galaxy"]],
  ['koks galaxy', ["Kok's galaxy"]],
  ['rpentomino', ['R-pentomino']],
  ['1103', ['R-pentomino']],
  ['c/10', ['Copperhead']],
  ['p1 hook', ['Eater 1']],
  ['herschel', ['Herschel', 'Syringe', 'R64', 'Fx77', 'L112', 'F117']],
  ['reflectors', ['Snark', 'Rectifier', 'Bouncer', 'Bumper', 'Buckaroo']],
  ['zebra', []],
])('%j finds %j', (query, names) => {
  expect(found(query)).toEqual(names);
});

test('names come before descriptions, and a plural finds the same', () => {
  const first = ['Glider', 'Gosper glider gun', 'Simkin glider gun', 'MWSS to glider', 'Eater 1'];
  expect([found('glider').slice(0, 5), found('gliders')]).toEqual([first, found('glider')]);
});

test('each pattern comes first for its own name, and is found all the while that is typed', () => {
  for (const { name } of CLASSICS) {
    expect(found(name)[0]).toBe(name);
    for (let typed = 1; typed < name.length; typed++) expect(found(name.slice(0, typed))).toContain(name);
  }
});

test('a blank query keeps everything in order', () => {
  expect(found(' ')).toEqual(CLASSICS.map(({ name }) => name));
});

test('files are found by name and folder', () => {
  const files = ['Guns/p30-gun.rle', 'Oscillators/p3_Café.rle', 'Guns/period-3.rle', 'Корабли/ёж.rle'];
  const paths = (query) =>
    searchPatterns(files, query, (path) => ({ name: path.split('/')[1], category: path }));
  expect(paths('p3')).toEqual([files[1], files[2]]);
  expect(paths('guns p3')).toEqual([files[2]]);
  expect(paths('cafe')).toEqual([files[1]]);
  expect(paths('корабли')).toEqual([files[3]]);
});
