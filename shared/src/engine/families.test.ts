// Every family of rules, colours and bounded planes, held equal to the plain implementation.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PlainWorld } from '../../../test/support/plain-world.ts';
import { anyTwoStateRule } from '../../../test/support/random-rules.ts';
import {
  anyPatch,
  anySize,
  FULL,
  fateOf,
  GLIDER,
  soup,
  stateOf,
} from '../../../test/support/random-worlds.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { Cells } from '../cells/cells.ts';
import { colourAt, emptyCells, forEachState, paint, setState } from '../cells/states.ts';
import { windowOf } from '../cells/tile-window.ts';
import { readable, wrap } from '../cells/torus.ts';
import { decodeState, encodeState } from '../cells/universe-state.ts';
import { parseRule } from '../rule/rule.ts';
import { Timeline } from './timeline.ts';

const withoutB0 = fc.oneof(
  fc.constantFrom('B3/S23', 'B3/S23', 'B36/S23', 'B2/S345'),
  anyTwoStateRule.filter((rule) => parseRule(rule).table[0] === 0),
);

/** A few neighbours at any distance, so that each change of a cell shows far away; or many within a short range. */
const anyRangeRule = fc
  .record({
    range: fc.constantFrom(2, 2, 3, 5, 8, 9, 16, 17, 31, 32),
    places: fc.array(fc.tuple(fc.nat(999), fc.nat(999)), { minLength: 2, maxLength: 3 }),
    counts: fc.tuple(fc.nat(2 ** 24), fc.nat(2 ** 24)),
    states: fc.constantFrom(2, 2, 2, 3, 6, 256),
  })
  .map(({ range, places, counts, states }) => {
    const side = 2 * range + 1;
    const square = [...Array(side * side).keys()]
      .map((at) => [(at % side) - range, Math.floor(at / side) - range])
      .filter(([dx, dy]) => dx || dy);
    const far = places.map((place) => place.map((at) => [-range, range, (at % side) - range][at % 3]).join());
    const isChosen = (offset, at) => (range === 2 ? at % 5 > 0 : far.includes(offset.join()));
    const neighbours = square.filter(isChosen);
    const digits = square
      .map((offset, at) => Number(isChosen(offset, at)))
      .join('')
      .replace(/..../g, (bits) => Number.parseInt(bits, 2).toString(16));
    // Births among many neighbours need a few of them, or everything would explode.
    const leastBirth = range === 2 ? 4 : Number(states > 2);
    const [births, survivals] = counts.map((bits, own) =>
      [...Array(neighbours.length + 1).keys()].filter(
        (count) => (bits >> count) & 1 && (own || count >= leastBirth),
      ),
    );
    const fate = (alive) =>
      (alive(0, 0) ? survivals : births).includes(neighbours.filter((each) => alive(...each)).length);
    const family = states > 2 ? 'generations' : 'two-state';
    const rule = `R${range},C${states},S${survivals},B${births},N@${digits}`;
    return { rule, plain: { fate, neighbours, family, states, range } };
  });

const SETTINGS = {
  'Larger than Life': anyRangeRule,
  'two-state, with and without B0': anyTwoStateRule.map((base) => ({ base, rule: base })),
  colours: withoutB0.map((base) => ({ base, rule: base, colours: true })),
  Generations: fc
    .tuple(withoutB0, fc.constantFrom(3, 3, 4, 5, 6, 9, 10, 25, 256))
    .map(([base, states]) => ({ base, states, rule: `${base}/C${states}`, family: 'generations' })),
  History: withoutB0.map((base) => ({ base, states: 7, rule: `${base}History`, family: 'history' })),
  Super: fc
    .constantFrom('B3/S23', 'B2/S34H', 'B13/S012V', 'B2-a/S12')
    .map((base) => ({ base, states: 26, rule: `${base}Super`, family: 'history' })),
};

function plainRule({ base, rule, family = 'two-state', states = 2, plain }) {
  if (plain) return plain;
  const shape = { 25: 'H', 9: 'V' }[base.startsWith('MAP') && base.replaceAll('=', '').length];
  const suffix = base.startsWith('MAP') ? shape : base.at(-1);
  const neighbours = [-1, 0, 1]
    .flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]))
    .filter(([dx, dy]) => (dx || dy) && !(suffix === 'V' && dx * dy) && !(suffix === 'H' && dx * dy < 0));
  // Under Generations, Golly reads a hexagonal MAP table in another order.
  return { fate: fateOf(shape && family === 'generations' ? rule : base), neighbours, family, states };
}

/** Cells, and numbers from which each takes its state or colour in turn. */
const anyStroke = fc.tuple(anyPatch, fc.array(fc.nat(999), { minLength: 1, maxLength: 5 }));

/** Draws in the plain world, and returns the same as an edit. */
function draw(plain, hasColours, [cells, shades], erased = []) {
  const { family, states } = plain.rule;
  const edit = {
    kind: 'cells',
    clear: new Cells(),
    set: emptyCells(family === 'two-state' ? 'colours' : family),
  };
  const stored = ([x, y]) => [wrap(x, plain.size[0]), wrap(y, plain.size[1])];
  for (const cell of erased.filter((each) => plain.place(...each))) {
    plain.set(...cell, 0);
    edit.clear.add(...stored(cell));
  }
  cells.forEach((cell, at) => {
    if (!plain.place(...cell)) return;
    const shade = shades[at % shades.length];
    const isSuper = family === 'history' && states === 26;
    const state = at % 3 > 0 && !isSuper ? 1 : states - 1 - (shade % Math.min(states - 1, isSuper ? 25 : 6));
    const colour = shade % 9 === 8 ? null : shade % 9;
    plain.set(...cell, state, hasColours ? colour : null);
    if (family === 'two-state') paint(edit.set, ...stored(cell), colour);
    else setState(edit.set, ...stored(cell), state);
  });
  return edit;
}

function listOf(cells, [width, height]) {
  const list = [];
  forEachState(cells, (x, y, state) =>
    list.push([readable(x, width), readable(y, height), state, colourAt(cells, x, y)]),
  );
  return list.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

function start({ size, wraps, setting }, stroke) {
  const plain = new PlainWorld(size, wraps, plainRule(setting));
  const { rule, colours } = setting;
  const cells = draw(plain, colours, stroke).set;
  const state = { size, wrap: wraps, rule, colours, generation: 0, areal: null, verdict: null, cells };
  return [Timeline.start(state), plain];
}

function boxOf(cells) {
  const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => cell[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return cells.length === 0
    ? null
    : { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

function expectEqual(universe, plain) {
  const list = plain.list();
  const live = plain.live();
  expect(listOf(universe.cells(), plain.size).join(' ')).toBe(list.join(' '));
  expect(universe.population).toBe(live.length);
  expect(universe.chunkCount).toBe(new Set(list.map(([x, y]) => `${x >> 5} ${y >> 5}`)).size);
  expect(universe.scores).toEqual(
    universe.scores.map((_, at) => live.filter((cell) => cell[3] === at).length),
  );
  for (const [x, y, ...rest] of list.slice(0, 5))
    expect([universe.stateAt(x, y), universe.colourAt(x, y)]).toEqual(rest);
  if (!plain.wraps) expect(universe.bounds).toEqual(boxOf(live));
  const bytes = universe.encode();
  expect(encodeState(decodeState(bytes))).toEqual(bytes);
  const copy = openUniverse(bytes);
  expect([copy.encode(), copy.hash]).toEqual([bytes, universe.hash]);
  copy.dispose();
}

const anyPlace = (setting, size = anySize) => fc.record({ size, wraps: fc.boolean(), setting });

test.each(Object.keys(SETTINGS))('%s: steps, edits and rewinds', (name) => {
  const turns = fc.array(fc.tuple(fc.nat(7), anyStroke, anyPatch), { minLength: 1, maxLength: 3 });
  const property = fc.property(
    anyPlace(SETTINGS[name]),
    anyStroke,
    turns,
    fc.nat(),
    (place, first, moves, back) => {
      const [timeline, plain] = start(place, first);
      const past = [];
      const everLived = plain.live();
      for (const [generations, stroke, erased] of moves) {
        for (let done = 0; done < generations; done++) {
          past.push(plain.list().join(' '));
          plain.step();
          everLived.push(...plain.live());
        }
        timeline.advance(generations);
        expectEqual(timeline.universe, plain);
        timeline.edit(draw(plain, place.setting.colours, stroke, erased));
        everLived.push(...plain.live());
      }
      expectEqual(timeline.universe, plain);
      if (!place.wraps) expect(timeline.universe.areal).toEqual(boxOf(everLived));
      past.push(plain.list().join(' '));
      const replay = timeline.seek(back % past.length);
      replay.advance();
      timeline.rewind(replay);
      expect(listOf(timeline.universe.cells(), place.size).join(' ')).toBe(past[back % past.length]);
      timeline.dispose();
    },
  );
  fc.assert(property, { seed: 15, numRuns: Number(process.env.COLIFE_RUNS ?? 60) });
});

test('a change of rule, or of the setting for colours, keeps what the new one has', () => {
  const anySetting = fc.oneof(...Object.values(SETTINGS));
  const changes = fc.array(fc.tuple(anySetting, anyStroke), { minLength: 2, maxLength: 3 });
  const property = fc.property(anyPlace(anySetting), anyStroke, changes, (place, first, later) => {
    const [timeline, plain] = start(place, first);
    for (const [setting, stroke] of later) {
      const { rule, colours = false } = setting;
      timeline.edit({ kind: 'rule', rule, colours });
      plain.changeRule(plainRule(setting), colours);
      expectEqual(timeline.universe, plain);
      timeline.edit(draw(plain, colours, stroke));
      timeline.advance(3);
      plain.step(3);
    }
    const replay = timeline.seek(timeline.generation);
    replay.advance();
    for (const { universe } of [timeline, replay]) expectEqual(universe, plain);
  });
  fc.assert(property, { seed: 15, numRuns: Number(process.env.COLIFE_RUNS ?? 40) });
});

/** Runs the plain world until all of it has come again. Its verdict is by the states and the background. */
function plainEnding(plain, most) {
  const [states, wholes] = [[], []];
  let verdict = null;
  for (; plain.generation < most; plain.step()) {
    const { generation } = plain;
    const state = `${plain.background()} ${plain
      .list()
      .map((entry) => entry.slice(0, 3))
      .join(' ')}`;
    const since = states.indexOf(state);
    if (plain.live().length === 0 && plain.list().every((entry) => entry[2] < 8))
      verdict ??= { kind: 'extinct', since: generation, period: 1 };
    if (since >= 0)
      verdict ??= { kind: generation - since > 1 ? 'periodic' : 'still', since, period: generation - since };
    const whole = `${plain.background()}|${plain.list().join(' ')}`;
    const first = wholes.indexOf(whole);
    if (first >= 0)
      return { verdict, at: (far) => wholes[first + ((far - first) % (generation - first))].split('|')[1] };
    states.push(state);
    wholes.push(whole);
  }
  return null;
}

test.each(Object.keys(SETTINGS))('%s: verdicts, and the cells after a cycle is skipped', (name) => {
  const small = fc.tuple(fc.integer({ min: 3, max: 6 }), fc.integer({ min: 3, max: 5 }));
  const property = fc.property(
    anyPlace(SETTINGS[name], small),
    anyStroke,
    fc.nat(99),
    (place, [, shades], seed) => {
      const [timeline, plain] = start(place, [soup(6, seed), shades]);
      const ending = plainEnding(plain, 300);
      fc.pre(ending !== null);
      timeline.advance(1e12 + seed);
      expect(timeline.verdict).toEqual(ending.verdict);
      expect(listOf(timeline.universe.cells(), place.size).join(' ')).toBe(ending.at(1e12 + seed));
      const replay = timeline.seek(1e11 + seed);
      replay.advance();
      expect(listOf(replay.universe.cells(), place.size).join(' ')).toBe(ending.at(1e11 + seed));
    },
  );
  fc.assert(property, { seed: 15, numRuns: Number(process.env.COLIFE_RUNS ?? 40) });
});

test('colours that come round more slowly than their cells are not skipped with them', () => {
  // Under this rule every cell moves one to the east.
  const place = {
    size: [21, 3],
    wraps: true,
    setting: { base: 'MAPAP8A/w', rule: 'MAPAP8A/w', colours: true },
  };
  const cells = [0, 3, 6, 9, 12, 15, 18].map((x) => [x, 0]);
  const [timeline, plain] = start(place, [cells, [0, 1, 2, 3, 4, 5, 6]]);
  const ending = plainEnding(plain, 99);
  expect([ending.verdict.period, plain.generation]).toEqual([3, 21]);
  for (let turn = 1; turn <= 3; turn++) {
    timeline.advance(1e12 + 1);
    expect(listOf(timeline.universe.cells(), place.size).join(' ')).toBe(ending.at(timeline.generation));
  }
});

test.each([
  [[FULL, FULL], true],
  [[150, 77], true],
  [[150, 77], false],
])('patches of colour meet as in the plain world, and show at every level (%j, wrap %s)', (size, wraps) => {
  const [timeline, plain] = start(
    { size, wraps, setting: { base: 'B3/S23', rule: 'B3/S23', colours: true } },
    [[], []],
  );
  const patches = [
    [0, 0, 1],
    [20, 3, 1],
    [44, 0, 4],
    [25, 45, 8],
    [130, 55, 7],
  ];
  for (const [x, y, shade] of patches) {
    timeline.edit(draw(plain, true, [soup(20, x + 1).map(([dx, dy]) => [x + dx, y + dy]), [shade]]));
  }
  timeline.edit(draw(plain, true, [GLIDER.map(([x, y]) => [x + 108, y + 34]), [2]]));
  for (let turn = 0; turn < 3; turn++) {
    timeline.advance(30);
    plain.step(30);
    expectEqual(timeline.universe, plain);
  }
  for (const level of [0, 1, 3, 4, 5, 6, 8, 11, 30]) {
    const tiles = timeline.universe.tiles(
      windowOf({ x: -300, y: -300, width: 600, height: 600, level }, size),
    );
    for (let colour = 0; colour < 8; colour++) {
      const shown = new Set();
      tiles.plane(1 + colour).forEachCell((x, y) => shown.add(`${x} ${y}`));
      const own = plain.list().filter((entry) => entry[3] === colour);
      expect(shown).toEqual(new Set(own.map(([x, y]) => `${x >>> level} ${y >>> level}`)));
    }
  }
});

test('on a plane, markers and selections do not reach across an edge', () => {
  const cells = Cells.fromCells([
    [2, 50],
    [98, 50],
  ]);
  const state = { size: [100, 100], rule: 'B3/S23', generation: 0, areal: null, verdict: null, cells };
  const [plane, torus] = [false, true].map((wraps) => openUniverse({ ...state, wrap: wraps }));
  const box = { x: -10, y: 40, width: 20, height: 20 };
  expect([plane.markers(box), torus.markers(box)]).toEqual([[{ x: 98, y: 50 }], []]);
  expect([plane, torus].map((universe) => universe.cellsIn(box).population())).toEqual([1, 2]);
});

test.each([
  ['LifeHistory', false, 3],
  ['345/2/256', false, 9],
  ['B3/S23', true, 2],
])('the further planes of %s count against a memory budget', (rule, colours, planes) => {
  let held = 0;
  const memory = {
    take(bytes) {
      if (held + bytes > 3e6) return false;
      held += bytes;
      return true;
    },
    count(bytes) {
      held += bytes;
    },
    refusal: () => new Error('No memory is left.'),
  };
  const universe = openUniverse({ ...stateOf({ rule }), colours }, { memory });
  const fill = (row) => {
    const set = emptyCells('colours');
    for (let at = 0; at < 1000; at++) paint(set, 16 * at, 32 * row, at % 2);
    universe.apply({ kind: 'cells', clear: new Cells(), set });
  };
  fill(0);
  expect(held).toBeGreaterThan(500 * 256 * planes);
  expect(() => [...Array(10).keys()].forEach(fill)).toThrow(/No memory/);
  universe.dispose();
  expect(held).toBe(0);
});
