import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { parsePattern } from '@colife/shared/index.ts';
import { afterAll, describe, expect, test } from 'vitest';
import { version } from '../../package.json';
import { listCells, pictured } from '../support/cell-lists.ts';
import { CLI_PATH, scratchFolder } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { referencePath } from '../support/needs.ts';

const GLIDER = '#N Glider\nx = 3, y = 3\nbo$2bo$3o!\n';
const folder = scratchFolder();
const inFolder = (name) => join(folder, name);
writeFileSync(inFolder('glider.rle'), GLIDER);
afterAll(() => rmSync(folder, { recursive: true }));

async function colife(words, input = '', nodeFlags = []) {
  const flags = typeof words === 'string' ? words.split(' ').filter(Boolean) : words;
  const child = spawn(process.execPath, [...nodeFlags, CLI_PATH, ...flags], { cwd: folder });
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

async function json(words, input) {
  const { status, stdout, stderr } = await colife(words, input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

describe('colife run', () => {
  test('gives the summary of standard input', async () => {
    expect(await json('run - --generations 2 --json', '3o!')).toEqual({
      rule: 'B3/S23',
      size: [4294967296, 4294967296],
      wrap: true,
      generation: 2,
      population: 3,
      bounds: { x: 0, y: 0, width: 3, height: 1 },
      verdict: { kind: 'periodic', since: 0, period: 2 },
    });
  });

  test("counts from the file's generation, and lets flags beat the file", async () => {
    const file = '#CXRLE Gen=5\nx = 3, y = 3, rule = B2/S:T9,9\nbo$2bo$3o!';
    expect(await json('run - --rule life --size 20x20 --generations 1e12 --json', file)).toMatchObject({
      rule: 'B3/S23',
      size: [20, 20],
      generation: 10 ** 12 + 5,
      verdict: { kind: 'periodic', since: 5, period: 80 },
    });
    expect(await json('run glider.rle --rule B36/S23:T7,5 --json')).toMatchObject({
      size: [7, 5],
      generation: 0,
    });
    expect((await json('run - --rule B3/S23:T0,0 --json', file)).size).toEqual([2 ** 32, 2 ** 32]);
  });

  test('describes the result for people', async () => {
    const { stdout } = await colife('run glider.rle --generations 4,000');
    expect(stdout).toMatch(/^Name +Glider\nRule +B3\/S23\n/);
    expect(stdout).toMatch(/Generation +4,000\nPopulation +5\nBounds +3 x 3 at \(1000, 1000\)\n/);
  });

  test('shows progress on a terminal, apart from the result', async () => {
    const terminal = ['--import', 'data:text/javascript,process.stderr.isTTY=true'];
    const { stdout, stderr } = await colife('run glider.rle --generations 1001 --json', '', terminal);
    expect(stderr).toContain('100%  generation 1,001');
    expect(JSON.parse(stdout).generation).toBe(1001);
  });

  test.each([
    ['out.rle', '#CXRLE', 2],
    ['out.cells', '!Name: Glider', 0],
    ['out.LIF', '#Life 1.06', 2],
    ['out.mc', '[M2]', 2],
    ['out.rle.gz', '\x1f\x8b', 2],
  ])('writes %s', async (file, start, corner) => {
    await json(`run glider.rle --generations 8 --out ${file} --json`);
    expect(readFileSync(inFolder(file), 'latin1').slice(0, start.length)).toBe(start);
    expect(listCells(parsePattern(readFileSync(inFolder(file))).cells)).toEqual(
      pictured('.o./..o/ooo', corner, corner),
    );
  });

  test('writes a picture', async () => {
    await json('run glider.rle --out out.png --json');
    expect(readFileSync(inFolder('out.png'), 'latin1').slice(0, 4)).toBe('\x89PNG');
  });

  test('warns on standard error of a doubtful file, and of what a format loses', async () => {
    const { status, stdout, stderr } = await colife(
      'run - --size 8x8 --out lossy.cells --json',
      'x = 3, y = 5, rule = 23/36\n3o',
    );
    expect([status, JSON.parse(stdout).population]).toEqual([0, 3]);
    expect(stderr).toMatch(/warning: .*cut off.*\n.*warning: .*B36\/S23 or the 8x8 torus/);
  });

  test('replaces a file whole or not at all, through a link too', async () => {
    mkdirSync(inFolder('kept'));
    writeFileSync(inFolder('kept/old.cells'), 'precious');
    symlinkSync('old.cells', inFolder('kept/link.cells'));
    expect(await colife('run - --out kept/link.cells', 'o99999bo!')).toMatchObject({ status: 1, stdout: '' });
    expect(readFileSync(inFolder('kept/old.cells'), 'utf8')).toBe('precious');
    await json('run - --out kept/link.cells --json', '3o!');
    expect(readFileSync(inFolder('kept/old.cells'), 'utf8')).toBe('!Name:\nOOO\n');
    expect(lstatSync(inFolder('kept/link.cells')).isSymbolicLink()).toBe(true);
    expect(readdirSync(inFolder('kept')).sort()).toEqual(['link.cells', 'old.cells']);
  });

  test('ends quietly when its reader has left', async () => {
    const child = spawn(process.execPath, [CLI_PATH, 'run', '-']);
    child.stdout.destroy();
    child.stdin.end(GLIDER);
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });
});

describe('colife identify', () => {
  test('names an object', async () => {
    expect(await json('identify glider.rle --json')).toMatchObject({ kind: 'spaceship', apgcode: 'xq4_153' });
    expect((await colife('identify glider.rle')).stdout).toMatch(/Speed +c\/4 diagonal\n/);
  });

  test('names a gun in JSON too', async () => {
    const gun =
      '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';
    const { stdout } = await colife('identify - --json', gun);
    expect(JSON.parse(stdout)).toMatchObject({ kind: 'gun', period: 30 });
  });

  test('says when it cannot', async () => {
    expect(await json('identify glider.rle --max-generations 3 --json')).toBeNull();
    expect(await colife('identify - --max-generations 50', 'b2o$2o$bo!')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('unknown'),
    });
  });

  test('falls back on what it becomes, which colife fate lists', async () => {
    expect((await colife('identify -', '2o$o!')).stdout).toContain('becomes a block at generation 1');
    expect((await colife('fate -', 'b2o$2o$bo!')).stdout).toMatch(/generation 1,103\n.*116\n8 +Block/);
  });
});

describe('exit status', () => {
  writeFileSync(inFolder('huge.rle'), '');
  truncateSync(inFolder('huge.rle'), 2 ** 28);
  // A run this long would never end, so these must be refused before it.
  const endless = 'run glider.rle --generations 1e15';

  test.each([
    ['run missing.rle', /missing\.rle: no such file/],
    ['run .', /directory/],
    ['run huge.rle', /too large/],
    ['identify -', /standard input: .*empty/],
    ['run glider.rle --rule B03/S23/C3', /B0/],
    ['run glider.rle --size 2x2', /do not fit/],
    [`${endless} --out nowhere/out.rle`, /Cannot write nowhere/],
  ])('%s is refused in one line', async (words, cause) => {
    const { status, stdout, stderr } = await colife(words);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toMatch(/^colife: .*\n$/);
    expect(stderr).toMatch(cause);
  });

  test('a run past the last generation is refused', async () => {
    expect(await colife('run - --generations 9', '#CXRLE Gen=9007199254740990\n3o!')).toMatchObject({
      status: 1,
    });
  });

  test.each([
    '',
    'fly',
    'run',
    'run a b',
    'run a --fast',
    'run a --generations -1',
    'run a --generations 1.5',
    'run a --size 0x5',
    `${endless} --out a.jpg`,
  ])('%j is wrong usage', async (words) => {
    expect(await colife(words)).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/error|Usage/),
    });
  });

  test('help and version are no errors', async () => {
    expect(await colife('--version')).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
    expect(await colife('run --help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--generations'),
    });
  });
});

describeNeeding(['../shared'], 'the p416 gun', () => {
  test('has 29,861 cells after 20,000 generations', async () => {
    const gun = referencePath('patterns', 'p416-gun.rle');
    expect(await json(['run', gun, '--generations', '20000', '--json'])).toMatchObject({
      population: 29_861,
    });
  });
});
