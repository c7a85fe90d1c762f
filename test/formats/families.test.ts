import { readdirSync, readFileSync } from 'node:fs';
import { formatPattern, Life, parsePattern } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { contentsOfRle } from '../support/golly.ts';
import { referencePath } from '../support/needs.ts';

describeNeeding(['../shared'], 'soups as Golly 5.1 runs them', () => {
  const read = (file) => readFileSync(referencePath('families', file), 'utf8');
  const soups = readdirSync(referencePath('families')).filter((file) => !file.endsWith('.20.rle'));

  test.each(soups.flatMap((file) => ['chunks', 'hashlife'].map((each) => [file, each])))(
    '%s, %s',
    (file, algorithm) => {
      const life = Life.from(parsePattern(read(file)), { algorithm });
      life.step(20);
      expect(contentsOfRle(formatPattern(life.toPattern()))).toEqual(
        contentsOfRle(read(file.replace('.rle', '.20.rle'))),
      );
    },
  );
});
