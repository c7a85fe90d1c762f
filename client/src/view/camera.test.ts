import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Camera } from './camera.ts';
import { edgeMarks } from './edge-marks.ts';
import { keepFitted, matchView } from './glide.ts';
import { placeFromFragment, placeToFragment } from './place-link.ts';
import { nearestZoom, scaleLabel, steppedZoom } from './zoom.ts';

const FULL = 2 ** 32;
const SEEDED = { seed: 4, numRuns: 300 };
const zooms = fc.constantFrom(32, 20, 16, 5, 3, 2, 1, 1 / 2, 1 / 64, 2 ** -20);
const ratios = fc.constantFrom(0.75, 1, 1.1, 1.25, 1.5, 2, 2.625, 3);
const coordinates = fc.integer({ min: -(2 ** 31), max: 2 ** 31 - 1 });

function cameraOn(size = [FULL, FULL], ratio = 1) {
  const camera = new Camera();
  camera.setSize(size);
  camera.resize(1200, 800, ratio);
  camera.openArea = { x: 100, y: 100, width: 1000, height: 600 };
  return camera;
}

describe('camera', () => {
  test('turning a phone keeps the middle, and any other resize keeps the top left', () => {
    const camera = cameraOn();
    const cellAt = (x, y) => camera.cellAt({ x, y });
    camera.resize(360, 740, 1);
    camera.goTo({ x: 50, y: 70, zoom: 8 });
    const middle = cellAt(180, 370);
    camera.resize(740, 320, 1);
    expect(cellAt(370, 160)).toEqual(middle);
    camera.resize(360, 740, 1);
    expect(cellAt(180, 370)).toEqual(middle);
    // An on-screen keyboard also makes the screen wider than it is tall.
    const corner = cellAt(0, 0);
    camera.resize(360, 300, 1);
    expect(cellAt(0, 0)).toEqual(corner);
  });

  test('every bit starts on a whole pixel and is equally wide, at any pixel ratio', () => {
    fc.assert(
      fc.property(
        coordinates,
        zooms,
        ratios,
        fc.double({ min: -9, max: 9, noNaN: true }),
        (x, zoom, ratio, nudge) => {
          const camera = cameraOn(undefined, ratio);
          camera.goTo({ x, y: 0, zoom });
          camera.drag(nudge, 0);
          const span = 2 ** camera.level;
          const bit = Math.floor(camera.cellAt({ x: 600, y: 0 }).x / span);
          const [left, right] = [bit, bit + 1].map((each) => camera.across.toPixel(each * span));
          expect(right - left).toBe(Math.max(1, Math.round(Math.max(1, zoom) * ratio)));
          expect([Number.isInteger(left), left <= 600, 600 < right]).toEqual([true, true, true]);
        },
      ),
      SEEDED,
    );
  });

  test('zooming keeps the point under the pointer', () => {
    fc.assert(
      fc.property(coordinates, zooms, zooms, ratios, fc.nat(1199), (x, from, to, ratio, pixel) => {
        const camera = cameraOn(undefined, ratio);
        camera.goTo({ x, y: 0, zoom: from });
        const before = camera.across.start + pixel / camera.across.scale;
        camera.zoomAt(to, { x: pixel, y: 0 });
        expect(Math.abs(camera.across.toPixel(before) - pixel)).toBeLessThanOrEqual(1);
      }),
      SEEDED,
    );
  });

  test('a place survives its link', () => {
    fc.assert(
      fc.property(coordinates, coordinates, zooms, (x, y, zoom) => {
        const camera = cameraOn();
        camera.goTo(placeFromFragment(placeToFragment({ x, y, zoom })));
        expect(camera.place).toEqual({ x, y, zoom });
      }),
      SEEDED,
    );
    for (const broken of ['', '#x=1', '#x=a&y=2', '#x=&y=', '#x=1.5&y=0', '#host=key']) {
      expect(placeFromFragment(broken)).toBeNull();
    }
    expect(
      ['7', '999', '1/0', '0', 'x'].map((zoom) => placeFromFragment(`#x=0&y=0&zoom=${zoom}`).zoom),
    ).toEqual([8, 32, 32, 16, 16]);
  });

  test('a fitted box lies in the open area and fills at least half of it one way', () => {
    const sides = fc.integer({ min: 30, max: 2 ** 28 });
    fc.assert(
      fc.property(coordinates, coordinates, sides, sides, (x, y, width, height) => {
        const camera = cameraOn();
        camera.fit({ x, y, width, height });
        const { across, down } = camera;
        const [left, top] = [across.toPixel(across.nearest(x)), down.toPixel(down.nearest(y))];
        const [wide, high] = [width * across.scale, height * down.scale];
        expect(Math.min(left - 100, top - 100, 1100 - left - wide, 700 - top - high)).toBeGreaterThanOrEqual(
          -1,
        );
        expect(Math.max(wide / 1000, high / 600)).toBeGreaterThanOrEqual(0.5);
      }),
      SEEDED,
    );
  });

  test('the view is the screen in cells, and never more than the torus', () => {
    const camera = cameraOn();
    camera.goToOrigin();
    expect(camera.view).toEqual({ x: -7, y: -7, width: 76, height: 51, level: 0 });
    camera.zoomAt(2 ** -40, { x: 100, y: 100 });
    expect(camera.view).toEqual({ x: -(2 ** 31), y: -(2 ** 31), width: FULL, height: FULL, level: 30 });
  });

  test('a small torus cannot be dragged or zoomed out of sight', () => {
    const camera = cameraOn([20, 10]);
    camera.drag(1e6, -1e6);
    expect([camera.across.toPixel(0), camera.down.toPixel(10)]).toEqual([1200 - 96, 96]);
    camera.zoomAt(2 ** -30, { x: 0, y: 0 });
    expect(camera.zoom).toBe(1 / 8);
  });

  test('autoscale follows a ship across the seam in small moves, at one zoom', () => {
    const camera = cameraOn();
    const shipAt = (step) => ({
      x: (2 ** 31 - 50 + step) | 0,
      y: 0,
      width: 30 + (step % 3),
      height: 28 + (step % 4),
    });
    camera.fit(shipAt(3));
    const { zoom } = camera;
    for (let step = 4; step < 100; step++) {
      const before = camera.across.start;
      keepFitted(camera, shipAt(step), 16);
      expect(Math.abs(camera.across.start - before)).toBeLessThan(3);
      expect(camera.zoom).toBe(zoom);
    }
  });

  test('two people who follow each other keep their zoom', () => {
    fc.assert(
      fc.property(coordinates, zooms, (x, zoom) => {
        const [leader, follower] = [cameraOn(), cameraOn()];
        leader.goTo({ x, y: 5, zoom: Math.min(zoom, 20) });
        matchView(follower, leader.view, Number.POSITIVE_INFINITY);
        expect(follower.zoom).toBe(leader.zoom);
      }),
      SEEDED,
    );
  });
});

test('zoom steps by powers of two and is written as Golly writes it', () => {
  expect([steppedZoom(6, 1), steppedZoom(6, -1), steppedZoom(8, 1), steppedZoom(1, -1)]).toEqual([
    8, 4, 16, 0.5,
  ]);
  expect([0.3, 0.8, 1.5, 11.5].map(nearestZoom)).toEqual([0.25, 1, 2, 12]);
  expect([8, 1, 1 / 16, 2 ** -20].map(scaleLabel)).toEqual(['1:8', '1:1', '16:1', '2^20:1']);
});

test('edge marks lie on the edge, merge when they touch, and leave out what is in view', () => {
  const camera = cameraOn();
  camera.goTo({ x: 0, y: 0, zoom: 1 });
  const markers = [
    { x: 9000, y: 10 },
    { x: 5000, y: 0 },
    { x: 0, y: -70_000 },
    { x: 3, y: 3 },
  ];
  expect(edgeMarks(markers, camera)).toEqual([
    { x: 1193, y: 400, angle: 0, target: markers[1] },
    { x: 600, y: 7, angle: -Math.PI / 2, target: markers[2] },
  ]);
});

test('life that crosses the seam of a small torus is fitted whole', () => {
  const stretches = (side) => fc.tuple(fc.nat(side - 1), fc.integer({ min: 1, max: side }));
  const sides = fc.integer({ min: 8, max: 300 });
  const cases = fc.tuple(sides, sides).chain((size) => fc.tuple(fc.constant(size), ...size.map(stretches)));
  fc.assert(
    fc.property(cases, ([size, [x, width], [y, height]]) => {
      const camera = cameraOn(size);
      camera.fit({ x, y, width, height });
      for (const [axis, first, length, end] of [
        [camera.across, x, width, 1100],
        [camera.down, y, height, 700],
      ]) {
        const pixels = Array.from({ length }, (_, cell) => axis.toPixel(axis.nearest(first + cell) + 0.5));
        expect(pixels.filter((pixel) => pixel < 100 || pixel > end)).toEqual([]);
      }
    }),
    SEEDED,
  );
});
