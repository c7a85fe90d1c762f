// Playwright drives only its own build of Firefox, so this one speaks WebDriver BiDi through Puppeteer.
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../service/harness.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { outside } from '../support/needs.ts';
import { type Cell, PlainLife } from '../support/plain-life.ts';
import { COLOURS } from '../support/room-screen.ts';

const VIEWPORT = { width: 1280, height: 720 };
const ZOOM = 16;
const REACH = 8;
const DARK = 0;

const pointOf = ([x, y]): [number, number] => [VIEWPORT.width / 2 + x * ZOOM, VIEWPORT.height / 2 + y * ZOOM];

async function newPerson(browser, errors) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  return page;
}

/** Firefox draws only the page in front, so whatever acts or looks brings its page there. */
async function press(page, label) {
  await page.bringToFront();
  const button = await page.waitForSelector(
    `::-p-xpath(//button[starts-with(normalize-space(), "${label}")])`,
  );
  await button.click();
}

async function lookAtOrigin(page) {
  await page.bringToFront();
  await page.waitForSelector('canvas.universe');
  await page.evaluate(async (fragment) => {
    location.hash = fragment;
    await new Promise((resolve) => addEventListener('hashchange', resolve, { once: true }));
  }, `x=0&y=0&zoom=${ZOOM}`);
}

async function drag(page, from, to) {
  await page.bringToFront();
  await page.mouse.move(...pointOf(from));
  await page.mouse.down();
  await page.mouse.move(...pointOf(to));
  await page.mouse.up();
  await page.mouse.move(...pointOf([2 * REACH, 0]));
}

/** The cells around the origin whose middle pixel is lit in any colour, row by row. */
async function shownCells(page) {
  await page.bringToFront();
  const span = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
  const cells = span.flatMap((y) => span.map((x): Cell => [x, y]));
  const colours = await page.$eval(
    'canvas.universe',
    (canvas, points) => {
      const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return points.map(([x, y]) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)]);
    },
    cells.map(pointOf),
  );
  return cells.filter((_, index) => `#${Buffer.from(colours[index]).toString('hex')}` !== COLOURS.ground);
}

describeNeeding(['firefox'], 'in Firefox', () => {
  test('two people create a room, draw, search, vote, step, and see the same cells', async () => {
    const [{ url }, browser] = await Promise.all([
      serve(),
      launch({
        browser: 'firefox',
        executablePath: outside.firefox,
        defaultViewport: VIEWPORT,
        timeout: 90_000,
        extraPrefsFirefox: { 'layout.css.prefers-color-scheme.content-override': DARK },
      }),
    ]);
    onTestFinished(() => browser.close());
    const errors = [];
    const [ann, bob] = [await newPerson(browser, errors), await newPerson(browser, errors)];
    await ann.goto(url);
    await press(ann, 'New room');
    await Promise.all([ann.waitForNavigation(), press(ann, 'Create room')]);
    await lookAtOrigin(ann);
    await bob.goto(url + new URL(ann.url()).pathname);
    await lookAtOrigin(bob);

    const plain = new PlainLife();
    const bothShowIt = async () => {
      for (const page of [ann, bob]) await expect.poll(() => shownCells(page)).toEqual(plain.cells());
    };
    await drag(ann, [-2, 0], [2, 0]);
    await drag(bob, [0, 1], [0, 3]);
    for (const x of [-2, -1, 0, 1, 2]) plain.set(x, 0, true);
    for (const y of [1, 2, 3]) plain.set(0, y, true);
    await bothShowIt();

    await ann.bringToFront();
    await ann.keyboard.down('Control');
    await ann.keyboard.press('k');
    await ann.keyboard.up('Control');
    await (await ann.waitForSelector('[role=combobox]')).type('next generation');
    await ann.waitForSelector(
      '::-p-xpath(//*[@aria-selected="true"][starts-with(normalize-space(), "Step")])',
    );
    await ann.keyboard.press('Enter');
    await press(bob, 'Yes');
    plain.step();
    await bothShowIt();
    // Firefox computes the generations itself, in a worker that has not given way to tiles.
    expect([ann, bob].map((page) => page.workers().length)).toEqual([1, 1]);
    expect(errors).toEqual([]);
  });
});
