import { expect, test } from 'vitest';
import { readGif } from '../../../test/support/pictures.ts';
import { lifeLike, PlainLife } from '../../../test/support/plain-life.ts';
import { editOf } from '../../../test/support/random-worlds.ts';
import { seededRandom } from '../../../test/support/seeded-random.ts';
import { encodeEdit } from '../cells/edit.ts';
import { Life } from '../engine/life.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { drawGif } from './gif.ts';
import { generationsOf } from './gif-request.ts';

const [GROUND, CELL] = ['#10141b', '#f1ede2'];
const GLIDER = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];

function gifOf(life, request, { edits = [], ...options } = {}) {
  const slices = drawGif({ state: life.encode(), edits }, request, options);
  for (let slice = slices.next(); ; slice = slices.next()) if (slice.done) return readGif(slice.value);
}

function lifeWith(cells, options) {
  const life = new Life(options);
  for (const [x, y] of cells) life.set(x, y, true);
  return life;
}

test('each frame shows the cells of its generation, with the edits on the way, in a box across the seam', () => {
  const random = seededRandom(7);
  const plain = new PlainLife(70, 45, lifeLike('B3/S23'));
  const life = new Life({ width: 70, height: 45, distribution: () => random() < 0.35 });
  life.visit((x, y) => plain.set(x, y, true));
  const drawn = new Map([
    [
      2,
      [
        [60, 40],
        [61, 40],
        [62, 40],
      ],
    ],
    [
      7,
      [
        [1, 1],
        [2, 1],
        [1, 2],
      ],
    ],
    [
      9,
      [
        [69, 0],
        [0, 0],
      ],
    ],
  ]);
  const edits = [...drawn].map(([generation, cells]) => ({
    generation,
    edit: encodeEdit(editOf([], cells)),
  }));
  const box = { x: 50, y: -10, width: 40, height: 25 };
  const gif = gifOf(life, { from: 4, to: 20, step: 3, box, fps: 30 }, { edits });

  const expected = [];
  for (let generation = 0; generation <= 20; generation++, plain.step()) {
    for (const [x, y] of drawn.get(generation) ?? []) plain.set(x, y, true);
    if (generation < 4 || generation % 3 !== 1) continue;
    const row = (y) =>
      Array.from({ length: 40 }, (_, x) => (plain.get((50 + x) % 70, (35 + y) % 45) ? CELL : GROUND));
    expected.push(Array.from({ length: 25 }, (_, y) => row(y)));
  }
  expect(gif.frames.map((frame) => frame.squares(40, 25))).toEqual(expected);
  expect(gif.frames.map(({ delay }) => delay)).toEqual([3, 4, 3, 3, 4, 3]);
  expect(gif.loops).toBe(true);
});

test.each([
  ['the largest torus', {}, -2],
  ['the seam of the largest torus', {}, 2 ** 31 - 4],
  ['the seam of a small one', { width: 50, height: 50 }, 46],
])('without a box, it holds the whole flight of a glider: %s', (_, options, start) => {
  const life = lifeWith(
    GLIDER.map(([x, y]) => [x + start, y + start]),
    options,
  );
  const { width, height, frames } = gifOf(life, { from: 0, to: 20 });
  expect([width, height, frames.length]).toEqual([160, 160, 21]);
  for (const frame of frames)
    expect(
      frame
        .squares(8, 8)
        .flat()
        .filter((colour) => colour === CELL),
    ).toHaveLength(5);
  for (const [x, y] of GLIDER) expect(frames[20].squares(8, 8)[y + 5][x + 5]).toBe(CELL);
});

test('a vast universe is shrunk, and neither a far block nor its colour vanishes', () => {
  const life = new Life({ colours: true });
  for (const [x, y] of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    life.paint(x, y, 0);
    life.paint(x + 1e9, y - 4e8, 3);
  }
  const { width, frames } = gifOf(life, { from: 0, to: 1e12, step: 1e12 });
  expect(width).toBeLessThanOrEqual(800);
  expect(frames.map((frame) => frame.colours())).toEqual(Array(2).fill(['#009e73', GROUND, '#56b4e9']));
  expect(gifOf(life, { from: 0, to: 0 }, { colours: false }).frames[0].colours()).toEqual([GROUND, CELL]);
});

test('a run that spreads is followed, unless all of it is asked for, and a time-lapse spans it', () => {
  const life = Life.from(parsePattern('b2o$2o$bo!'));
  const lit = (request) => gifOf(life, request).frames.map((frame) => frame.counts()[CELL]);
  const late = { from: 100_000, to: 100_100, step: 100 };
  // The R-pentomino leaves 86 cells besides its gliders. From close by, each is 4 pixels or more.
  expect(Math.min(...lit(late))).toBeGreaterThanOrEqual(4 * 86);
  expect(Math.max(...lit({ ...late, follow: false }))).toBeLessThan(86);

  const generations = generationsOf({ from: 7, to: 1e9, timeLapse: true });
  const steps = generations.slice(1).map((generation, at) => generation - generations[at]);
  expect([generations.length, generations[0], generations.at(-1)]).toEqual([240, 7, 1e9]);
  expect([Math.min(...steps) >= 1, steps[0] < 30]).toEqual([true, true]);
  expect(lit({ from: 0, to: 3, timeLapse: true })).toEqual([5, 6, 7, 9].map((cells) => cells * 13 ** 2));
});

test('states have their shades in either theme, also when the rule changes on the way', () => {
  const brain = lifeWith([[0, 0]], { rule: 'B2/S/C3' });
  const fading = gifOf(brain, { from: 0, to: 2, theme: 'light' }).frames;
  expect(fading.map((frame) => frame.squares(1, 1)[0][0])).toEqual(['#1b2230', '#d9482b', '#faf8f2']);

  const edits = [{ generation: 0, edit: encodeEdit({ kind: 'rule', rule: 'B2/S/C200' }) }];
  expect(gifOf(lifeWith([[0, 0]]), { from: 0, to: 1 }, { edits }).frames[1].squares(1, 1)).toEqual([
    ['#f6a23c'],
  ]);

  const history = Life.from(parsePattern('3o!'), { rule: 'LifeHistory' });
  expect(gifOf(history, { from: 0, to: 1 }).frames[1].squares(3, 3)[1]).toEqual(['#21396b', CELL, '#21396b']);
});

test('a GIF of exactly one period does not repeat its first frame', () => {
  const blinker = Life.from(parsePattern('3o!'));
  expect([1, 2, 3, 4].map((to) => gifOf(blinker, { from: 0, to }).frames.length)).toEqual([2, 2, 4, 5]);
});

test('what cannot be drawn is refused by name', () => {
  const life = lifeWith(GLIDER, { width: 9, height: 9, wrap: false });
  expect(() => gifOf(life, { from: 5, to: 4 })).toThrow(/runs forward/);
  expect(() => gifOf(life, { from: 0, to: 4000 })).toThrow(
    /4,001 frames; the limit is 2,000. Take a step of 3/,
  );
  expect(() => gifOf(life, { from: 0, to: 1, box: { x: 9, y: 0, width: 4, height: 4 } })).toThrow(
    /outside the plane/,
  );
  const memory = { take: (_, holding) => holding < 1000, count() {}, refusal: () => new Error('no memory') };
  expect(() => gifOf(life, { from: 0, to: 1 }, { memory })).toThrow('no memory');
  expect(gifOf(new Life(), { from: 0, to: 1 }).frames[1].colours()).toEqual([GROUND]);
});
