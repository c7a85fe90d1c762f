import { Cells } from '@colife/shared/cells/cells.ts';
import { windowOf } from '@colife/shared/cells/tile-window.ts';
import { boxContains, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { expect, test } from 'vitest';
import { pictured } from '../../../test/support/cell-lists.ts';
import { PlainScreen } from '../../../test/support/plain-screen.ts';
import { missingBoxes } from './missing-cells.ts';

const PANEL = { x: 800, y: 100, width: 380, height: 600 };
const BESIDE_PANEL = { x: 60, y: 100, width: 730, height: 600 };

/** Sends what a server would for a view: the cells in it, and a marker for one outside. */
function show({ board, model }, cells, { view = model.viewport.camera.view, ...figures } = {}) {
  const inView = ([x, y]) => boxContains(view, x, y, FULL_SIZE);
  const bits = cells.filter(inView).map((cell) => cell.map((value) => (value >>> 0) >>> view.level));
  const outside = cells.filter((cell) => !inView(cell)).slice(0, 1);
  const markers = outside.map(([x, y]) => ({ x, y }));
  board.picture = { ...board.picture, tiles: Cells.fromCells(bits), window: view, markers, ...figures };
  board.emit('picture');
}

function withPanel() {
  const screen = new PlainScreen();
  Object.assign(screen.model.viewport.camera, { openArea: BESIDE_PANEL, covers: [PANEL] });
  return screen;
}

function isInSight({ model }, [x, y]) {
  const { across, down, openArea } = model.viewport.camera;
  return boxContains(openArea, across.toPixel(across.nearest(x)), down.toPixel(down.nearest(y)), FULL_SIZE);
}

test.each([
  ['Fit', (viewport) => viewport.fit({ x: 4000, y: 4000, width: 2001, height: 2001 })],
  ['Fly', (viewport) => viewport.flyTo({ x: 5000, y: 5000 })],
  ['Go to', (viewport) => viewport.move((camera) => camera.goTo({ x: 5000, y: 5000, zoom: 0.25 }))],
])('zooming in keeps what %s found beside a panel, also once that has closed', async (_name, find) => {
  const screen = withPanel();
  const { viewport } = screen.model;
  await screen.press(...'[[[[[[');
  find(viewport);
  await screen.wait(3000);
  await screen.press(...']]]]');
  expect(isInSight(screen, [5000, 5000])).toBe(true);
  viewport.camera.openArea = viewport.camera.screen;
  await screen.press(...']]]');
  expect([viewport.camera.zoom, isInSight(screen, [5000, 5000])]).toEqual([32, true]);
});

test.each([16, 1 / 4])(
  'at a zoom of %d, cells behind a panel get a mark beside it, and N flies there',
  async (zoom) => {
    const screen = withPanel();
    const { viewport } = screen.model;
    viewport.camera.goTo({ x: 0, y: 0, zoom });
    const [open, hidden, further] = [0, 400, 500].map((pixels) => [pixels / zoom, -32 / zoom]);
    show(screen, [open]);
    await screen.wait(20);
    expect(viewport.marks).toEqual([]);
    show(screen, [open, hidden, further]);
    await screen.wait(20);
    expect(viewport.marks).toMatchObject([{ x: 790, y: expect.closeTo(368, -1), angle: 0 }]);
    await screen.press('n');
    await screen.wait(3000);
    expect(isInSight(screen, hidden)).toBe(true);
  },
);

test.each([4, 40, 400])(
  'a flight keeps a glider in sight that goes %d generations a picture',
  async (step) => {
    const screen = withPanel();
    const { camera } = screen.model.viewport;
    const gliderAt = (generation) => pictured('.o/..o/ooo', 900 + generation / 4, 900 + generation / 4);
    show(screen, gliderAt(0), { running: true });
    await screen.wait(20);
    await screen.press('n');
    for (let tick = 1; tick <= 60; tick++) {
      // A picture is made for where the camera was.
      const { view } = camera;
      await screen.wait(50);
      show(screen, gliderAt(tick * step), { view, generation: tick * step });
      await screen.wait(50);
      if (tick > 15) expect(isInSight(screen, gliderAt(tick * step)[0])).toBe(true);
    }

    await screen.press('ArrowLeft');
    const { place } = camera;
    show(screen, gliderAt(100 * step), { generation: 100 * step });
    await screen.wait(1000);
    expect(camera.place).toEqual(place);
  },
);

test('a part of the pattern whose tiles have not come is marked after a moment, until they do', async () => {
  const screen = new PlainScreen();
  const { viewport } = screen.model;
  const { camera } = viewport;
  const bounds = { x: -20, y: -10, width: 60, height: 20 };
  show(screen, [], { bounds, window: { level: 0, x: 0, y: 2 ** 27 - 1, columns: 2, rows: 2 } });
  // Cell (0, 0) begins at pixel (592, 392), and a cell is 16 pixels wide.
  expect(missingBoxes(screen.board.picture, camera)).toEqual([{ x: 272, y: 232, width: 320, height: 320 }]);
  await screen.wait(100);
  expect(viewport.loading.value).toBe(false);
  await screen.wait(300);
  expect(viewport.loading.value).toBe(true);
  show(screen, [], { window: windowOf(camera.view, FULL_SIZE) });
  await screen.wait(20);
  expect(viewport.loading.value).toBe(false);

  viewport.move(() => camera.goTo({ x: 9000, y: 0, zoom: 16 }));
  await screen.wait(1000);
  expect(viewport.loading.value).toBe(false);
});
