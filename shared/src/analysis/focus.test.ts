import { expect, onTestFinished, test } from 'vitest';
import { openUniverse } from '../algorithms/open-universe.ts';
import { Cells } from '../cells/cells.ts';
import { boxContains, FULL_SIZE } from '../cells/torus.ts';
import { CLASSICS } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { soup } from '../pattern/seeded-soup.ts';
import { translate } from '../pattern/transform.ts';
import { Focus } from './focus.ts';
import { sideOf } from './sites.ts';

const LIDKA = 'bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!';
const cellsOf = (text) => parsePattern(CLASSICS.find(({ name }) => name === text)?.rle ?? text).cells;

function universeOf(parts, size = FULL_SIZE) {
  const cells = new Cells();
  for (const [part, x = 0, y = 0] of parts) cells.addAll(translate(part, x, y, size));
  const universe = openUniverse({ cells, size, rule: 'B3/S23', generation: 0, areal: null, verdict: null });
  onTestFinished(() => universe.dispose());
  return universe;
}

const shareIn = (universe, box) => universe.cellsIn(box).population() / universe.population;
const holds = (box, x, y) => boxContains(box, x, y, FULL_SIZE);

test("Lidka's focus holds most of its cells, and none of the gliders that have left", () => {
  const [universe, focus] = [universeOf([[cellsOf(LIDKA)]]), new Focus()];
  for (const generation of [5000, 29_055, 1e9]) {
    universe.advance(generation - universe.generation);
    const box = focus.look(universe, generation, false);
    expect(sideOf(universe.bounds)).toBeGreaterThan(2000);
    expect(sideOf(box)).toBeLessThan(800);
    expect(shareIn(universe, box)).toBeGreaterThan(0.6);
  }
});

test.each([300, 30_000, 3e8])('a gun is found beside its stream at generation %i', (generation) => {
  const universe = universeOf([[cellsOf('Gosper glider gun'), 5000, -7000]]);
  universe.advance(generation);
  const box = new Focus().look(universe, 0, false);
  expect([holds(box, 5000, -6995), holds(box, 5035, -6997), sideOf(box) < 120]).toEqual([true, true, true]);
});

test("a puffer's focus is its head, also a second after each look", () => {
  const [universe, focus] = [universeOf([[cellsOf('Blinker puffer')]]), new Focus()];
  universe.advance(20_000);
  focus.look(universe, 0, true);
  for (let second = 1; second < 6; second++) {
    universe.advance(60);
    const box = focus.look(universe, 1000 * second, true);
    const later = universe.fork();
    later.advance(60);
    const { x, width } = later.bounds;
    later.dispose();
    const head = Math.abs(x) > Math.abs(x + width) ? x : x + width - 1;
    expect([holds(box, head, box.y), sideOf(box) < 300]).toEqual([true, true]);
  }
});

test('of two gliders that part, one is followed for good', () => {
  const universe = universeOf([[cellsOf('bo$2bo$3o!'), 10, 10], [cellsOf('3o$o$bo!')]]);
  const focus = new Focus();
  const boxes = Array.from({ length: 60 }, (_, second) => {
    universe.advance(40);
    const box = focus.look(universe, 1000 * second, true);
    expect(shareIn(universe, box)).toBeGreaterThanOrEqual(0.5);
    return box;
  }).slice(20);
  expect(Math.max(...boxes.map(sideOf))).toBeLessThan(40);
  expect(new Set(boxes.map(({ x }) => Math.sign(x))).size).toBe(1);
});

test('between rival soups the focus changes sides at most once in 10 seconds', () => {
  let changes = 0;
  for (let seed = 0; seed < 12; seed++) {
    const universe = universeOf([[soup(`a${seed}`).cells], [soup(`b${seed}`).cells, 100_000, 0]]);
    const focus = new Focus();
    let [side, since] = [focus.look(universe, 0, true).x > 50_000, -10];
    for (let second = 1; second <= 60; second++) {
      universe.advance(20);
      const box = focus.look(universe, 1000 * second, true);
      expect(sideOf(box)).toBeLessThan(1000);
      if (side === box.x > 50_000) continue;
      expect(second - since).toBeGreaterThanOrEqual(10);
      [side, since] = [!side, second];
      changes++;
    }
  }
  expect(changes).toBeGreaterThan(3);
});

test('action beats far more ash, also across the seam of a torus', () => {
  const blocks = Array.from({ length: 100 }, (_, at) => [
    cellsOf('2o$2o!'),
    500 + 4 * (at % 10),
    500 + 4 * Math.floor(at / 10),
  ]);
  const universe = universeOf([...blocks, [cellsOf('R-pentomino')]], [1001, 1001]);
  universe.advance(400);
  const box = new Focus().look(universe, 0, false);
  expect([boxContains(box, 0, 0, universe.size), boxContains(box, 990, 990, universe.size)]).toEqual([
    true,
    true,
  ]);
  expect(sideOf(box)).toBeLessThan(200);
});

test('a stored seed gives the soup that it always gave', () => {
  const rows = [];
  soup('colife').cells.forEachCell((x, y) => (rows[y] = (rows[y] ?? 0) | (1 << x)));
  expect(rows.map((row) => row.toString(16)).join(' ')).toMatchInlineSnapshot(
    `"3911 ed49 c295 8750 9c7e 502 274f fdde 74bb 9488 e8d0 5878 e526 4df1 430b 82c4"`,
  );
});
