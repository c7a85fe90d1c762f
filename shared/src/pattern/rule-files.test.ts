import { crc32, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Life } from '../engine/life.ts';
import { Refusal } from '../refusal.ts';
import { formatPattern } from './format-pattern.ts';
import { parsePattern, patternTexts } from './parse-pattern.ts';

/** State 2 moves east. */
const rule = (name = 'East') =>
  `@RULE ${name}\nTry it:\nx = 1, y = 1\n\`\`\`\n\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0202\n2000\n`;
const rle = (name = 'East') => `#CXRLE Pos=5,0\nx = 1, y = 1, rule = ${name}\nB!\n`;

function zip(files, { stored = false } = {}) {
  const [parts, list] = [[], []];
  const record = (length, fields) => {
    const bytes = Buffer.alloc(length);
    for (const [at, value] of Object.entries(fields)) bytes.writeUInt32LE(value, Number(at));
    return bytes;
  };
  for (const [name, content] of Object.entries(files)) {
    const data = stored ? Buffer.from(content) : deflateRawSync(content);
    const sizes = { 16: crc32(content), 20: data.length, 24: content.length };
    const place = Buffer.concat(parts).length;
    list.push(
      record(46, { 0: 0x02014b50, 10: stored ? 0 : 8, ...sizes, 28: name.length, 42: place }),
      Buffer.from(name),
    );
    parts.push(record(30, { 0: 0x04034b50, 26: name.length }), Buffer.from(name), data);
  }
  const end = record(22, { 0: 0x06054b50, 10: list.length / 2, 16: Buffer.concat(parts).length });
  return Buffer.concat([...parts, ...list, end]);
}

function expectMoves(pattern, name = 'East') {
  const life = Life.from(pattern);
  life.step(3);
  expect([pattern.rule, life.summary().rule, life.stateAt(8, 0), life.population]).toEqual([
    name,
    name,
    2,
    1,
  ]);
}

const ZIPPED = { '__MACOSX/._a.rle': '\0', 'in/East.rule': rule(), 'a.rle': rle() };

test.each([
  ['below the cells', rle() + rule()],
  ['with CR LF', (rle() + rule()).replaceAll('\n', '\r\n')],
  ['with CR, in UTF-16', Buffer.from(`\ufeff${rle()}${rule()}`.replaceAll('\n', '\r'), 'utf16le')],
  ['quoted in a mail', (rle() + rule()).replace(/^/gm, '> ')],
  ['on the line of the "!"', `${rle().trim()} ${rule()}`],
  ['above the cells', rule() + rle()],
  ['among other rules', rle() + rule('West') + rule() + rule('North')],
  ['in a later block', `[code]${rle()}[/code] needs\n[code]${rule()}[/code]\nHave fun!`],
  ['in an earlier block', `Rule:\n[code]${rule().trim()}[/code] and [code]${rle()}[/code]`],
  ['in a fence', `\`\`\`\n${rule()}\`\`\`\nThen:\n\`\`\`\n${rle()}\`\`\``],
  ['with the hard spaces of a web page', rle() + rule().replace(' ', '\u00a0')],
  ['in a ZIP archive', zip(ZIPPED)],
  ['in a ZIP archive made by tar', zip({ './._a.rle': '\0', './East.rule': rule(), './a.rle': rle() })],
  ['in a ZIP archive of text files', zip({ 'East.rule.txt': rule(), 'a.rle.txt': rle() })],
  [
    'in a ZIP archive that does not compress',
    zip({ ...ZIPPED, 'a.rle': rle() + ' '.repeat(70_000) }, { stored: true }),
  ],
])('a rule file %s is used, and written with its pattern', (_, source) => {
  const pattern = parsePattern(source);
  expect([pattern.warnings, pattern.comments, pattern.ruleFile]).toEqual([[], [], rule()]);
  expectMoves(pattern);
  for (const format of ['rle', 'macrocell']) {
    const again = parsePattern(formatPattern(Life.from(pattern).toPattern(), format));
    expect([again.comments, again.ruleFile]).toEqual([[], rule()]);
    expectMoves(again);
  }
});

test('a missing file is asked for by name, and a file wins over a well-known name but not over a spelling', () => {
  expect(() => parsePattern(rle())).toThrow('Line 2: Unknown rule "East": it needs the rule file East.rule.');
  for (const name of ['East', 'Worms', 'WireWorld'])
    expectMoves(parsePattern(rle(name), { ruleFile: rule }), name);
  expectMoves(parsePattern(rle('Worms') + rule('Worms'), { ruleFile: expect.unreachable }), 'Worms');
  for (const name of ['LifeHistory', '/2/3'])
    expect(parsePattern(rle(name), { ruleFile: expect.unreachable }).rule).toBe(name);
  expect(() => parsePattern(rle('../East'), { ruleFile: expect.unreachable })).toThrow(/Unknown rule/);
  expect(() => parsePattern(rule())).toThrow('This is a rule file, not a pattern.');
  expect(parsePattern(`${rle('LifeHistory')}@RULE LifeHistory\n@COLORS\n1 0 0 0`).ruleFile).toBeUndefined();
});

test('a rule takes the colours that it lacks from its shared file', () => {
  const files = { 'East-1': rule('East-1'), 'East-shared': `${rule('East-shared')}@COLORS\n2 1 2 3\n` };
  expect(parsePattern(rle('East-1'), { ruleFile: (name) => files[name] }).ruleFile).toBe(
    `${rule('East-1')}\n@COLORS\n2 1 2 3\n`,
  );
});

test('of a ZIP archive the first pattern is read, each is offered, and no script is run', () => {
  const archive = zip({ ...ZIPPED, 'b.rle': rle(), 'init.lua': 'g.exit()' });
  expect(parsePattern(archive).warnings).toEqual([
    'The script "init.lua" in the ZIP archive was not run.',
    'The ZIP archive holds 2 patterns, and only "a.rle" was read.',
  ]);
  const texts = patternTexts(archive, 10_000);
  expect(texts.map(({ path }) => path)).toEqual(['a.rle', 'b.rle']);
  expectMoves(parsePattern(texts[1].text));
  expect(() => parsePattern(zip({ 'init.lua': '' }))).toThrow(/no pattern, and scripts are not run/);
  const bomb = zip({ 'a.rle': Buffer.alloc(2 ** 22, ' ') });
  expect(() => parsePattern(bomb, { maxInflatedBytes: 2 ** 20 })).toThrow(/"a.rle".* the limit is 1 MiB/);
});

test('a damaged ZIP archive is refused, or gives the same', () => {
  fc.assert(
    fc.property(fc.boolean(), fc.nat(700), fc.nat(255), fc.boolean(), (stored, place, byte, isCut) => {
      const archive = zip(ZIPPED, { stored });
      const at = place % archive.length;
      archive[at] = byte;
      try {
        const { cells, ruleFile } = parsePattern(isCut ? archive.subarray(0, at) : archive);
        expect([cells.has(5, 0), cells.population(), ruleFile]).toEqual([true, 1, rule()]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});
