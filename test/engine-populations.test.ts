import { readFileSync } from 'node:fs';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { expect, test } from 'vitest';
import { Life } from '../shared/src/engine/life.ts';
import { describeNeeding } from './support/describe-needing.ts';
import { referencePath } from './support/needs.ts';

const read = (file) => readFileSync(referencePath('patterns', file));

describeNeeding(['../shared'], "real patterns have Golly's populations", () => {
  test.each([
    'p416-gun.rle',
    'soup-1024.rle.gz',
    'soup-2048.rle.gz',
    'lidka.rle',
    'breeder.lif',
    'turing-machine.rle',
    'gemini.rle.gz',
    'caterpillar.mc.gz',
  ])('%s, forward and back', (file) => {
    const populations = Object.entries(JSON.parse(read('populations.json'))[file]);
    const life = Life.from(parsePattern(read(file)));
    for (const [generation, population] of [...populations, populations.at(-2)]) {
      life.step(Number(generation) - life.generation);
      expect([generation, life.population]).toEqual([generation, population]);
    }
    life.dispose();
  });
});
