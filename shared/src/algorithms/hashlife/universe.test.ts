// HashLife held equal to the chunk algorithm, which other tests hold equal to a plain cell-by-cell one.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { anyTwoStateRule } from '../../../../test/support/random-rules.ts';
import {
  anyPatch,
  FULL,
  GLIDER,
  listCells,
  moved,
  soup,
  stateOf,
} from '../../../../test/support/random-worlds.ts';
import { Cells } from '../../cells/cells.ts';
import { emptyCells, paint, setState } from '../../cells/states.ts';
import { windowOf } from '../../cells/tile-window.ts';
import { isOnPlane, wrap } from '../../cells/torus.ts';
import { expanded } from '../../cells/tree/cell-tree.ts';
import { decodeState, encodeState } from '../../cells/universe-state.ts';
import { Timeline } from '../../engine/timeline.ts';
import { Life, parsePattern } from '../../index.ts';
import { parseRule } from '../../rule/rule.ts';
import { finished } from '../computation.ts';
import { openUniverse, universeOpener } from '../open-universe.ts';

const calm = fc.constantFrom('B3/S23', 'B3/S23', 'B36/S23', 'B3/S2-i34q', 'B2/S34H', 'B36/S125');
const withoutB0 = fc.oneof(
  calm,
  calm,
  anyTwoStateRule.filter((rule) => parseRule(rule).table[0] === 0),
);
const FAMILIES = {
  'two-state': fc.oneof(calm, anyTwoStateRule).map((rule) => ({ rule, kind: 'plain', states: 2 })),
  colours: withoutB0.map((rule) => ({ rule, colours: true, kind: 'colours', states: 2 })),
  Generations: fc
    .tuple(withoutB0, fc.constantFrom(3, 4, 9, 256))
    .map(([base, states]) => ({ rule: `${base}/C${states}`, kind: 'generations', states })),
  History: withoutB0.map((base) => ({ rule: `${base}History`, kind: 'history', states: 7 })),
  Super: calm.map((base) => ({ rule: `${base}Super`, kind: 'history', states: 26 })),
};
const anySide = fc.constantFrom(1, 2, 7, 16, 33, 64, 100, 128, 256, 1000, FULL - 1, FULL, FULL, FULL, FULL);
const anyField = fc.record({
  size: fc.oneof(
    fc.tuple(anySide, anySide),
    anySide.map((side) => [side, side]),
  ),
  wrap: fc.constantFrom(true, true, true, false),
});
const anyStroke = fc.tuple(anyPatch, fc.array(fc.nat(999), { minLength: 1, maxLength: 4 }));
const anyMove = fc.oneof(
  { weight: 4, arbitrary: fc.oneof(fc.nat(40), fc.nat(300)).map((step) => ({ step })) },
  { weight: 1, arbitrary: fc.record({ clear: anyPatch, set: anyStroke }) },
  { weight: 1, arbitrary: fc.nat(99).map((back) => ({ back })) },
);

function cellsOf({ size, wrap: wraps }, { kind, states }, [patch, shades = [0]]) {
  const cells = emptyCells(kind);
  patch.forEach(([x, y], at) => {
    // A plane's corner is at (0, 0), so half of each patch would miss it.
    const [column, row] = wraps || size[0] === FULL ? [x, y] : [x + 40, y + 40];
    if (!wraps && !isOnPlane(column, row, size)) return;
    const [place, shade] = [[wrap(column, size[0]), wrap(row, size[1])], shades[at % shades.length]];
    if (kind === 'colours') paint(cells, ...place, shade % 9 === 8 ? null : shade % 9);
    else setState(cells, ...place, at % 3 > 0 ? 1 : 1 + (shade % (states - 1)));
  });
  return cells;
}

const bytesOf = (universe, cells) => encodeState({ ...universe.header, verdict: null, cells });
const inOrder = (universe, cells) => openUniverse(bytesOf(universe, cells), { algorithm: 'chunks' }).encode();

function expectAlike(tree, chunks) {
  const facts = ({ generation, verdict, universe }) => {
    const { population, chunkCount, scores, bounds, areal, checksum } = universe;
    return { generation, verdict, population, chunkCount, scores, bounds, areal, checksum };
  };
  expect(facts(tree)).toEqual(facts(chunks));
  expect(Buffer.from(tree.checkpoint().state).toString('hex')).toBe(
    Buffer.from(chunks.checkpoint().state).toString('hex'),
  );
}

function expectEqualReads(tree, chunks) {
  const box = { x: -20, y: -9, width: 77, height: 50 };
  const reads = [
    (universe) => universe.cellsIn(box),
    (universe) =>
      universe.liveAmong(
        Cells.fromCells(soup(9, 1).map(([x, y]) => [x % universe.size[0], y % universe.size[1]])),
      ),
  ];
  for (const read of reads) expect(inOrder(tree, read(tree))).toEqual(inOrder(chunks, read(chunks)));
  for (const level of [0, 1, 3, 6, 29]) {
    const window = windowOf(
      { x: -40 * 2 ** level, y: -40 * 2 ** level, width: 90 * 2 ** level, height: 90 * 2 ** level, level },
      tree.size,
    );
    const [ours, theirs] = [tree, chunks].map((universe) => {
      const tiles = universe.tiles(window);
      return [tiles, ...tiles.further]
        .map((plane) => listCells(plane, [FULL, FULL]).join(' '))
        .join('/')
        .replace(/\/+$/, '');
    });
    expect(ours).toBe(theirs);
  }
  expect(tree.markers(box).length).toBe(chunks.markers(box).length);
  for (const [x, y] of soup(4, 2))
    expect([tree.stateAt(x, y), tree.colourAt(x, y)]).toEqual([chunks.stateAt(x, y), chunks.colourAt(x, y)]);
}

test.each(Object.keys(FAMILIES))('%s: cells, areal and verdict equal those of chunks', (family) => {
  const moves = fc.array(anyMove, { minLength: 2, maxLength: 5 });
  const property = fc.property(
    FAMILIES[family],
    anyField,
    anyStroke,
    moves,
    fc.boolean(),
    (setting, field, stroke, all, isTight) => {
      const { rule, colours } = setting;
      const state = {
        ...field,
        rule,
        colours,
        generation: 0,
        areal: null,
        verdict: null,
        cells: cellsOf(field, setting, stroke),
      };
      const pair = [
        Timeline.start(state, { algorithm: 'hashlife', cacheBytes: isTight ? 1 : undefined }),
        Timeline.start(state, { algorithm: 'chunks' }),
      ];
      for (const { step, back, clear, set } of all) {
        if (pair[1].universe.chunkCount > 100) break;
        for (const timeline of pair) {
          if (step !== undefined) timeline.advance(step);
          if (set)
            timeline.edit({
              kind: 'cells',
              clear: cellsOf(field, setting, [clear]),
              set: cellsOf(field, setting, set),
            });
          if (back !== undefined) {
            const replay = timeline.seek(Math.floor((timeline.generation * back) / 100));
            replay.advance();
            timeline.rewind(replay);
          }
          timeline.advance(0);
        }
        expectAlike(...pair);
      }
      expectEqualReads(pair[0].universe, pair[1].universe);
      for (const timeline of pair) timeline.dispose();
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40, endOnFailure: true });
});

test.each([
  ['a soup that leaves gliders', [FULL, FULL], soup(40, 3), 30_001],
  ['a soup on a torus', [64, 128], soup(40, 4), 100_003],
  ['a soup on an odd torus', [90, 70], soup(30, 5), 20_001],
  ['a glider that comes round', [2 ** 14, 2 ** 13], GLIDER, 2 ** 16],
  ['a glider one generation before that', [2 ** 14, 2 ** 13], GLIDER, 2 ** 16 - 1],
  ['a glider on an odd torus', [5000, 2500], moved(GLIDER, -1, -1), 30_000],
  ['a pentomino across the seam of an odd torus', [FULL - 5, 1e9 + 7], moved(soup(16, 8), -8, -8), 50_000],
])('after a long jump, %s is as chunks have it', (_, size, cells, generations) => {
  const run = (options) => {
    const timeline = Timeline.start(stateOf({ size, cells }), options);
    timeline.advance(generations);
    timeline.findVerdict(Infinity);
    return timeline;
  };
  const chunks = run({ algorithm: 'chunks' });
  for (const options of [{ algorithm: 'hashlife', cacheBytes: 1 }, { algorithm: 'hashlife' }, {}])
    expectAlike(run(options), chunks);
});

test('a glider sent 2^34 generations comes home round the torus', () => {
  const timeline = Timeline.start(stateOf({ cells: GLIDER }));
  timeline.advance(2 ** 33);
  expect(timeline.universe.areal).toEqual({ x: 0, y: 0, width: 2 ** 31 + 3, height: 2 ** 31 + 3 });
  timeline.advance(2 ** 33);
  expect(listCells(timeline.universe.cells(), [FULL, FULL])).toEqual(GLIDER);
  expect(timeline.universe.areal).toEqual({ x: -(2 ** 31), y: -(2 ** 31), width: FULL, height: FULL });
  timeline.advance(Number.MAX_SAFE_INTEGER - 2 ** 34);
  expect(timeline.verdict).toEqual({ kind: 'periodic', since: 0, period: 2 ** 34 });
  expect(timeline.universe.population).toBe(5);
});

test.each([
  [100_001, 100_001, 4 * 100_001],
  [40_000, 60_000, 4 * 120_000],
])('a glider on a torus of %i x %i is taken 10^15 generations by its period', (width, height, period) => {
  const start = () => Timeline.start(stateOf({ size: [width, height], cells: GLIDER }));
  const timeline = start();
  timeline.advance(1e15);
  expect(timeline.verdict).toEqual({ kind: 'periodic', since: 0, period });
  const [x, y] = [width, height].map((side) => (1e15 / 4) % side);
  const expected = stateOf({ size: [width, height], cells: moved(GLIDER, x, y) }).cells;
  expect(listCells(timeline.universe.cells(), [FULL, FULL])).toEqual(listCells(expected, [FULL, FULL]));

  // A store keeps no verdict of the generations before an edit.
  timeline.edit({ kind: 'cells', clear: new Cells(), set: new Cells() });
  const { checkpoints, journal, batches } = timeline.record();
  const replay = Timeline.resume({
    checkpoints: [checkpoints[0], checkpoints.at(-1)],
    journal,
    batches,
  }).seek(1e15, 0);
  replay.advance();
  expect(listCells(replay.universe.cells(), [FULL, FULL])).toEqual(listCells(expected, [FULL, FULL]));
});

test('a glider between far blocks has no verdict after a jump', () => {
  const block = (x, y) => [0, 1, 2, 3].map((at) => [x + (at & 1), y + (at >> 1)]);
  const timeline = Timeline.start(
    stateOf({ cells: [...GLIDER, ...block(1e9, 1e9 + 99), ...block(-99, -9)] }),
  );
  timeline.advance(1e9);
  expect([timeline.isSettled, timeline.verdict, timeline.universe.get(1e9 / 4 + 1, 1e9 / 4)]).toEqual([
    true,
    null,
    true,
  ]);
});

test('the period of many chunks is traced, and waits until the last of them has settled', () => {
  // Pentadecathlons have period 15, and the row of seven becomes a honey farm after 14 generations.
  const row = (x, y, length) => Array.from({ length }, (_, at) => [x + at, y]);
  const many = Array.from({ length: 400 }, (_, at) =>
    row(64 * (at % 20) + 8, 64 * Math.floor(at / 20) + 16, 10),
  );
  const state = stateOf({ cells: [...many.flat(), ...row(-200, -200, 7)] });
  for (const generations of [9, 20, 40, 5000]) {
    const [tree, chunks] = ['hashlife', 'chunks'].map((algorithm) => Timeline.start(state, { algorithm }));
    for (const timeline of [tree, chunks]) timeline.advance(generations);
    expect(tree.verdict).toEqual(chunks.verdict);
    expect(tree.verdict?.period).toBe(generations < 40 ? undefined : 15);
  }
});

test('the past rules out a repeat only where there is none', () => {
  const ruledOut = [];
  const property = fc.property(
    fc.constantFrom([FULL, FULL], [5000, 3000]),
    fc.constantFrom('B3/S23', 'B36/S23', 'B36/S125', 'B0123478/S01234678', 'B017/S1'),
    fc.nat(999),
    fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 3 }),
    fc.integer({ min: 1, max: 130 }),
    (size, rule, seed, steps, horizon) => {
      const state = stateOf({ size, rule, cells: moved(soup(6, seed), 1500, 1500) });
      const [tree, chunks] = ['hashlife', 'chunks'].map((algorithm) => Timeline.start(state, { algorithm }));
      for (const step of rule === 'B017/S1' ? [2 + (steps[0] % 60)] : steps) {
        tree.universe.advance(step);
        chunks.advance(step);
      }
      const mayHave = finished(tree.universe.mayHaveRepeated(Math.min(horizon, tree.generation)));
      if (chunks.verdict && chunks.verdict.period <= horizon) expect(mayHave).toBe(true);
      if (!mayHave) ruledOut.push(seed);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
  expect(ruledOut.length).toBeGreaterThan(10);
});

test.each([
  [4095, null],
  [4096, { kind: 'periodic', since: 0, period: 4096 }],
  [70_001, { kind: 'periodic', since: 0, period: 4096 }],
])('after a jump of %i, a period of 4,096 is known at once or not due', (generations, verdict) => {
  const timeline = Timeline.start(stateOf({ size: [1024, 1024], cells: GLIDER }), { algorithm: 'hashlife' });
  // With no time to spare, the search for longer periods cannot have found it.
  while (timeline.generation < generations || !timeline.isSettled)
    timeline.advance(generations - timeline.generation, 0);
  expect(timeline.verdict).toEqual(verdict);
});

test('a step goes on from slice to slice, and an edit in the middle of it lands at the present', () => {
  const state = stateOf({ cells: soup(200, 6) });
  const [tree, chunks] = ['hashlife', 'chunks'].map((algorithm) =>
    Timeline.start(state, { algorithm, cacheBytes: 2 ** 20 }),
  );
  let idleSlices = 0;
  while (tree.generation < 256 || idleSlices < 2)
    idleSlices = tree.advance(3000 - tree.generation, 0) > 0 ? 0 : idleSlices + 1;
  chunks.advance(tree.generation);
  for (const timeline of [tree, chunks]) {
    timeline.edit({ kind: 'cells', clear: new Cells(), set: Cells.fromCells(soup(20, 7)) });
    timeline.edit({ kind: 'rule', rule: 'B36/S23', colours: true });
    while (timeline.generation < 3000) timeline.advance(3000 - timeline.generation, 0);
    timeline.advance(0);
  }
  expectAlike(tree, chunks);
});

test('two steps that take turns in a small forest both arrive', () => {
  const state = stateOf({ cells: soup(150, 9) });
  const open = universeOpener({ algorithm: 'hashlife', cacheBytes: 1 });
  const runs = [700, 1024].map((target) => {
    const tree = open(state);
    return { target, tree, way: tree.advanceTo(target, {}) };
  });
  while (runs.filter(({ way }) => !way.next().done).length > 0);
  for (const { target, tree } of runs) {
    const chunks = openUniverse(state, { algorithm: 'chunks' });
    chunks.advance(target);
    expect(tree.encode()).toEqual(chunks.encode());
  }
});

test('a universe of many chunks is stored as a tree, which either algorithm opens', () => {
  const blinkers = Array.from({ length: 3 * 140 ** 2 }, (_, at) => [
    40 * (Math.floor(at / 3) % 140) + (at % 3),
    40 * Math.floor(at / 420),
  ]);
  const [tree, chunks] = ['hashlife', 'chunks'].map((algorithm) =>
    Timeline.start(stateOf({ cells: blinkers }), { algorithm }),
  );
  for (const timeline of [tree, chunks]) timeline.advance(1001);
  const { state } = tree.checkpoint();
  expect(tree.verdict).toEqual({ kind: 'periodic', since: 0, period: 2 });
  expect(state.length).toBeLessThan(chunks.checkpoint().state.length / 50);
  const expected = Buffer.from(chunks.universe.encode());
  expect(expected.equals(openUniverse(state, { algorithm: 'chunks' }).encode())).toBe(true);
  expect(expected.equals(bytesOf(tree.universe, expanded(decodeState(state).cells)))).toBe(true);
  for (const cut of [1, 20, 100]) expect(() => decodeState(state.subarray(0, -cut))).toThrow(/damaged/);
});

test('the period of the colours of a million pentadecathlons is found without listing them', () => {
  const squares = Array.from({ length: 10 }, (_, at) => `${at + 7}${` ${at + 5}`.repeat(4)}`);
  const one = ['$$$$...*****$', '$$$$*****$', '4 0 0 1 2', '5 0 0 0 3', '6 4 0 0 0'];
  const text = ['[M2]', '#R B3/S23', ...one, ...squares].join('\n');
  const life = Life.from(parsePattern(text), { colours: true });
  for (const x of [0, 1, 2]) life.paint(10 ** 6 + x, 0, 3);
  const listed = vi.spyOn(Cells.prototype, 'addChunk');
  for (const generations of [1000, 200, 30 * 10 ** 6]) life.step(generations);
  expect([life.verdict.period, life.scores[3]]).toEqual([30, 3]);
  expect(listed.mock.calls.length).toBeLessThan(2 ** 18);
  listed.mockRestore();
});
