import { readdirSync, readFileSync } from 'node:fs';
import { formatPattern, Life, type Pattern, parsePattern } from '@colife/shared/index.ts';
import { describe, expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { referencePath } from '../support/needs.ts';

const FORMS = {
  'as it is': (text) => Buffer.from(text),
  'with CRLF': (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'with CR, in Latin-1': (text) => Buffer.from(text.replaceAll('\n', '\r'), 'latin1'),
  'in UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'in UTF-16': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'in UTF-16 BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

/** The rows of an RLE text, a letter for each cell. */
function statesIn(rle) {
  const body = rle.slice(rle.indexOf('\n', rle.indexOf('rule ='))).replace(/\s/g, '');
  return body.replace(/(\d+)(\D)/g, (_, count, tag) => tag.repeat(count));
}

describeNeeding(['../shared'], 'files that are easy to misread', () => {
  const read = (file) => readFileSync(referencePath('misread', file), 'utf8');
  const cases = Object.entries(JSON.parse(read('expected.json')));

  test('every file has an expectation', () => {
    const files = readdirSync(referencePath('misread')).filter((file) => file !== 'expected.json');
    expect(cases.map(([file]) => file).sort()).toEqual(files.sort());
  });

  describe.each(Object.entries(FORMS))('%s', (_, encode) => {
    test.for(cases)('%s', ([file, expected]) => {
      const { rule, population, refuse, orRefuse, warn, statesKept } = expected;
      const parse = () => parsePattern(encode(read(file)));
      if (refuse) return expect(parse).toThrow(new RegExp(refuse, 'i'));
      let pattern: Pattern;
      try {
        pattern = parse();
      } catch (error) {
        if (!orRefuse) throw error;
        return expect(error.message).toMatch(new RegExp(orRefuse, 'i'));
      }
      expect(pattern.warnings).toEqual(warn ? [expect.stringMatching(new RegExp(warn, 'i'))] : []);
      const life = Life.from(pattern);
      if (statesKept) return expect(statesIn(formatPattern(life.toPattern()))).toBe(statesIn(read(file)));
      expect(life.summary()).toMatchObject({ rule, population });
      const generations = 'populationAfter30' in expected ? 30 : 100;
      life.step(generations);
      expect(life.population).toBe(expected[`populationAfter${generations}`]);
    });
  });

  test("lifelib's numbering is read, not refused", () => {
    expect(parsePattern(read('lifelib-states-high.mc')).cells.population()).toBe(10);
  });
});
