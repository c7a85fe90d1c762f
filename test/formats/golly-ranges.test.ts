import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatPattern, Life, parsePattern } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { contentsOfRle, gollyOutput } from '../support/golly.ts';
import { outside } from '../support/needs.ts';
import { soupFile } from '../support/range-soups.ts';

async function expectAsInGolly(text, generations) {
  const life = Life.from(parsePattern(text));
  life.step(generations);
  const golly = await gollyOutput(text, life.generation, 'Larger than Life');
  expect(life.population).toBeGreaterThan(0);
  expect(contentsOfRle(formatPattern(life.toPattern())).cells).toBe(contentsOfRle(golly).cells);
  life.dispose();
}

describeNeeding(['bgolly', 'golly patterns'], 'Larger than Life, as in bgolly', () => {
  const folder = join(outside['golly patterns'], 'Larger-than-Life');
  const read = (file) => readFileSync(join(folder, file), 'latin1');
  const isBeyond = (file) => /^R\d{3}/.test(file);

  test.each(readdirSync(folder).filter((file) => !isBeyond(file)))('%s', (file) =>
    expectAsInGolly(read(file), 300),
  );

  test.each(readdirSync(folder).filter(isBeyond))('%s is refused for its range', (file) => {
    expect(() => parsePattern(read(file))).toThrow(/range must be from 1 to 32/);
  });

  test.each([
    'R32,C0,M1,S1000..2100,B900..1900,NM:T193,227',
    'R32,C0,M0,S500..1000,B450..1050,NN:P225,195',
    'R31,C3,M1,S800..1450,B700..1400,NC:T200,193',
    'R17,C0,M1,S300..600,B280..560,NM',
    'R9,C40,M0,S30..90,B20..80,NN:T194,200',
  ])('a soup under %s', (rule) => expectAsInGolly(soupFile(rule, 150), 40));
});
