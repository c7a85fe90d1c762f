import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crop, flipY, rotateClockwise, translate } from '../pattern/transform.ts';
import { Cells } from './cells.ts';
import { decodeEdit, encodeEdit } from './edit.ts';
import {
  colourAt,
  convertCells,
  emptyCells,
  forEachState,
  paint,
  scoresOf,
  setState,
  stateAt,
  statesFrom,
  withColour,
  withState,
} from './states.ts';

const VALUES = { generations: 255, history: 6, colours: 8 };

/** A cell's value is its state, or under colours 1 for none and 2 to 9 for a colour. */
const anyField = fc.constantFrom('generations', 'history', 'colours').chain((kind) => {
  const most = VALUES[kind] + Number(kind === 'colours');
  const cells = fc.array(fc.tuple(fc.nat(39), fc.nat(39), fc.nat(most)), { maxLength: 60, size: 'max' });
  return fc.tuple(fc.constant(kind), cells, cells);
});

function build(kind, list) {
  const cells = emptyCells(kind);
  for (const [x, y, value] of list) {
    if (kind === 'colours' && value > 0) paint(cells, x, y, value === 1 ? null : value - 2);
    else setState(cells, x, y, value);
  }
  return cells;
}

function read(cells) {
  const found = {};
  forEachState(cells, (x, y, state) => {
    expect(stateAt(cells, x, y)).toBe(state);
    found[[x, y]] = state + (colourAt(cells, x, y) ?? -1) + 1;
  });
  return found;
}

function plain(list, move = (x, y, value) => [x, y, value]) {
  const last = Object.values(Object.fromEntries(list.map((cell) => [cell.slice(0, 2), cell])));
  const moved = last.map((cell) => move(...cell)).filter((cell) => cell?.[2]);
  return Object.fromEntries(moved.map(([x, y, value]) => [[x, y], value]));
}

test('states and colours survive every operation on whole values', () => {
  const property = fc.property(anyField, ([kind, list, otherList]) => {
    const [cells, other] = [build(kind, list), build(kind, otherList)];
    const [own, theirs] = [plain(list), plain(otherList)];
    expect(read(cells)).toEqual(own);
    expect(read(Cells.revive(structuredClone(cells)))).toEqual(own);
    expect(read(decodeEdit(encodeEdit({ kind: 'cells', clear: new Cells(), set: cells })).set)).toEqual(own);
    expect(read(translate(cells, 7, 30, [45, 45]))).toEqual(
      plain(list, (x, y, v) => [(x + 7) % 45, (y + 30) % 45, v]),
    );
    expect(read(rotateClockwise(cells, 40))).toEqual(plain(list, (x, y, v) => [39 - y, x, v]));
    expect(read(flipY(cells, 40))).toEqual(plain(list, (x, y, v) => [x, 39 - y, v]));
    const box = { x: 9, y: 0, width: 99, height: 20 };
    expect(read(crop(cells, box))).toEqual(plain(list, (x, y, v) => x >= 9 && y < 20 && [x - 9, y, v]));
    expect(read(cells.copy().addAll(other))).toEqual({ ...own, ...theirs });
    expect(read(cells.copy().subtract(other))).toEqual(
      plain(list, (x, y, v) => !theirs[[x, y]] && [x, y, v]),
    );
    expect(read(cells.copy().intersect(other))).toEqual(
      plain(list, (x, y, v) => theirs[[x, y]] && [x, y, v]),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('another format keeps the cells that count as neighbours, and the states that it has', () => {
  const counts = { generations: (v) => v === 1, history: (v) => v % 2 === 1, colours: (v) => v > 0 };
  const property = fc.property(anyField, fc.integer({ min: 3, max: 256 }), ([kind, list], states) => {
    const cells = build(kind, list);
    const alive = plain(list, (x, y, v) => counts[kind](v) && [x, y, 1]);
    expect(read(convertCells(cells, { kind: 'plain', states: 2 }))).toEqual(alive);
    expect(read(convertCells(cells, { kind: 'generations', states }))).toEqual(
      kind === 'generations' ? plain(list, (x, y, v) => v < states && [x, y, v]) : alive,
    );
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('the cells from a state on are those that a reading of each cell finds', () => {
  const anyStates = fc.constantFrom(2, 3, 6, 25, 255).chain((most) => {
    const cell = fc.tuple(fc.nat(69), fc.nat(39), fc.nat(most));
    return fc.array(cell, { maxLength: 60, size: 'max' });
  });
  const property = fc.property(fc.constantFrom('generations', 'history'), anyStates, (kind, list) => {
    const cells = build(kind, list);
    const near = list.slice(0, 4).flatMap(([, , state]) => [state, state + 1]);
    for (const least of new Set([2, 3, 4, 5, 8, 9, 256, ...near].filter((state) => state >= 2))) {
      const found = statesFrom(cells, least);
      expect([found.kind, found.further]).toEqual(['plain', []]);
      expect(read(found)).toEqual(plain(list, (x, y, v) => v >= least && [x, y, 1]));
      found.add(1, 50);
    }
    expect(read(cells)).toEqual(plain(list));
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
  expect(statesFrom(build('colours', [[0, 0, 5]]), 2).population()).toBe(0);
});

test('a shape takes one state or colour, and one colour costs an edit one byte', () => {
  const shape = Cells.fromCells([
    [1, 2],
    [40, 2],
  ]);
  expect(read(withState(shape, 'history', 6))).toEqual({ '1,2': 6, '40,2': 6 });
  expect(read(withState(shape, 'generations', 200))).toEqual({ '1,2': 200, '40,2': 200 });
  const [bare, coloured] = [shape, withColour(shape, 7)].map((set) =>
    encodeEdit({ kind: 'cells', clear: new Cells(), set }),
  );
  expect(coloured.length).toBe(bare.length + 1);
  expect(scoresOf(decodeEdit(coloured).set)).toEqual([0, 0, 0, 0, 0, 0, 0, 2]);
});

test('an edit that gives a cell two colours, or a dead cell one, is read as one that does not', () => {
  const set = build('colours', [
    [0, 0, 2],
    [1, 0, 1],
    [2, 0, 1],
  ]);
  set.plane(2).addAll(
    Cells.fromCells([
      [0, 0],
      [5, 5],
    ]),
  );
  expect(
    scoresOf(decodeEdit(encodeEdit({ kind: 'cells', clear: new Cells(), set })).set).slice(0, 2),
  ).toEqual([1, 0]);
});
