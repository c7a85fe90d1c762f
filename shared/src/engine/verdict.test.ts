import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  anyPatch,
  anyRule,
  editOf,
  editPlain,
  GLIDER,
  moved,
  plainOf,
  stateOf,
} from '../../../test/support/random-worlds.ts';
import { Timeline } from './timeline.ts';

/** Keeps every state, and looks each new one up among those since the last edit. */
class FullSearch {
  constructor(world) {
    this.past = [{ plain: plainOf(world), stretchStart: 0 }];
  }

  advance(generations) {
    for (let done = 0; done < generations; done++) {
      const { plain, stretchStart } = this.past.at(-1);
      this.past.push({ plain: plain.copy(), stretchStart });
      this.past.at(-1).plain.step();
    }
  }

  edit(clear, set) {
    const { plain } = this.past.pop();
    editPlain(plain, clear, set);
    this.past.push({ plain, stretchStart: this.past.length });
  }

  get verdict() {
    const seen = new Map();
    for (let generation = this.past.at(-1).stretchStart; generation < this.past.length; generation++) {
      const entry = this.past[generation];
      entry.key ??= entry.plain.cells().join(' ');
      if (entry.key === '') return { kind: 'extinct', since: generation, period: 1 };
      const since = seen.get(entry.key);
      if (since !== undefined) {
        return { kind: generation - since === 1 ? 'still' : 'periodic', since, period: generation - since };
      }
      seen.set(entry.key, generation);
    }
    return null;
  }
}

const smallSide = fc.integer({ min: 1, max: 6 });
const smallWorld = fc.record({
  size: fc.tuple(smallSide, smallSide),
  rule: anyRule,
  cells: anyPatch.map((cells) => cells.slice(0, 12)),
});
const anyMove = fc.oneof(
  { weight: 3, arbitrary: fc.record({ steps: fc.integer({ min: 1, max: 3 }) }) },
  { weight: 2, arbitrary: fc.record({ steps: fc.integer({ min: 1, max: 20 }) }) },
  { weight: 1, arbitrary: fc.record({ clear: anyPatch, set: anyPatch.map((cells) => cells.slice(0, 5)) }) },
  {
    weight: 2,
    arbitrary: fc.record({ back: fc.nat(12), by: fc.constantFrom('rewind', 'branch', 'record') }),
  },
);

function goBack(timeline, generation, by, options) {
  const source = by === 'record' ? Timeline.resume(structuredClone(timeline.record()), options) : timeline;
  const replay = source.seek(generation);
  replay.advance();
  if (by === 'branch') return source.branch(replay);
  source.rewind(replay);
  return source;
}

describe.each([
  ['the real hash', undefined],
  ['a hash of two bits', (hash) => hash % 4],
  ['a hash that is always 0', () => 0],
])('with %s', (_name, weakenHash) => {
  test('the verdict is that of a search that keeps every state, at every moment', () => {
    const kinds = new Set();
    const property = fc.property(
      smallWorld,
      fc.array(anyMove, { minLength: 6, maxLength: 10 }),
      (world, moves) => {
        let timeline = Timeline.start(stateOf(world), { weakenHash });
        const search = new FullSearch(world);
        for (const move of moves) {
          if (move.steps) {
            search.advance(move.steps);
            timeline.advance(move.steps);
          } else if (move.set) {
            search.edit(move.clear, move.set);
            timeline.edit(editOf(move.clear, move.set, world.size));
          } else {
            search.past.length = Math.max(1, search.past.length - move.back);
            timeline = goBack(timeline, search.past.length - 1, move.by, { weakenHash });
            timeline.advance(0);
          }
          expect(timeline.verdict).toEqual(search.verdict);
          kinds.add(timeline.verdict?.kind);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
    expect(kinds).toEqual(new Set([undefined, 'extinct', 'still', 'periodic']));
  });

  test('a verdict that comes late is still exact', () => {
    const anyLateness = fc.constantFrom('short log', 'resumed', 'no budget');
    const property = fc.property(smallWorld, fc.nat(12), anyLateness, (world, head, lateness) => {
      const search = new FullSearch(world);
      search.advance(30);
      const { verdict } = search;
      fc.pre(verdict !== null);
      const options = { weakenHash, promptGenerations: lateness === 'short log' ? 3 : undefined };
      let timeline = Timeline.start(stateOf(world), options);
      const first = timeline.checkpoint();
      timeline.advance(head);
      if (lateness === 'resumed') {
        const last = { generation: head, sequence: 0, state: timeline.universe.encode() };
        timeline = Timeline.resume({ checkpoints: [first, last], journal: [] }, options);
      }
      while (!timeline.verdict && timeline.generation < 100_000)
        timeline.advance(1, lateness === 'no budget' ? 0 : 1e9);
      expect(timeline.verdict).toEqual(verdict);
    });
    fc.assert(property, { seed: 2, numRuns: 80 });
  });
});

const GLIDER_CYCLE = { kind: 'periodic', since: 0, period: 80 };

test('a pending verdict survives a move to another thread', () => {
  const timeline = Timeline.start(stateOf({ size: [20, 20], cells: GLIDER }));
  timeline.advance(80, 0);
  expect([timeline.generation, timeline.verdict, timeline.isSettled]).toEqual([80, null, false]);
  const resumed = Timeline.resume(structuredClone(timeline.record()));
  resumed.advance(0);
  expect([resumed.generation, resumed.verdict, resumed.isSettled]).toEqual([80, GLIDER_CYCLE, true]);
});

test('a verdict is on time after a rewind across more edits than hashes are kept for', () => {
  const timeline = Timeline.start(stateOf({ size: [20, 20], cells: GLIDER }));
  timeline.advance(70);
  for (let edit = 0; edit < 200; edit++) {
    timeline.edit(editOf([], []));
    timeline.advance(1);
  }
  goBack(timeline, 60, 'rewind');
  timeline.advance(19);
  expect(timeline.verdict).toBeNull();
  timeline.advance(1);
  expect(timeline.verdict).toEqual(GLIDER_CYCLE);
});

test('a period of a million is known at its first repeat', () => {
  const timeline = Timeline.start(stateOf({ size: [250_000, 250_000], cells: GLIDER }));
  timeline.advance(999_999);
  timeline.findVerdict(Infinity);
  expect(timeline.verdict).toBeNull();
  timeline.advance(1);
  timeline.findVerdict(Infinity);
  expect(timeline.verdict).toEqual({ kind: 'periodic', since: 0, period: 1_000_000 });
});

test('an ending after more than a million generations has its exact first generation', () => {
  const eater = [
    [0, 0],
    [1, 0],
    [0, 1],
    [2, 1],
    [2, 2],
    [2, 3],
    [3, 3],
  ];
  const worldAt = (distance) => ({
    size: [2 ** 32, 2 ** 32],
    rule: 'B3/S23',
    cells: [...GLIDER, ...moved(eater, distance, distance)],
  });
  const near = new FullSearch(worldAt(10));
  near.advance(60);
  expect(near.verdict.kind).toBe('still');
  const timeline = Timeline.start(stateOf(worldAt(300_010)));
  timeline.advance(1e12);
  expect(timeline.verdict).toEqual({ ...near.verdict, since: near.verdict.since + 1_200_000 });
});
