import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { Refusal } from '../refusal.ts';
import { Cells } from './cells.ts';
import { decodeEdit, encodeEdit } from './edit.ts';
import { decodeState, encodeState } from './universe-state.ts';

const coordinate = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.integer());
const cellLists = fc.array(fc.tuple(coordinate, coordinate), { maxLength: 300, size: 'max' });

function listed(chunks) {
  const cells = [];
  chunks.forEachCell((x, y) => cells.push(`${x | 0},${y | 0}`));
  return cells.sort();
}

test('a state keeps every cell and field', () => {
  fc.assert(
    fc.property(cellLists, fc.maxSafeNat(), (cells, generation) => {
      const header = {
        size: [2 ** 32, 2 ** 32],
        rule: 'B36/S23',
        generation,
        areal: { x: -(2 ** 31), y: 7, width: 2 ** 32, height: 1 },
        verdict: { kind: 'periodic', since: 3, period: 80 },
      };
      const state = decodeState(encodeState({ ...header, cells: Cells.fromCells(cells) }));
      const expected = [...new Set(cells.map(String))].sort();
      expect(state).toMatchObject(header);
      expect(listed(state.cells)).toEqual(expected);
      expect(state.cells.population()).toBe(expected.length);
    }),
    { seed: 1 },
  );
});

test('an edit has the documented bytes', () => {
  const set = Cells.fromCells([
    [-32, 1],
    [-23, 1],
    [-1, 2],
  ]);
  expect([...encodeEdit({ kind: 'cells', clear: new Cells(), set })]).toEqual([
    0, 0, 1, 1, 0, 0b110, 0, 0, 0, 0b1000_0011, 1, 2, 128,
  ]);
});

test('an edit that is cut short anywhere is refused', () => {
  const set = Cells.fromCells([
    [3, 4],
    [900, -5],
  ]);
  const bytes = encodeEdit({ kind: 'cells', clear: set, set });
  for (let length = 0; length < bytes.length; length++) {
    expect(() => decodeEdit(bytes.subarray(0, length))).toThrow(Refusal);
  }
});

test('varints reach the largest safe integer', () => {
  const writer = new ByteWriter(1);
  writer.unsigned(Number.MAX_SAFE_INTEGER);
  writer.signed(-(2 ** 51));
  const reader = new ByteReader(writer.finish());
  expect([reader.unsigned(), reader.signed()]).toEqual([Number.MAX_SAFE_INTEGER, -(2 ** 51)]);
});
