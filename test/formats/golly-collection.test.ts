import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { identify, Life, parsePattern } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { listCells, shapeOf } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { fromGolly, runGolly } from '../support/golly.ts';
import { outside } from '../support/needs.ts';

const FOLDERS = ['Life', 'Life-Like', 'Non-Totalistic'];
const GENERATIONS = 256;

/** Every file that is refused, by the reason that it must give. Scripts are no pattern files. */
const REFUSED = [
  [/^unit-fraction.*\.zip$/, /scripts are not run/],
  [/\.(lua|py)$/, /No pattern format/],
  [/^Klein-bottle\.rle$/, /Klein bottle/],
  [/^cross-surface\.rle$/, /cross-surface/],
  [/^sphere\.rle$/, /sphere/],
  [/^torus-with-shift\.rle$/, /shifted torus/],
];

const reasonFor = (file) => REFUSED.find(([name]) => name.test(basename(file)))?.[1];

describeNeeding(['bgolly', 'golly patterns'], "Golly's collection", () => {
  const read = (file) => readFileSync(join(outside['golly patterns'], file));
  // bgolly opens no ZIP archive.
  const files = FOLDERS.flatMap((folder) =>
    readdirSync(join(outside['golly patterns'], folder), { recursive: true })
      .filter((file) => /\.\w+$/.test(file) && !/(primer|2017)\.zip$/.test(file))
      .map((file) => join(folder, file)),
  );

  test('is all there', () => {
    expect(files.length).toBeGreaterThan(150);
  });

  test('has a knightship, which is identified as one', () => {
    expect(identify(parsePattern(read('Non-Totalistic/p42-knightship.rle')))).toMatchObject({
      period: 42,
      speed: '(12,4)c/42 oblique',
    });
  });

  test.each(files.filter(reasonFor))('%s is refused by name', (file) => {
    expect(() => parsePattern(read(file))).toThrow(reasonFor(file));
  });

  test.each(files.filter((file) => !reasonFor(file)))('%s runs as in bgolly', async (file) => {
    const pattern = parsePattern(read(file));
    const life = Life.from(pattern);
    life.step(GENERATIONS);
    // Golly's HashLife refuses B0, and what its QuickLife writes has no position.
    const hasB0 = life.rule.startsWith('B0');
    const golly = await runGolly(read(file), life.generation, hasB0 ? 'QuickLife' : 'HashLife');
    const [ours, theirs] = [listCells(life), fromGolly(golly.cells, pattern.size)].map((cells) =>
      hasB0 ? shapeOf(cells) : cells,
    );
    life.dispose();
    const hasTwo = file.endsWith('line-puffer-unstable.rle');
    expect(pattern.warnings).toEqual(hasTwo ? [expect.stringContaining('2 patterns')] : []);
    expect(ours.length).toBe(theirs.length);
    expect(ours.find(([x, y], index) => x !== theirs[index][0] || y !== theirs[index][1])).toBeUndefined();
  });
});
