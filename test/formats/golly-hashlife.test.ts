import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatPattern, Life, parsePattern } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { outside, referencePath } from '../support/needs.ts';

const JUMP = 4097;
const inGolly = (file) => join(outside['golly patterns'], file);

/** Numbers equal squares alike, also across files, so that trees of any size compare without being expanded. */
class Squares {
  numbers = new Map();
  parts = [[0, 0, 0, 0]];

  numberOf(parts) {
    const key = String(parts);
    if (key === '0,0,0,0') return 0;
    if (!this.numbers.has(key)) this.numbers.set(key, this.parts.push(parts) - 1);
    return this.numbers.get(key);
  }

  /** The smallest square around the origin that holds the cells of a two-state macrocell file. */
  read(text) {
    const nodes = [0];
    let level = 0;
    for (const line of text.split('\n')) {
      const [first, ...children] = line.split(' ').map(Number);
      if (/^[.*$]/.test(line)) nodes.push(this.numberOf(line.replace(/\.+\$/g, '$').replace(/\$+$/, '')));
      else if (children.length === 4 && first > 0) {
        nodes.push(this.numberOf(children.map((child) => nodes[child])));
        level = first;
      }
    }
    let root = nodes.at(-1);
    for (; level > 4; level--) {
      const quarters = this.parts[root].map((child) => this.parts[child]);
      if (quarters.some((four, at) => four.some((inner, place) => inner !== 0 && place !== 3 - at))) break;
      root = this.numberOf(quarters.map((four, at) => four[3 - at]));
    }
    return { level, root };
  }
}

describeNeeding(['bgolly', 'golly patterns'], "Golly's HashLife folder", () => {
  const files = readdirSync(inGolly('HashLife'));

  test('is all there, and only its rule of one dimension is refused', () => {
    expect(files.length).toBeGreaterThan(25);
    expect(() => parsePattern(readFileSync(inGolly('HashLife/wolfram22.mc')))).toThrow(/one-dimensional/);
  });

  test.each(files.filter((file) => file !== 'wolfram22.mc'))('%s jumps as in bgolly', (file) => {
    const [path, folder] = [inGolly(`HashLife/${file}`), scratchFolder()];
    const life = Life.from(parsePattern(readFileSync(path)), { algorithm: 'hashlife' });
    life.step(JUMP);
    const output = join(folder, 'later.mc');
    // In steps of one generation it would take minutes, so the odd one is a run of its own.
    const golly = (input, generation, stride) =>
      execFileSync(
        outside.bgolly,
        `-q -q -a HashLife -m ${generation} -i ${stride} -o`.split(' ').concat(output, input),
        { stdio: 'pipe' },
      );
    golly(path, life.generation - JUMP + 1, 1);
    golly(output, life.generation, JUMP - 1);
    const squares = new Squares();
    const theirs = readFileSync(output, 'utf8');
    expect(theirs).toContain(`#G ${life.generation}\n`);
    expect(squares.read(formatPattern(life.toPattern(), 'macrocell'))).toEqual(squares.read(theirs));
    expect(squares.parts.length).toBeGreaterThan(4);
    life.dispose();
    rmSync(folder, { recursive: true });
  });
});

describeNeeding(['../shared', 'golly patterns'], "long jumps reach Golly's populations", () => {
  const jumps = JSON.parse(readFileSync(referencePath('patterns', 'jumps.json'), 'utf8'));

  test.each(Object.keys(jumps))('%s', (file) => {
    const path = file.startsWith('HashLife/') ? inGolly(file) : referencePath('patterns', file);
    const life = Life.from(parsePattern(readFileSync(path)));
    const start = life.generation;
    for (const [generations, population] of Object.entries(jumps[file])) {
      life.step(start + Number(generations) - life.generation);
      expect([generations, life.population]).toEqual([generations, population]);
    }
    life.dispose();
  });
});
