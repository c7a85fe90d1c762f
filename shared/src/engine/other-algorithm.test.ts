// The engine on an algorithm that is unlike chunks: it jumps, and some of its turns finish no generation.
import { expect, test, vi } from 'vitest';
import { GLIDER, listCells, moved, plainOf, soup, stateOf } from '../../../test/support/random-worlds.ts';
import { ChunkUniverse } from '../algorithms/chunks/universe.ts';
import { Timeline } from './timeline.ts';

vi.mock('../algorithms/open-universe.ts', () => ({
  openUniverse(state, options) {
    const universe = ChunkUniverse.from(state, options);
    const compute = universe.compute.bind(universe);
    let turns = 0;
    universe.compute = (target, needsEveryHash) => {
      if (++turns % 2 === 1) return new Float64Array(0);
      if (needsEveryHash) return compute(target);
      const end = Math.min(target, universe.generation + 64);
      while (universe.generation < end) compute(end);
      return Float64Array.of(universe.hash);
    };
    return universe;
  },
}));

test.each([1, 2, 3, 4, 5, 6])('cells, rewinds and the verdict of soup %i equal the plain ones', (seed) => {
  const world = { size: [9, 9], rule: 'B3/S23', cells: soup(9, seed) };
  const plain = plainOf(world);
  const past = [];
  for (; !past.includes(plain.cells().join(' ')); plain.step()) past.push(plain.cells().join(' '));
  const since = past.indexOf(plain.cells().join(' '));
  const timeline = Timeline.start(stateOf(world));
  timeline.advance(1000);
  expect(timeline.verdict).toMatchObject({ since, period: past.length - since });
  const replay = timeline.seek(since >> 1);
  replay.advance();
  expect(listCells(replay.universe.cells(), world.size).join(' ')).toBe(past[since >> 1]);
});

test('a replay finds a cycle between jumps', () => {
  const first = Timeline.start(stateOf({ size: [20, 20], cells: GLIDER })).checkpoint();
  const last = Timeline.start(stateOf({ size: [20, 20], cells: GLIDER }, 8e11)).checkpoint();
  const replay = Timeline.resume({ checkpoints: [first, last], journal: [] }).seek(8e11 - 76);
  replay.advance();
  expect(listCells(replay.universe.cells(), [20, 20])).toEqual(moved(GLIDER, 1, 1));
});
