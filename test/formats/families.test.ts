import { readdirSync, readFileSync } from 'node:fs';
import { formatPattern, Life, parsePattern } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { referencePath } from '../support/needs.ts';

/** The header, and a letter for each cell. It shares no code with the product's reader. */
function contentsOf(rle) {
  const [header, ...body] = rle.replace(/^#.*\n/gm, '').split('\n');
  const cells = body.join('').replaceAll('o', 'A').replaceAll('b', '.');
  return [header.trim(), cells.replace(/(\d+)(p?\D)/g, (_, count, tag) => tag.repeat(count))];
}

describeNeeding(['../shared'], 'soups as Golly 5.1 runs them', () => {
  const read = (file) => readFileSync(referencePath('families', file), 'utf8');
  const soups = readdirSync(referencePath('families')).filter(
    (file) => !file.endsWith('.20.rle') && file.startsWith('super'),
  );

  test.each(soups.flatMap((file) => ['chunks', 'hashlife'].map((each) => [file, each])))(
    '%s, %s',
    (file, algorithm) => {
      const life = Life.from(parsePattern(read(file)), { algorithm });
      life.step(20);
      expect(contentsOf(formatPattern(life.toPattern()))).toEqual(
        contentsOf(read(file.replace('.rle', '.20.rle'))),
      );
    },
  );
});
