import { Cells } from '@colife/shared/cells/cells.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Camera } from './camera.ts';
import { Raster } from './raster.ts';

const modulo = (value, side) => ((value % side) + side) % side;
const sides = fc.constantFrom(1, 2, 31, 33, 100, 1000, 2 ** 32);
const near = fc.integer({ min: -90, max: 90 });
const cellLists = fc.array(fc.tuple(near, near), { maxLength: 30 });

function drawn(size, place, layer) {
  const camera = new Camera();
  camera.setSize(size);
  camera.resize(120, 90, 1);
  camera.goTo(place);
  const raster = new Raster(camera);
  raster.draw(1, []);
  raster.draw(0, [{ ...layer, pixel: 1 }]);
  return raster;
}

/** Every painted bit, and every bit that `wanted` says should be. */
function compare(raster, wanted) {
  const [painted, expected] = [[], []];
  for (let row = 0; row < raster.height; row++) {
    for (let column = 0; column < raster.stride; column++) {
      const [x, y] = [raster.left + column, raster.top + row];
      if (raster.pixels[row * raster.stride + column] === 1) painted.push([x, y]);
      if (column < raster.width && wanted(x, y)) expected.push([x, y]);
    }
  }
  expect(painted).toEqual(expected);
}

test('each visible cell has the state of the cell that it wraps to', () => {
  fc.assert(
    fc.property(
      sides,
      sides,
      cellLists,
      near,
      near,
      fc.constantFrom(1, 2, 5),
      (width, height, cells, x, dx, zoom) => {
        const wrapped = cells.map(([cellX, cellY]) => [modulo(cellX, width), modulo(cellY, height)]);
        const alive = new Set(wrapped.map(String));
        const layer = { tiles: Cells.fromCells(wrapped), level: 0, offset: { x: dx, y: 0 } };
        const raster = drawn([width, height], { x, y: -x, zoom }, layer);
        compare(raster, (bitX, bitY) => alive.has(`${modulo(bitX - dx, width)},${modulo(bitY, height)}`));
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

test('each visible cell has the shade of its grade, also where a small torus repeats', () => {
  const graded = fc.array(fc.tuple(near, near, fc.integer({ min: 1, max: 15 })), { maxLength: 200 });
  fc.assert(
    fc.property(sides, sides, graded, near, (width, height, cells, x) => {
      const numbers = new Map(
        cells.map(([x, y, shade]) => [`${modulo(x, width)},${modulo(y, height)}`, shade]),
      );
      const [tiles, grades] = [new Cells(), new Uint32Array(200 * 96)];
      for (const [key, shade] of numbers) {
        const [cellX, cellY] = key.split(',').map(Number);
        const row = tiles.open(cellX >>> 5, cellY >>> 5) * 32 + (cellY & 31);
        for (const bit of [0, 1, 2]) grades[row * 3 + bit] |= ((shade >> bit) & 1) << (cellX & 31);
        if (shade & 8) tiles.add(cellX, cellY);
      }
      const shades = [...Array(16).keys()];
      const raster = drawn([width, height], { x, y: -x, zoom: 1 }, { tiles, level: 0, grades, shades });
      const wrong = raster.pixels.subarray(0, raster.height * raster.stride).filter((pixel, at) => {
        const [column, row] = [at % raster.stride, Math.floor(at / raster.stride)];
        const key = `${modulo(raster.left + column, width)},${modulo(raster.top + row, height)}`;
        return pixel !== ((column < raster.width && numbers.get(key)) || 0);
      });
      expect(wrong.length).toBe(0);
    }),
    { seed: 9, numRuns: 60 },
  );
});

test('tiles of another level are scaled, and lose no cell', () => {
  const levels = fc.integer({ min: 0, max: 4 });
  fc.assert(
    fc.property(cellLists, levels, levels, (bits, tileLevel, screenLevel) => {
      const along = 2 ** (32 - tileLevel);
      const tiles = Cells.fromCells(bits.map((bit) => bit.map((at) => modulo(at, along))));
      const place = { x: 0, y: 0, zoom: 2 ** -screenLevel };
      const raster = drawn([2 ** 32, 2 ** 32], place, { tiles, level: tileLevel });
      const coarsest = Math.max(tileLevel, screenLevel);
      const square = (x, y, level) => `${x >> (coarsest - level)},${y >> (coarsest - level)}`;
      const alive = new Set(bits.map(([x, y]) => square(x, y, tileLevel)));
      compare(raster, (x, y) => alive.has(square(x, y, screenLevel)));
    }),
    { seed: 8, numRuns: 100 },
  );
});
