import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  anyPatch,
  anyRule,
  anyWorld,
  editOf,
  editPlain,
  FULL,
  fateOf,
  GLIDER,
  listCells,
  moved,
  plainOf,
  soup,
  stateOf,
} from '../../../../test/support/random-worlds.ts';
import { decodeState, encodeState } from '../../cells/universe-state.ts';
import { ChunkUniverse } from './universe.ts';

const cellsOf = (universe) => listCells(universe.cells(), universe.size);
const BLOCK = [0, 1, 2, 3].map((at) => [4 + (at & 1), 4 + (at >> 1)]);

/** One block in each of so many chunks. */
const blocks = (count) =>
  [...Array(count).keys()].flatMap((at) => moved(BLOCK, (at % 100) * 32, Math.floor(at / 100) * 32));

describe('stepping', () => {
  const anyMove = fc.oneof(
    { weight: 5, arbitrary: fc.record({ steps: fc.integer({ min: 1, max: 3 }) }) },
    { weight: 2, arbitrary: fc.record({ clear: anyPatch, set: anyPatch }) },
    { weight: 1, arbitrary: fc.record({ rule: anyRule }) },
  );

  test('equals the plain implementation through steps, edits and changes of rule', () => {
    const property = fc.property(
      anyWorld,
      fc.array(anyMove, { minLength: 3, maxLength: 6 }),
      (world, moves) => {
        const universe = ChunkUniverse.from(stateOf(world));
        const plain = plainOf(world);
        for (const move of moves) {
          if (move.steps) {
            universe.advance(move.steps);
            plain.step(move.steps);
          } else if (move.rule) {
            universe.apply({ kind: 'rule', rule: move.rule });
            plain.fate = fateOf(move.rule);
          } else {
            universe.apply(editOf(move.clear, move.set, world.size));
            editPlain(plain, move.clear, move.set);
          }
          expect(cellsOf(universe).join(' ')).toBe(plain.cells().join(' '));
          expect(universe.population).toBe(plain.population);
        }
        universe.dispose();
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('skipping chunks changes nothing: a long run equals one that starts afresh at every generation', () => {
    const anyStretch = fc.tuple(fc.integer({ min: 1, max: 40 }), anyPatch, anyPatch);
    const property = fc.property(
      anyWorld,
      fc.array(anyStretch, { minLength: 3, maxLength: 3 }),
      (world, stretches) => {
        const universe = ChunkUniverse.from(stateOf(world));
        let afresh = ChunkUniverse.from(stateOf(world));
        for (const [generations, clear, set] of stretches) {
          universe.advance(generations);
          for (let done = 0; done < generations; done++) {
            const bytes = afresh.encode();
            afresh.dispose();
            afresh = ChunkUniverse.from(bytes);
            afresh.advance(1);
          }
          expect(Buffer.compare(universe.encode(), afresh.encode())).toBe(0);
          expect([universe.checksum, universe.population]).toEqual([afresh.checksum, afresh.population]);
          for (const each of [universe, afresh]) each.apply(editOf(clear, set.slice(0, 4), world.size));
        }
      },
    );
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test('a cell drawn in a sleeping chunk dies and stays dead', () => {
    const universe = ChunkUniverse.from(stateOf({ cells: BLOCK }));
    universe.advance(10);
    universe.apply(editOf([], [[20, 20]]));
    expect([1, 2, 3].map(() => universe.advance(1) && universe.population)).toEqual([4, 4, 4]);
  });

  test.each([
    [FULL, FULL],
    [FULL - 1, 100],
    [33, FULL],
  ])('a glider crosses the seams of %d x %d', (...size) => {
    const universe = ChunkUniverse.from(stateOf({ size, cells: moved(GLIDER, -40, -40) }));
    universe.advance(400);
    expect(cellsOf(universe)).toEqual(
      plainOf({ size, rule: 'B3/S23', cells: moved(GLIDER, 60, 60) }).cells(),
    );
  });

  test('a budget ends the call early, but only after a generation', () => {
    const universe = ChunkUniverse.from(stateOf({ cells: GLIDER }));
    const done = universe.advance(1e9, 0);
    expect(done).toBeGreaterThan(0);
    expect(done).toBeLessThan(1e6);
    expect(universe.generation).toBe(done);
  });
});

describe('memory', () => {
  test('a glider that flies 10 million generations ends with the chunks it began with', () => {
    const universe = ChunkUniverse.from(stateOf({ cells: moved(GLIDER, 10, 10) }));
    const began = universe.chunkCount;
    let most = 0;
    for (let leg = 0; leg < 100; leg++) {
      universe.advance(100_000);
      most = Math.max(most, universe.allocatedChunks);
    }
    expect(universe.bounds).toEqual({ x: 2_500_010, y: 2_500_010, width: 3, height: 3 });
    expect(universe.chunkCount).toBe(began);
    expect(most).toBeLessThan(32);
  });

  test('the chunks of a universe that dies are all freed', () => {
    const universe = ChunkUniverse.from(stateOf({ rule: 'B/S', cells: blocks(5000) }));
    universe.advance(5);
    expect(universe.allocatedChunks).toBe(0);
  });

  test('drawing and erasing without running leaves few empty chunks', () => {
    const universe = ChunkUniverse.from(stateOf({}));
    for (let at = 0; at < 10_000; at++) universe.apply(editOf([[(at - 1) * 32, 0]], [[at * 32, 0]]));
    expect(cellsOf(universe)).toEqual([[9999 * 32, 0]]);
    expect(universe.allocatedChunks).toBeLessThan(2100);
  });

  test('a universe keeps its cells, rule and areal when it moves to a memory of its own and back', () => {
    const universe = ChunkUniverse.from(stateOf({ rule: 'B36/S23', cells: moved(GLIDER, 0, -500) }));
    universe.advance(41);
    universe.apply(editOf([], blocks(5000)));
    universe.advance(39);
    expect(universe.population).toBe(20_005);
    universe.apply(editOf(blocks(5000), []));
    universe.advance(20);
    universe.advance(20);
    expect(cellsOf(universe)).toEqual(moved(GLIDER, 30, -470));
    expect(universe.areal).toEqual({ x: 0, y: -500, width: 99 * 32 + 6, height: 500 + 49 * 32 + 6 });
    expect(universe.rule).toBe('B36/S23');
  });
});

describe('limits', () => {
  test('a universe that outgrows its limit stops intact, and goes on once the limit is raised', () => {
    const state = stateOf({ rule: 'B1/S012345678', cells: [[16, 16]] });
    const universe = ChunkUniverse.from(state);
    const free = ChunkUniverse.from(state);
    expect(() => [...universe.advanceTo(1000, { maxChunks: 9 })]).toThrow(/too large: the limit is 9 chunks/);
    // The front moves a cell a generation, and column 64 is in the third chunk to the east.
    expect(universe.generation).toBe(47);
    free.advance(47);
    expect(universe.encode()).toEqual(free.encode());
    for (const each of [universe, free]) each.advance(30);
    expect(universe.encode()).toEqual(free.encode());
  });

  test('an edit is applied whole or not at all', () => {
    const size = [100, 100];
    const universe = ChunkUniverse.from(stateOf({ size, cells: BLOCK }));
    expect(() => universe.apply(editOf(BLOCK, [[100, 3]]))).toThrow(/outside the torus of 100 x 100/);
    expect(() => universe.apply(editOf([BLOCK[0]], [[50, 50]]), 1)).toThrow(/limit is 1 chunks/);
    expect(() => universe.apply({ kind: 'rule', rule: 'B0/S/C3' })).toThrow(/B0/);
    expect(cellsOf(universe)).toEqual(BLOCK);
    universe.apply(editOf(BLOCK, [[50, 50]]), 1);
    expect(cellsOf(universe)).toEqual([[50, 50]]);
  });

  test('a start past the limit, a bad count and use after dispose are refused', () => {
    expect(() => ChunkUniverse.from(stateOf({ cells: blocks(3) }), { maxChunks: 2 })).toThrow(/too large/);
    const universe = ChunkUniverse.from(stateOf({}, Number.MAX_SAFE_INTEGER - 1));
    expect(() => universe.advance(2)).toThrow(/cannot pass/);
    expect(() => universe.advance(0.5)).toThrow(RangeError);
    universe.dispose();
    universe.dispose();
    expect(() => universe.population).toThrow(/disposed/);
  });
});

describe('the encoded state', () => {
  const state = stateOf({ cells: moved(soup(900, 1), -450, -450) }, 5e9);

  test('is the one that the plain codec reads and writes', () => {
    const verdict = { kind: 'periodic', since: 3, period: 2 };
    const decoded = decodeState(ChunkUniverse.from(encodeState(state)).encode(verdict));
    expect(decoded).toMatchObject({
      generation: 5e9,
      verdict,
      areal: { x: -450, y: -450, width: 900, height: 900 },
    });
    expect(decoded.cells.population()).toBe(state.cells.population());
    decoded.cells.subtract(state.cells);
    expect(decoded.cells.population()).toBe(0);
  });

  test('is refused when it is cut off or has cells off the torus', () => {
    const bytes = encodeState(state);
    for (const length of [3, 40, 70_000, bytes.length - 1]) {
      expect(() => ChunkUniverse.from(bytes.subarray(0, length))).toThrow(/ends too early/);
    }
    const outside = { ...stateOf({ cells: [[21, 3]] }), size: [20, 20] };
    expect(() => ChunkUniverse.from(encodeState(outside))).toThrow(/outside the torus/);
  });

  test('has a checksum that tells any one cell apart', () => {
    const cells = [...Array(64 * 64).keys()].map((at) => [at % 64, at >> 6]);
    const universe = ChunkUniverse.from(stateOf({ cells: moved(BLOCK, 100, 0) }));
    const sums = cells.map((cell, at) => {
      universe.apply(editOf(cells.slice(at - 1, at), [cell]));
      return universe.checksum;
    });
    expect(new Set(sums).size).toBe(cells.length);
  });
});
