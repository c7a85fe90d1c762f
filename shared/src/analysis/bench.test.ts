// What helps a builder: going backwards, lanes, the verdict on a piece and the search for a place.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { EATER, eaterAt, GOSPER_GUN } from '../../../test/support/gun-and-eater.ts';
import { PlainLife, sortCells } from '../../../test/support/plain-life.ts';
import { Cells } from '../cells/cells.ts';
import { stateAt } from '../cells/states.ts';
import { CLASSICS } from '../pattern/classics.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { steppedBack } from './backwards.ts';
import { guidesOf, lanesOf } from './lanes.ts';
import { effectOf } from './meeting.ts';
import { findPlaces } from './places.ts';

const rule = 'B3/S23';
const cellsOf = (rle) => listCells(parsePattern(rle).cells);
const classic = (wanted) => CLASSICS.find(({ name }) => name === wanted);
const named = (name) => cellsOf(classic(name).rle);
const moved = (cells, dx, dy) => cells.map(([x, y]) => [x + dx, y + dy]);
const specimen = (cells, more = {}) => ({ cells: Cells.fromCells(cells), rule, ...more });
const turned = (cells, turn) =>
  cells
    .map(([x, y]) => [turn & 1 ? -x : x, turn & 2 ? -y : y])
    .map((cell) => (turn & 4 ? cell.reverse() : cell));

function evolved(cells, generations) {
  const life = new PlainLife();
  for (const [x, y] of cells) life.set(x, y, true);
  life.step(generations);
  return life.cells();
}

const back = (cells, generations) => listCells(steppedBack(specimen(cells), generations, 20_000));

describe('stepping back', () => {
  test('a random fleet comes forward to the same cells again, or is refused with a reason', () => {
    const kinds = [
      'Glider',
      'Glider',
      'Glider',
      'Lightweight spaceship',
      'Middleweight spaceship',
      'Heavyweight spaceship',
      'Loafer',
      'Block',
      'Blinker',
    ];
    const place = fc.integer({ min: -40, max: 40 });
    const object = fc
      .tuple(fc.constantFrom(...kinds), fc.nat(7), fc.nat(6), place, place)
      .map(([name, turn, phase, x, y]) => moved(turned(evolved(named(name), phase), turn), x, y));
    let [stepped, refused] = [0, 0];
    const property = fc.property(
      fc.array(object, { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 90 }),
      (fleet, generations) => {
        const cells = evolved(fleet.flat(), 0);
        let earlier = null;
        try {
          earlier = back(cells, generations);
        } catch (error) {
          expect(error.message).toMatch(
            /^(It cannot have come from there|Only ships, guns and objects that repeat)/,
          );
          refused++;
          return;
        }
        expect(evolved(earlier, generations)).toEqual(cells);
        stepped++;
      },
    );
    fc.assert(property, { seed: 27, numRuns: 60 });
    expect([stepped > 2 * refused, refused > 0]).toEqual([true, true]);
  });

  test('two gliders that are about to collide go back by any distance', () => {
    const [one, other] = [named('Glider'), moved(turned(named('Glider'), 1), 9, 1)];
    expect(evolved([...one, ...other], 40)).not.toHaveLength(10);
    for (const far of [1, 1_000_000])
      expect(back([...one, ...other], 4 * far)).toEqual(
        sortCells([...moved(one, -far, -far), ...moved(other, far, -far)]),
      );
  });

  test.each([
    ['Gosper glider gun', 150, [1, 17, 30, 100]],
    ['Simkin glider gun', 400, [1, 77, 250]],
  ])('a %s takes its gliders back', (name, age, steps) => {
    for (const generations of steps)
      expect(back(evolved(named(name), age), generations)).toEqual(evolved(named(name), age - generations));
  });

  test('a bare gun goes back as far as it fires nothing, and what has no past says why', () => {
    const gun = cellsOf(GOSPER_GUN);
    expect(evolved(back(gun, 1), 1)).toEqual(gun);
    expect(() => back(gun, 29)).toThrow(/would have fired/);
    expect(() => back(named('R-pentomino'), 1)).toThrow(/^Only ships/);
    expect(() => back([...named('Glider'), ...pictured('oo/oo', -8, -8)], 60)).toThrow(/would have met/);
  });

  test('marks stay where they are', () => {
    const { cells } = parsePattern('x = 9, y = 3, rule = LifeHistory\n.A6.D$2.A$3A!');
    const earlier = steppedBack({ cells, rule: 'LifeHistory' }, 4, 20_000);
    expect([listCells(earlier.alive()), stateAt(earlier, 8, 0)]).toEqual([moved(named('Glider'), -1, -1), 4]);
  });
});

describe('lanes', () => {
  /** How far the middle of some cells lies beside a lane. */
  const offLane = ({ from, to }, cells) => {
    const [x, y] = [0, 1].map(
      (axis) => cells.reduce((sum, cell) => sum + cell[axis] + 0.5, 0) / cells.length,
    );
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return Math.abs((x - from.x) * dy - (y - from.y) * dx) / Math.hypot(dx, dy);
  };

  test.each(['Snark', 'Buckaroo'])('those of a %s follow it through every turn and phase', (name) => {
    const { input } = classic(name);
    const signal = moved(cellsOf(input.rle), input.x, input.y);
    const part = new Set(evolved(named(name), 240).map(String));
    const output = evolved([...named(name), ...signal], 240).filter((cell) => !part.has(String(cell)));
    for (let turn = 0; turn < 8; turn++) {
      const place = (cells) => moved(turned(cells, turn), 50, 60);
      const { lanes, signals } = guidesOf(specimen(place(evolved(named(name), 3 * turn))));
      expect(lanes.map(({ comesIn, goesOn }) => [comesIn, goesOn])).toEqual([
        [true, false],
        [false, true],
      ]);
      expect(sortCells(signals.map(({ x, y }) => [x, y]))).toEqual(sortCells(place(signal)));
      expect(Math.max(offLane(lanes[0], place(signal)), offLane(lanes[1], place(output)))).toBeLessThan(0.5);
    }
  });

  test('every part has a way in, and a conduit shows where its Herschel comes out', () => {
    for (const { name, rle, input } of CLASSICS.filter((each) => each.input)) {
      const { lanes, signals } = guidesOf(specimen(cellsOf(rle)));
      const count = cellsOf(input.rle).length;
      expect([name, lanes.filter(({ comesIn }) => comesIn).length, signals.length]).toEqual([
        name,
        count === 7 ? 0 : 1,
        count + (input.herschelAfter ? 7 : 0),
      ]);
    }
  });

  test('a stream ends at its eater', () => {
    const lanes = lanesOf(specimen([...cellsOf(GOSPER_GUN), ...eaterAt(34, 20)]));
    expect(lanes).toMatchObject([{ goesOn: false, to: { x: expect.closeTo(32, -1) } }]);
  });

  test('a gun has its lane before it has fired', () => {
    const lanes = lanesOf(specimen(cellsOf(GOSPER_GUN)));
    expect(lanes).toMatchObject([{ comesIn: false, goesOn: true }]);
    expect(offLane(lanes[0], evolved(cellsOf(GOSPER_GUN), 300).slice(-5))).toBeLessThan(0.5);
  });
});

describe('a piece among its surroundings', () => {
  const gun = cellsOf(GOSPER_GUN);
  const meeting = (surroundings, piece, x, y, more) => ({
    surroundings: specimen(surroundings, more),
    piece: Cells.fromCells(piece),
    corner: { x, y },
  });
  const effect = (surroundings, piece, x, y, generations, more) =>
    effectOf(
      meeting(surroundings, piece, x, y, more),
      Cells.fromCells([...surroundings, ...moved(piece, x, y)]),
      generations,
    );

  test('the verdict says whether it survives, what is gone and what comes out', () => {
    expect(effect(gun, cellsOf(EATER), -30, 20, 200)).toEqual({ piece: 'survives', gone: [], made: [] });
    const snark = named('Snark');
    const glider = moved(cellsOf(classic('Snark').input.rle), -8, 30);
    expect(effect(glider, snark, 0, 0, 200)).toEqual({
      piece: 'survives',
      gone: [{ name: 'Glider', count: 1, heading: { x: 1, y: -1 } }],
      made: [{ name: 'Glider', count: 1, heading: { x: 1, y: 1 } }],
    });
    const block = pictured('oo/oo', 6, 7);
    const x = [0, 1, 2, 3].find(
      (at) => evolved([...block, ...moved(named('Glider'), at, 0)], 100).length === 0,
    );
    for (const more of [{}, { size: [40, 40] }, { size: [40, 40], wrap: false }])
      expect(effect(block, named('Glider'), x, 0, 60, more)).toEqual({
        piece: 'is-destroyed',
        gone: [{ name: 'Block', count: 1 }],
        made: [],
      });
    expect(effect([], [[0, 0]], 0, 0, 5).piece).toBe('dies-anyway');
  });

  test("every place for an eater on a gun's stream works, and none in a row across it is missed", () => {
    const eats = (x, y) => {
      const start = sortCells([...gun, ...eaterAt(x, y)]);
      const later = evolved(start, 180);
      const living = new Set(later.map(String));
      return (
        later.length < 70 &&
        start.every((cell) => living.has(String(cell))) &&
        String(evolved(later, 30)) === String(later)
      );
    };
    const places = findPlaces(meeting(gun, cellsOf(EATER), 40, 22), 50_000_000);
    expect(places.length).toBeGreaterThan(8);
    for (const { x, y, grade } of places) expect([grade, eats(40 + x, 22 + y)]).toEqual(['as-meant', true]);
    const inRow = [-7, -6, -5, -4, -3, -2, -1].filter((x) => eats(40 + x, 22));
    expect(
      places
        .filter(({ y }) => y === 0)
        .map(({ x }) => x)
        .sort(),
    ).toEqual(inRow.sort());
    expect(findPlaces(meeting(gun, cellsOf(EATER), -40, 22), 50_000_000)).toEqual([]);
  });

  test('a reflector that keeps time is found with its phase', () => {
    const { input } = classic('Bouncer');
    const glider = evolved(moved(cellsOf(input.rle), input.x + 10, input.y - 10), 3);
    const places = findPlaces(meeting(glider, named('Bouncer'), 1, 1), 50_000_000).filter(
      ({ grade }) => grade === 'as-meant',
    );
    expect(places).toContainEqual({ x: -1, y: -1, phase: 3, grade: 'as-meant' });
  });
});
