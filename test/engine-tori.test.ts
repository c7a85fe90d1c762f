import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { stateToPattern } from '@colife/shared/pattern/placement.ts';
import { expect, onTestFinished, test } from 'vitest';
import { Life } from '../shared/src/engine/life.ts';
import { describeNeeding } from './support/describe-needing.ts';
import { outside } from './support/needs.ts';
import { moved, soup, stateOf } from './support/random-worlds.ts';

describeNeeding(['bgolly'], 'a soup across both seams of a torus equals bgolly cell for cell', () => {
  test.each([
    ['B3/S23', 333, 225],
    ['B3/S23', 256, 320],
    ['B3/S23', 257, 2],
    ['B36/S23', 289, 255],
    ['B12/S0', 500, 481],
    ['B2/S013V', 200, 193],
    ['B2/S34H', 161, 190],
    ['B3/S2-i34q', 191, 170],
  ])('%s on %d x %d', (rule, width, height) => {
    const folder = mkdtempSync(join(tmpdir(), 'colife-tori-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [before, after] = ['before.rle', 'after.rle'].map((name) => join(folder, name));
    const cells = moved(soup(150, width), -75, -75).filter(([, y]) => y >= -height / 2 && y < height / 2);
    const pattern = stateToPattern(stateOf({ size: [width, height], rule, cells }));
    writeFileSync(before, formatPattern(pattern));
    execFileSync(outside.bgolly, ['-q', '-q', '-m', '600', '-o', after, before], { stdio: 'ignore' });
    const life = Life.from(pattern);
    life.step(600);
    // bgolly writes no position, so only the bodies can be compared.
    const body = (text) => text.replace(/^[#x].*|\s/gm, '');
    expect(life.population).toBe(parsePattern(readFileSync(after)).cells.population());
    expect(life.population).toBeGreaterThan(0);
    expect(body(formatPattern(life.toPattern()))).toBe(body(readFileSync(after, 'utf8')));
  });
});
