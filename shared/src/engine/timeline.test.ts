import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  anyPatch,
  anyRule,
  anyWorld,
  editOf,
  editPlain,
  fateOf,
  GLIDER,
  listCells,
  moved,
  plainOf,
  R_PENTOMINO,
  soup,
  stateOf,
} from '../../../test/support/random-worlds.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { peekState } from '../cells/universe-state.ts';
import { Timeline } from './timeline.ts';

const cellsOf = ({ universe }) => listCells(universe.cells(), universe.size);
const gliderAt = (generation) => moved(GLIDER, generation / 4, generation / 4);

function arrived(timeline, generation) {
  const replay = timeline.seek(generation);
  replay.advance();
  return replay;
}

/** Goes back, and returns the work that it took. */
function rewind(timeline, generation) {
  timeline.rewind(arrived(timeline, generation));
  return timeline.universe.work;
}

test('any mix of steps, edits, rule changes and rewinds equals the plain implementation', () => {
  const anyMove = fc.oneof(
    { weight: 4, arbitrary: fc.record({ steps: fc.integer({ min: 1, max: 3 }) }) },
    { weight: 2, arbitrary: fc.record({ clear: anyPatch, set: anyPatch }) },
    { weight: 1, arbitrary: fc.record({ rule: anyRule }) },
    { weight: 2, arbitrary: fc.record({ back: fc.nat(4) }) },
  );
  const property = fc.property(
    anyWorld,
    fc.array(anyMove, { minLength: 5, maxLength: 9 }),
    (world, moves) => {
      const timeline = Timeline.start(stateOf(world));
      const past = [plainOf(world)];
      const areals = [];
      for (const move of moves) {
        areals[timeline.generation] = timeline.universe.areal;
        if (move.steps) {
          for (let done = 0; done < move.steps; done++) {
            past.push(past.at(-1).copy());
            past.at(-1).step();
            timeline.advance(1);
            areals[timeline.generation] = timeline.universe.areal;
          }
        } else if (move.rule) {
          timeline.edit({ kind: 'rule', rule: move.rule });
          past.at(-1).fate = fateOf(move.rule);
        } else if (move.set) {
          timeline.edit(editOf(move.clear, move.set, world.size));
          editPlain(past.at(-1), move.clear, move.set);
        } else {
          past.length = Math.max(1, past.length - move.back);
          rewind(timeline, past.length - 1);
          expect(timeline.universe.areal).toEqual(areals[timeline.generation]);
        }
        expect(timeline.generation).toBe(past.length - 1);
        expect(cellsOf(timeline).join(' ')).toBe(past.at(-1).cells().join(' '));
      }
      timeline.dispose();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

describe('a long past', () => {
  test('stays reachable within a budget over 10 million generations with edits, at a cost near the distance', () => {
    const historyBytes = 30_000;
    const timeline = Timeline.start(stateOf({ cells: GLIDER }), { algorithm: 'chunks', historyBytes });
    const block = (leg) => [0, 1, 2, 3].map((at) => [leg * 8 + (at & 1), -100 + (at >> 1)]);
    for (let leg = 0; leg < 100; leg++) {
      timeline.edit(editOf([], block(leg)));
      timeline.advance(100_000);
    }
    const { checkpoints } = timeline.record();
    expect(checkpoints.slice(0, -1).reduce((total, { state }) => total + state.length, 0)).toBeLessThan(
      historyBytes,
    );
    const workPerGeneration = timeline.universe.work / 1e7;
    for (const distance of [4, 1000, 1_000_000, 8_000_000]) {
      const generation = timeline.generation - distance;
      expect(rewind(timeline, generation)).toBeLessThan(workPerGeneration * (distance + 40_000));
      const blocks = [...Array(Math.floor(generation / 100_000) + 1).keys()].flatMap(block);
      const cells = [...blocks, ...gliderAt(generation)];
      expect(cellsOf(timeline)).toEqual(
        plainOf({ size: timeline.universe.size, rule: 'B3/S23', cells }).cells(),
      );
    }
  });

  test('single steps back cost a few generations each', () => {
    const timeline = Timeline.start(stateOf({ cells: soup(700, 1) }));
    timeline.advance(100);
    const { checksum, work } = timeline.universe;
    timeline.advance(200);
    let total = 0;
    while (timeline.generation > 100) total += rewind(timeline, timeline.generation - 1);
    expect(timeline.universe.checksum).toBe(checksum);
    expect(total / 200).toBeLessThan((work / 100) * 16);
  });

  test('a tiny budget leaves the start and the latest checkpoint', () => {
    const timeline = Timeline.start(stateOf({ cells: GLIDER }), { historyBytes: 1, algorithm: 'chunks' });
    timeline.advance(400_000);
    expect(timeline.record().checkpoints).toHaveLength(3);
    rewind(timeline, 40);
    expect(cellsOf(timeline)).toEqual(gliderAt(40));
  });
});

describe('seek', () => {
  test('changes nothing, and arrives in slices while the timeline goes on', () => {
    const timeline = Timeline.start(stateOf({ cells: GLIDER }, 1000));
    timeline.advance(9000);
    const replay = timeline.seek(9000);
    const progress = [];
    while (!replay.advance(0)) {
      progress.push(replay.progress);
      timeline.advance(4);
      timeline.edit(editOf([], [[-50, 0]]));
    }
    expect(progress.length).toBeGreaterThan(3);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect([progress.at(-1) < 1, replay.progress, replay.sequence]).toEqual([true, 1, 0]);
    expect(cellsOf({ universe: openUniverse(replay.checkpoint().state) })).toEqual(gliderAt(8000));
    expect(timeline.sequence).toBe(progress.length);
    timeline.rewind(replay);
    replay.dispose();
    expect([timeline.generation, timeline.sequence, timeline.universe.population]).toEqual([9000, 0, 5]);
    expect(timeline.edit(editOf([], [])).sequence).toBe(1);
  });

  test('refuses what is out of reach, and a replay that a rewind has cut off', () => {
    const timeline = Timeline.start(stateOf({ cells: GLIDER }, 10));
    timeline.advance(10);
    for (const generation of [9, 21, 10.5]) expect(() => timeline.seek(generation)).toThrow(RangeError);
    const stale = arrived(timeline, 18);
    rewind(timeline, 12);
    timeline.edit(editOf([], [[9, 9]]));
    timeline.advance(10);
    expect(() => timeline.rewind(stale)).toThrow(/no longer part/);
  });
});

describe('storing', () => {
  function playedTimeline() {
    const timeline = Timeline.start(stateOf({ cells: R_PENTOMINO }));
    const stored = { checkpoints: [timeline.checkpoint()], journal: [] };
    const states = new Map();
    for (let leg = 0; leg < 6; leg++) {
      timeline.advance(50);
      stored.journal.push(timeline.edit(editOf([], moved(GLIDER, leg * 9, 0))));
      if (leg % 2 === 1) stored.checkpoints.push(timeline.checkpoint());
      stored.journal.push(timeline.edit({ kind: 'rule', rule: leg % 2 ? 'B3/S23' : 'B36/S23' }));
      states.set(timeline.generation, timeline.checkpoint());
    }
    stored.checkpoints.push(timeline.checkpoint());
    return { timeline, stored, states };
  }

  test('a timeline resumed from stored rows, or from its record, has the same past', () => {
    const { timeline, stored, states } = playedTimeline();
    for (const record of [stored, structuredClone(timeline.record())]) {
      const resumed = Timeline.resume(record);
      expect([resumed.start, resumed.generation, resumed.sequence]).toEqual([0, 300, 12]);
      for (const [generation, state] of states)
        expect(arrived(resumed, generation).checkpoint()).toEqual(state);
    }
    expect(() => Timeline.resume({ ...stored, journal: stored.journal.slice(1) })).toThrow(/gap/);
  });

  test('forgetting moves the start and keeps what follows it', () => {
    const { timeline, stored, states } = playedTimeline();
    timeline.forget(stored.checkpoints[2]);
    expect(timeline.start).toBe(200);
    expect(timeline.record().journal.map(({ sequence }) => sequence)).toEqual([8, 9, 10, 11, 12]);
    expect(() => timeline.seek(199)).toThrow(RangeError);
    rewind(timeline, 200);
    expect(timeline.checkpoint()).toEqual(states.get(200));
  });

  test('a resumed timeline crosses a skipped cycle whose verdict was never stored', () => {
    const timeline = Timeline.start(stateOf({ size: [20, 20], cells: GLIDER }));
    const first = timeline.checkpoint();
    timeline.advance(1e12);
    expect(peekState(timeline.checkpoint().state).verdict).toEqual({
      kind: 'periodic',
      since: 0,
      period: 80,
    });
    const journal = [timeline.edit(editOf([], [[10, 0]], [20, 20]))];
    const resumed = Timeline.resume({ checkpoints: [first, timeline.checkpoint()], journal });
    rewind(resumed, 1e12 - 76);
    expect(cellsOf(resumed)).toEqual(gliderAt(4));
    resumed.advance(80);
    expect(resumed.verdict).toEqual({ kind: 'periodic', since: 0, period: 80 });
  });
});
