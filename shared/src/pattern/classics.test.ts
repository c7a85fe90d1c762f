import { expect, test } from 'vitest';
import { listCells } from '../../../test/support/cell-lists.ts';
import { PlainLife } from '../../../test/support/plain-life.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { CLASSICS } from './classics.ts';
import { parsePattern } from './parse-pattern.ts';
import { patternToState } from './placement.ts';

const NUMBERS = [
  'Three',
  'Four',
  'Five',
  'Six',
  'Seven',
  'Eight',
  'Nine',
  'Ten',
  'Eleven',
  'Twelve',
  'Thirteen',
];

const inCategory = (wanted) => CLASSICS.filter(({ category }) => category === wanted);
const figure = (description, wording) => Number(wording.exec(description)[1].replace(',', ''));
const shapeOf = (cells) => cells.map(([x, y]) => [x - cells[0][0], y - cells[0][1]]).join(' ');

function plainOf(rle, more = []) {
  const plain = new PlainLife();
  for (const [x, y] of [...listCells(parsePattern(rle).cells), ...more]) plain.set(x, y, true);
  return plain;
}

function firstReturn(rle) {
  const plain = plainOf(rle);
  const first = plain.cells();
  for (let period = 1; period <= 50; period++) {
    plain.step();
    const now = plain.cells();
    if (shapeOf(now) === shapeOf(first))
      return { period, dx: now[0][0] - first[0][0], dy: now[0][1] - first[0][1] };
  }
  return null;
}

/** What `look` sees at each generation from `first` to `last`. */
function watch(rle, first, last, look = (universe) => universe.population) {
  const universe = openUniverse(patternToState(parsePattern(rle)));
  universe.advance(first);
  const series = [];
  for (; universe.generation <= last; universe.advance(1)) series.push(look(universe));
  universe.dispose();
  return series;
}

const cellsAt = (rle, generation) =>
  watch(rle, generation, generation, (universe) => listCells(universe.cells()))[0];

/** The cells gained in `period` generations; null unless that is the same all through the series' end. */
function steadyGain(series, period) {
  const end = series.slice(-3 * period);
  const gains = new Set(end.slice(period).map((population, index) => population - end[index]));
  return gains.size === 1 ? [...gains][0] : null;
}

test('there are about sixty, and each category is checked below', () => {
  expect(new Set(CLASSICS.map(({ name }) => name)).size).toBe(CLASSICS.length);
  expect(CLASSICS.length).toBeGreaterThanOrEqual(60);
  const checked = ['Still lifes', 'Oscillators', 'Spaceships', 'Guns', 'Puffers', 'Methuselahs'];
  expect([...checked, 'Reflectors', 'Eaters', 'Conduits'].flatMap(inCategory)).toEqual(CLASSICS);
});

test('a description that counts the cells counts right', () => {
  for (const { name, description, rle } of CLASSICS) {
    const words = /^(?:A (?:round )?ring of )?(\w+) cells(?! longer)/.exec(description)?.[1].toLowerCase();
    if (words) expect(NUMBERS[plainOf(rle).population - 3].toLowerCase(), name).toBe(words);
  }
});

test.each(inCategory('Still lifes'))('$name stays as it is', ({ rle }) => {
  expect(firstReturn(rle)).toEqual({ period: 1, dx: 0, dy: 0 });
});

test.each(inCategory('Oscillators'))('$name has its period', ({ rle, description }) => {
  expect(firstReturn(rle)).toEqual({ period: figure(description, /period (\d+)/), dx: 0, dy: 0 });
});

test.each(inCategory('Spaceships'))('$name has its period and speed', ({ rle, description }) => {
  const [, cells, generations, direction] = /(\d*)c\/(\d+) (\w+)/.exec(description);
  const { period, dx, dy } = firstReturn(rle);
  const distance = (period * Number(cells || 1)) / Number(generations);
  expect(period).toBe(figure(description, /period (\d+)/));
  expect([dx, dy].map(Math.abs).sort()).toEqual([direction === 'diagonal' ? distance : 0, distance]);
});

test.each(inCategory('Guns'))('$name is itself and a glider after a period', ({ rle, description }) => {
  const period = figure(description, /every (\d+) generations/);
  const plain = plainOf(rle);
  plain.step(period);
  const gun = plainOf(rle).cells();
  expect(gun.every(([x, y]) => plain.get(x, y))).toBe(true);
  for (const [x, y] of gun) plain.set(x, y, false);
  const glider = plain.cells();
  plain.step(4);
  expect(glider).toHaveLength(5);
  expect(shapeOf(plain.cells())).toBe(shapeOf(glider));
  expect(steadyGain(watch(rle, 0, 600), period)).toBe(5);
});

test.each(inCategory('Puffers'))('$name leaves the same behind in every period', ({ rle, description }) => {
  const period = figure(description, /every (\d+) generations/);
  // Over three periods, since a trail may have oscillators of period 3.
  const gain = steadyGain(watch(rle, 6000, 6000 + 9 * period), 3 * period) / 3;
  expect(gain).toBeGreaterThan(0);
  if (description.includes('a blinker')) expect(gain).toBe(3);
  if (description.includes('four blocks')) expect(gain).toBe(16);
  if (!description.includes('half the speed of light')) return;
  const frontAt = (generation) => {
    const cells = cellsAt(rle, generation).filter(([x]) => Math.abs(x) > generation / 2 - 300);
    return cells.map(([x, y]) => [Math.abs(x) - generation / 2, y]).join(' ');
  };
  expect(frontAt(2000)).not.toBe('');
  expect(frontAt(2000 + period)).toBe(frontAt(2000));
});

test.each(inCategory('Methuselahs'))('$name lasts as long as it says', ({ rle, description }) => {
  const lifespan = figure(description, /after ([\d,]+) generations/);
  const alive = description.includes('vanish') ? 0 : figure(description, /with ([\d,]+) alive/);
  const states = watch(rle, lifespan - 1, lifespan + 40, (universe) =>
    listCells(universe.cells()).map(String),
  );
  // Once settled only gliders move, so every four generations the same number of cells is left behind.
  const change = (index) =>
    `${states[index].length} ${states[index].filter((cell) => !states[index + 4].includes(cell)).length}`;
  expect(states[1]).toHaveLength(alive);
  expect(change(0)).not.toBe(change(4));
  for (let index = 1; index <= 4; index++) expect(change(index)).toBe(change(index + 32));
});

/** Checks that the part is whole after its input, and gives all else that lives. */
function afterInput({ rle, input }, generations) {
  const signal = listCells(parsePattern(input.rle).cells).map(([x, y]) => [x + input.x, y + input.y]);
  const [part, all] = [plainOf(rle), plainOf(rle, signal)];
  for (const plain of [part, all]) plain.step(generations);
  expect(part.cells().every(([x, y]) => all.get(x, y))).toBe(true);
  for (const [x, y] of part.cells()) all.set(x, y, false);
  return { signal, rest: all };
}

/** In degrees, of a ship with period 4. */
function headingOf(cells) {
  const plain = new PlainLife();
  for (const [x, y] of cells) plain.set(x, y, true);
  plain.step(4);
  const after = plain.cells();
  expect(shapeOf(after)).toBe(shapeOf(cells));
  return (Math.atan2(after[0][1] - cells[0][1], after[0][0] - cells[0][0]) * 180) / Math.PI;
}

const partsWith = (wording) =>
  CLASSICS.filter(({ input, description }) => input && wording.test(description));

test('every part with an input is run below, and repeats by itself as it says', () => {
  const parts = CLASSICS.filter(({ input }) => input);
  expect([/swallows/, /degrees/, /Herschel/].flatMap(partsWith)).toHaveLength(parts.length);
  for (const { name, rle, description } of parts)
    expect(firstReturn(rle), name).toEqual({
      period: Number(/period (\d+)/.exec(description)?.[1] ?? 1),
      dx: 0,
      dy: 0,
    });
});

test.each(partsWith(/swallows/))('$name swallows its glider', (part) => {
  expect(afterInput(part, 80).rest.population).toBe(0);
});

test.each(partsWith(/degrees/))('$name sends out a glider at its angle', (part) => {
  const { signal, rest } = afterInput(part, 240);
  const turn = Math.abs(headingOf(rest.cells()) - headingOf(signal));
  expect([rest.population, Math.min(turn, 360 - turn)]).toEqual([
    5,
    figure(part.description, /(\d+) degrees/),
  ]);
});

test.each(partsWith(/Herschel/))('$name puts out a Herschel in its time', (part) => {
  const { herschelAfter } = part.input;
  expect(Number(/in (\d+) generations/.exec(part.description)?.[1] ?? herschelAfter)).toBe(herschelAfter);
  const { rest } = afterInput(part, herschelAfter);
  // Each way in which a Herschel can lie, by its forward and its right-hand side.
  const ways = { forward: [1, 0, 0, 1], mirrors: [1, 0, 0, -1], right: [0, 1, -1, 0], left: [0, -1, 1, 0] };
  const way = /mirrors|right|left/.exec(part.description)?.[0] ?? 'forward';
  const [a, b, c, d] = ways[way];
  const herschel = plainOf('o$obo$3o$2bo!')
    .cells()
    .map(([x, y]) => [a * x + c * y, b * x + d * y]);
  expect(rest.cells().filter(([x, y]) => herschel.every(([u, v]) => rest.get(x + u, y + v)))).toHaveLength(1);
});

test.each(partsWith(/as often as/))('$name takes a second glider as soon as it says', (part) => {
  const gap = figure(part.description, /once in (\d+)/);
  const plain = plainOf(part.rle);
  const { signal } = afterInput(part, 0);
  const heading = (headingOf(signal) * Math.PI) / 180;
  // Both start 40 cells further back, where nothing of the part can reach them.
  const [dx, dy] = [Math.cos(heading), Math.sin(heading)].map((along) => -40 * Math.sign(along));
  for (const generations of [gap, 500]) {
    for (const [x, y] of signal) plain.set(x + dx, y + dy, true);
    plain.step(generations);
  }
  expect(plain.population).toBe(plainOf(part.rle).population + 10);
});
