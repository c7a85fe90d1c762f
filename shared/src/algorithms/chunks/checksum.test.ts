// Servers and mirrors compare checksums, so a change here needs a new version of the protocol.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyWorld, editOf, FULL, R_PENTOMINO, stateOf } from '../../../../test/support/random-worlds.ts';
import { fromBase64 } from '../../binary/base64.ts';
import { encodeEdit } from '../../cells/edit.ts';
import { withColour } from '../../cells/states.ts';
import { ChunkUniverse } from './universe.ts';

const GOLDEN_RATIO = 0x9e3779b97f4a7c15n;
const u64 = (value) => BigInt.asUintN(64, value);
const stir = (value) => u64((value ^ (value >> 32n)) * GOLDEN_RATIO);
const key = (index) => BigInt.asUintN(16, stir(stir(BigInt(index + 1))) >> 40n) | 1n;

/** Rows 8 * band to 8 * band + 7, as 32 bits. */
function bandSum(rows, band) {
  const oddFactor = key(2 * band) | (key(2 * band + 1) << 16n);
  let sum = 0n;
  for (let row = 0; row < 8; row++) {
    for (const half of [0, 1]) {
      const cells = BigInt.asIntN(16, BigInt(rows[8 * band + row] >>> (16 * half)));
      const weight = BigInt.asIntN(16, key(8 * (row >> 1) + 2 * band + half));
      sum += cells * weight * (row % 2 === 1 ? oddFactor : 1n);
    }
  }
  return BigInt.asUintN(32, sum);
}

function chunkHash(x, y, rows) {
  const [a, b, c, d] = [0, 1, 2, 3].map((band) => bandSum(rows, band));
  const content = u64(stir(a | (b << 32n)) + (c | (d << 32n)));
  const place = stir(u64(((BigInt(x) | (BigInt(y) << 32n)) + 1n) * GOLDEN_RATIO));
  return (content ^ (content >> 32n)) * ((place ^ (place >> 29n)) | 1n);
}

function plainChecksum({ count, xs, ys, rows }) {
  let sum = 0n;
  for (let index = 0; index < count; index++)
    sum += chunkHash(xs[index], ys[index], rows.subarray(index * 32));
  return Number(BigInt.asUintN(32, sum >> 11n));
}

test('the checksum is this function of the live cells alone', () => {
  const property = fc.property(anyWorld, fc.nat(9), (world, generations) => {
    const universe = ChunkUniverse.from(stateOf(world));
    universe.advance(generations);
    expect(universe.checksum).toBe(plainChecksum(universe.cells()));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

// What the first release wrote.
test.each([
  [
    'B3/S23',
    [FULL, FULL],
    'AYCAgIAQgICAgBAGQjMvUzIzBQUEAQEAAwAABwAAABENBAEDAQADAAAAiICAAgEAAACAAQI=',
    1343736148,
  ],
  ['B36/S23', [50, 33], 'ATIhB0IzNi9TMjMFBQVgQAACAAANAAAAEQEEAQMCAAcAAABEAgEEAg==', 1181131627],
  ['B2-a/S12', [50, 33], 'ATIhCEIyLWEvUzEyBQMDAAAAAQAAAgAAAAEG', 2343933085],
])(
  'a two-state universe under %s keeps its stored bytes and its checksum',
  (rule, size, stored, checksum) => {
    const [plain, coloured] = [false, true].map((colours) => {
      const state = stateOf({ rule, size, cells: R_PENTOMINO });
      const universe = ChunkUniverse.from({ ...state, colours, cells: withColour(state.cells, 3) });
      universe.advance(5);
      return universe;
    });
    expect([plain.encode(), plain.checksum, coloured.checksum]).toEqual([
      fromBase64(stored),
      checksum,
      checksum,
    ]);
  },
);

test('and so do its edits', () => {
  expect(encodeEdit(editOf([[40, 1]], R_PENTOMINO))).toEqual(fromBase64('AAECAAIAAAACAQEAAAcAAAARBgMBAg=='));
  expect(encodeEdit({ kind: 'rule', rule: 'B36/S23' })).toEqual(fromBase64('AQdCMzYvUzIz'));
});
