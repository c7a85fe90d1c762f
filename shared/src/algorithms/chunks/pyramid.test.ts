import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sortCells } from '../../../../test/support/plain-life.ts';
import {
  anyPatch,
  anySize,
  anyWorld,
  editOf,
  FULL,
  GLIDER,
  listCells,
  moved,
  soup,
  stateOf,
} from '../../../../test/support/random-worlds.ts';
import { MAX_LEVEL, windowOf, windowTest } from '../../cells/tile-window.ts';
import { boxContains, readable, shortWay, wrap } from '../../cells/torus.ts';
import { ChunkUniverse } from './universe.ts';

const anyCoordinate = fc.oneof(
  ...[40, 600, 70_000, 2 ** 31 - 1].map((max) => fc.integer({ min: -max, max })),
);
const anyLength = fc.oneof(...[70, 5000, FULL].map((max) => fc.integer({ min: 1, max })));
const anyBox = fc.record({ x: anyCoordinate, y: anyCoordinate, width: anyLength, height: anyLength });
const anyScatter = fc
  .array(fc.tuple(anyPatch, anyCoordinate, anyCoordinate), { maxLength: 8 })
  .map((patches) => patches.flatMap(([cells, x, y]) => moved(cells, x, y)));

/** Checks a universe of scattered patches again and again as it changes, so that stale summaries show. */
function checkAsItChanges(seed, question, check) {
  const anyRound = fc.tuple(fc.nat(5), question);
  const property = fc.property(
    anySize,
    anyScatter,
    anyPatch,
    fc.array(anyRound, { minLength: 4, maxLength: 4 }),
    (size, cells, patch, rounds) => {
      const universe = ChunkUniverse.from(stateOf({ size, cells }));
      for (const [generations, asked] of rounds) {
        const live = listCells(universe.cells(), size);
        check(universe, live, asked);
        if (generations === 0) universe.apply(editOf(live.slice(0, 9), patch, size));
        else universe.advance(generations);
      }
      universe.dispose();
    },
  );
  fc.assert(property, { seed, numRuns: 200 });
}

/** The length of the shortest arc that holds all the coordinates. */
function shortestArc(coordinates, side) {
  const distinct = [...new Set(coordinates)];
  return Math.min(...distinct.map((start) => Math.max(...distinct.map((at) => wrap(at - start, side))) + 1));
}

function expectTight(box, cells, size) {
  if (cells.length === 0) return expect(box).toBeNull();
  const lengths = size.map((side, axis) =>
    shortestArc(
      cells.map((cell) => cell[axis]),
      side,
    ),
  );
  expect([box.width, box.height]).toEqual(lengths);
  expect([box.x, box.y]).toEqual([readable(box.x, size[0]), readable(box.y, size[1])]);
  expect(cells.every(([x, y]) => boxContains(box, x, y, size))).toBe(true);
}

test('bounds are the smallest arcs, and the counts are exact', () => {
  checkAsItChanges(1, fc.constant(null), (universe, live) => {
    expectTight(universe.bounds, live, universe.size);
    expect(universe.population).toBe(live.length);
    expect(universe.chunkCount).toBe(new Set(live.map(([x, y]) => `${x >>> 5} ${y >>> 5}`)).size);
  });
});

test('bounds find a narrow gap in a crowded torus', () => {
  const cells = soup(600, 1).filter(([x, y]) => (x < 300 || x > 302) && y !== 77);
  expect(ChunkUniverse.from(stateOf({ size: [600, 600], cells })).bounds).toEqual({
    x: 303,
    y: 78,
    width: 597,
    height: 599,
  });
});

test('tiles of every level show exactly the squares that have life', () => {
  const anyLevel = fc.oneof(fc.nat(6), fc.nat(MAX_LEVEL));
  checkAsItChanges(2, fc.tuple(anyBox, anyLevel), (universe, live, [box, level]) => {
    const { size } = universe;
    const window = windowOf({ ...box, level }, size);
    const isInWindow = windowTest(window, size);
    const expected = live
      .map((cell) => cell.map((at, axis) => Math.floor(wrap(at, size[axis]) / 2 ** level)))
      .filter(([x, y]) => isInWindow(x >>> 5, y >>> 5));
    const bits = [];
    const tiles = [];
    universe.readTiles(window, (tileX, tileY, rows, offset) => {
      tiles.push(`${tileX} ${tileY}`);
      for (let at = 0; at < 1024; at++) {
        if ((rows[offset + (at >> 5)] >>> at) & 1)
          bits.push([tileX * 32 + (at & 31), tileY * 32 + (at >> 5)]);
      }
    });
    expect(sortCells(bits).map(String)).toEqual([...new Set(sortCells(expected).map(String))]);
    expect(tiles.sort()).toEqual([...new Set(expected.map(([x, y]) => `${x >>> 5} ${y >>> 5}`))].sort());
  });
});

test('the cells in a box are those that it contains', () => {
  checkAsItChanges(3, anyBox, (universe, live, box) => {
    const expected = live.filter(([x, y]) => boxContains(box, x, y, universe.size));
    expect(listCells(universe.cellsIn(box), universe.size)).toEqual(expected);
  });
  const universe = ChunkUniverse.from(stateOf({ cells: soup(100, 1) }));
  expect(() => universe.cellsIn({ x: 0, y: 0, width: 100, height: 100 }, 15)).toThrow(/more than 15 chunks/);
});

test('each direction with life outside the box has a marker on about its nearest cell', () => {
  checkAsItChanges(4, anyBox, (universe, live, box) => {
    const { size } = universe;
    const sight = (x, y) => {
      const dx = shortWay(box.x + (box.width - 1) / 2, x, size[0]);
      const dy = shortWay(box.y + (box.height - 1) / 2, y, size[1]);
      return [(Math.round((Math.atan2(dy, dx) / Math.PI) * 32) + 64) % 64, Math.hypot(dx, dy)];
    };
    const nearest = new Map();
    for (const [x, y] of live.filter((cell) => !boxContains(box, ...cell, size))) {
      const [direction, distance] = sight(x, y);
      nearest.set(direction, Math.min(distance, nearest.get(direction) ?? distance));
    }
    const markers = universe.markers(box);
    expect(markers.map(({ x, y }) => sight(x, y)[0]).sort()).toEqual([...nearest.keys()].sort());
    for (const { x, y } of markers) {
      const [direction, distance] = sight(x, y);
      expect(universe.get(x, y) && !boxContains(box, x, y, size)).toBe(true);
      expect(distance).toBeLessThanOrEqual(nearest.get(direction) * 1.06);
    }
  });
});

test('two gliders flying apart give two markers', () => {
  const cells = [...moved(GLIDER, 10, 10), ...GLIDER.map(([x, y]) => [-10 - x, -10 - y])];
  const universe = ChunkUniverse.from(stateOf({ cells }));
  universe.advance(4000);
  expect(universe.markers({ x: -50, y: -50, width: 100, height: 100 })).toHaveLength(2);
});

test('the areal holds every generation, also those that a step skips', () => {
  const property = fc.property(
    anyWorld,
    fc.integer({ min: 1, max: 25 }),
    anyPatch,
    (world, generations, patch) => {
      const [leaping, creeping] = [0, 1].map(() => ChunkUniverse.from(stateOf(world)));
      const lived = listCells(creeping.cells(), world.size);
      const first = creeping.areal;
      for (let done = 0; done < generations; done++) {
        creeping.advance(1);
        lived.push(...listCells(creeping.cells(), world.size));
      }
      leaping.advance(generations);
      if (!first) return leaping.areal === null;
      // A gap that the first box spans stays spanned.
      const spanned = [...Array(7).keys()].map((at) => [
        first.x + Math.min(at, first.width - 1),
        first.y + Math.min(at, first.height - 1),
      ]);
      expectTight(leaping.areal, [...lived, ...spanned], world.size);
      leaping.apply(editOf([], patch, world.size));
      const { areal } = leaping;
      expect([...lived, ...patch].every(([x, y]) => boxContains(areal, x, y, world.size))).toBe(true);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test('the areal grows across the seam until it is the whole side', () => {
  const universe = ChunkUniverse.from(stateOf({ size: [100, FULL], cells: moved(GLIDER, 90, 2 ** 31 - 10) }));
  universe.advance(4 * 70);
  expect(universe.areal).toEqual({ x: 90, y: 2 ** 31 - 10, width: 73, height: 73 });
  universe.apply(editOf([], [[85, 2 ** 31 - 20]], universe.size));
  expect(universe.areal).toEqual({ x: 85, y: 2 ** 31 - 20, width: 78, height: 83 });
  universe.advance(4 * 70);
  expect(universe.areal).toEqual({ x: 0, y: 2 ** 31 - 20, width: 100, height: 153 });
});
