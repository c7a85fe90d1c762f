import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { parsePattern } from './parse-pattern.ts';

const GLIDER = '.o./..o/ooo';
const HEADER = 'x = 3, y = 3, rule = B3/S23\n';
const RLE = `${HEADER}bo$2bo$3o!\n`;
const LEAF = '.*$..*$***$';

describe('a glider, as people save and paste it', () => {
  test.each([
    ['old Mac line ends', RLE.replaceAll('\n', '\r')],
    ['line ends converted twice', '.O.\r\r\n..O\r\r\nOOO\r\r\n'],
    ['e-mail quoting', `On Monday you wrote:\n> > ${HEADER}> > bo$2bo\n> > $3o!`],
    ['lines joined by a chat', RLE.replaceAll('\n', ' ')],
    ['a trailing comma', 'x = 3, y = 3, rule = B3/S23,\nbo$2bo$3o!'],
    ['a count parted from its tag', `${HEADER}bo$2\nbo$3\no!`],
    ['a comment in the body', `${HEADER}bo$\n#C halfway\n2bo$3o!`],
    ['dots and capital A', `${HEADER}.A$2.A$3A!`],
    ['an unbounded grid suffix', 'x = 3, y = 3, rule = B3/S23:T0,0\nbo$2bo$3o!'],
    ['a fence on one line', 'look: ```bo$2bo$3o!``` nice'],
    ['a header on the line of the fence', `\`\`\`${RLE}\`\`\``],
    ['a command fenced before it', '```sh\nnpm install\n```\nthen\n~~~\n.O\n..O\nOOO\n~~~'],
    ['code tags in capitals', '[CODE]\n.O\n..O\nOOO\n[/CODE] and so on'],
    ['code tags in a comment', `#C [code]3o![/code]\n${RLE}`],
    ['a fence after the end', `${RLE}\`\`\`\n3o!\n\`\`\``],
    ['stars', '\n\n.*.\n..*\n***\n\n'],
    ['a first row that lost its indentation', '.O.\n    ..O\n    OOO'],
    ['bare coordinates, one of them twice', '2 2\n1\t0\n2 1\n0 2\n1 2\n+1 0\n'],
    ['blocks with no signature', '#P\n.*\n..*\n#P 0 2\n***'],
    ['UTF-16 BE', Buffer.from(`\ufeff${RLE}`, 'utf16le').swap16()],
    ['an ArrayBuffer', new TextEncoder().encode(RLE).buffer],
    ['prose that starts like a header', `x = the number of gliders, so:\n${RLE}`],
    ['such prose above code tags', 'x = 5 here\n[code]bo$2bo$3o![/code]'],
    ['words before the header', `Code: Select all${RLE}`],
    ['an HTML fragment', `<pre>${RLE}</pre>`],
    ['comments joined by a chat', `#N Glider\n${RLE}`.replaceAll('\n', ' ')],
    ['backticks in a sentence', 'Each `o` lives: try `bo$2bo$3o!` first.'],
    ['cells on the line of the fence', '```bo\n$2bo$3o!```'],
    ['a header in a comment', '#C x = 9, y = 9, rule = B3/S23:T9,9\nbo$2bo$3o!'],
    ['an empty rule', 'x = 3, y = 3, rule =\nbo\n$2bo$3o!'],
    ['keys of other programs', 'x = 3, y = 3, skip = 10, fps = 20\nbo$2bo$3o!'],
    ['a LifeViewer script', `#C [[ ZOOM 4 ]]\n${RLE}[[ AUTOSTART ]]`],
    ['no final "!"', `${HEADER}bo$2bo$3o`],
    ['Unicode line separators', '.O\u2028..O\u2029OOO'],
    ['direction marks and joiners', `\u200e${HEADER}\u200ebo$2\u200cbo$3o!`],
    ["XLife's list of cells", '#R\n1 0\n2 1\n0 2\n1 2\n2 2'],
    ['colours from a terminal', '\x1b[32m!Name: Glider\x1b[0m\n.\x1b[1;37mO\x1b[m\n..O\nOOO'],
    ['a DOS end-of-file mark', '.O\r\n..O\r\nOOO\r\n\x1a'],
  ])('%s', (_, source) => {
    const pattern = parsePattern(source);
    expect(listCells(pattern.cells)).toEqual(pictured(GLIDER));
    expect(pattern).toMatchObject({ size: null, warnings: [] });
  });
});

test('a count that a line break cuts is joined', () => {
  expect(parsePattern('x = 12, y = 1\n1\n2o!').cells.population()).toBe(12);
});

test.each(['xq4_\u200b153', '```xq4_153\n```', 'It is `xq4_153`.'])('%j is an apgcode', (text) => {
  expect(listCells(parsePattern(text).cells)).toEqual(pictured('ooo/..o/.o.'));
});

test('an ellipsis is three dead cells, in the first row too', () => {
  expect(listCells(parsePattern('O\u2026O\n\u2026O').cells)).toEqual(pictured('o...o/...o.'));
});

test('Life 1.06 reads every spelling of a number alike', () => {
  const plain = parsePattern('#Life 1.06\n-12 345\n0 -2147483648\n2147483647 7');
  const padded = parsePattern('#Life 1.06\n-012\t+345\n-0,  -2147483648\n0000000002147483647 7');
  expect(listCells(plain.cells)).toEqual(listCells(padded.cells));
  expect(plain.cells.population()).toBe(3);
  expect(listCells(parsePattern('-12 345').cells)).toEqual([[-12, 345]]);
});

test('a position and a generation survive when a chat joins their line to the header', () => {
  const pattern = parsePattern(`#CXRLE Pos=4,5 Gen=6 ${RLE}`);
  expect(listCells(pattern.cells)).toEqual(pictured(GLIDER, 4, 5));
  expect(pattern.generation).toBe(6);
});

test('comments keep their indentation', () => {
  expect(parsePattern(`#C table\n#C    1  2 \n${RLE}`).comments).toEqual(['table', '   1  2']);
});

test('an apgcode may have every kind of gap', () => {
  const row = [0, 2, 5, 9, 14, 54].map((x) => [x, 0]);
  expect(listCells(parsePattern('xp2_101w1x1y01yz1zzg').cells)).toEqual([...row, [0, 14]]);
});

test.each([
  ['RLE', `#N Glider\n#O Richard Guy\n#C one\n#D two\n#c three\n${RLE}#N Other`],
  ['plaintext', '!Name: Glider\n!Author: Richard Guy\n!one\n! two\n!three\n.O\n..O\nOOO'],
  ['macrocell', `[M2]\n#N Glider\n#O Richard Guy\n#C one\n#D two\n# three\n${LEAF}`],
])('%s keeps its notes', (_, text) => {
  expect(parsePattern(text)).toMatchObject({
    name: 'Glider',
    author: 'Richard Guy',
    comments: ['one', 'two', 'three'],
  });
});

test('old comments are Latin-1, and cannot steer a terminal', () => {
  expect(parsePattern(Buffer.from(`#N Jörg\x1b[2J\n${RLE}`, 'latin1')).name).toBe('Jörg [2J');
});

test.each(['Jörg', 'José Muñoz', 'Søren Åberg', '© 2001', 'Found by Jörg, and it is the smallest of them'])(
  'the name %j reads alike in every encoding',
  (name) => {
    for (const text of [`#N ${name}\n${RLE}`, `!Name: ${name}\n.O\n..O\nOOO`, `[M2]\n#N ${name}\n${LEAF}`]) {
      const files = [Buffer.from(text, 'latin1'), Buffer.from(text), Buffer.from(`\ufeff${text}`, 'utf16le')];
      files.push(Buffer.from(`\xef\xbb\xbf${text}`, 'latin1'));
      expect(files.map((file) => parsePattern(file).name)).toEqual([name, name, name, name]);
    }
  },
);

test.each([
  ['#r 23/36\nx = 1, y = 1\no!', 'B36/S23'],
  ['#r nonsense\nx = 1, y = 1, rule = B2/S\no!', 'B2/S'],
  ['#R 23/36\nx = 1, y = 1\no!', null],
  ['x = 1, y = 1, rule = Day & Night\no!', 'B3678/S34678'],
  ['x = 1, y = 1, rule = B36/S23History\nA!', 'B36/S23History'],
  ['#Life 1.05\n#N\n*', 'B3/S23'],
  ['#Life 1.06\n0 0', null],
  ['#r23/36\nx = 1, y = 1\no!', 'B36/S23'],
  ['x = 1, y = 1\n#r 23/36\no!', 'B36/S23'],
  ['#random\nx = 1, y = 1\no!', null],
  ['> x = 1, y = 1, rule =\n> B36/S23\n> o!', 'B36/S23'],
  ['x = 1, y = 1,\nrule = B36/S23\no!', 'B36/S23'],
  ['x = 1, y = 1, h = -1, v = -1, rule = B36/S23\no!', 'B36/S23'],
  ['x = 1, y = 1, rule = B36/S23:T4, 4, color = 1\no!', 'B36/S23'],
  ['x = 1, y = 1, rules = 23/36 # HighLife\no!', 'B36/S23'],
  ['[M2]\n#Rb36/s23\n*$', 'B36/S23'],
  ['[M2]\n#RANDOM\n#GOLLY\n*$', null],
  ['#Life 1.06\n#R -3 4\n0 0', null],
])('the rule of %j is %s', (text, rule) => {
  expect(parsePattern(text).rule).toBe(rule);
});

test.each([
  ['x = 3, y = 3, rule = B3/S23:T7,5', [7, 5], [2, 1]],
  ['x = 0, y = 0, rule = B3/S23:t8', [8, 8], [0, 0]],
  ['x = 9, y = 3, rule = B3/S23:T8,6', [8, 6], [0, 0]],
  ['x = 4, y = 3, rule = B3/S23:T0,6', [2 ** 32, 6], [-2, 2]],
  ['#CXRLE Pos=1,-3\nx = 3, y = 3, rule = B3/S23:T8,6', [8, 6], [5, 0]],
])('%j places the cells as Golly does', (header, size, corner) => {
  const pattern = parsePattern(`${header}\nbo$2bo$3o!`);
  expect(pattern).toMatchObject({ size, positioned: true });
  expect(listCells(pattern.cells)).toEqual(pictured(GLIDER, ...corner));
});

test('a small pattern at the centre of a huge macrocell root keeps its place', () => {
  const chain = Array.from({ length: 76 }, (_, node) => `${node + 4} ${node + 1} 0 0 0`);
  const pattern = parsePattern(['[M2]', LEAF, ...chain, '80 0 0 0 77'].join('\n'));
  expect(listCells(pattern.cells)).toEqual(pictured(GLIDER, 0, 1));
});

test.each([
  ['x = 3, y = 9\nbo$2bo$3o', /cut off.*after 3 rows/],
  ['x = 30, y = 3\nbo$2bo$3o', /cut off.*up to 3 cells/],
  ['x = 0, y = 0\nbo$2bo$3o', /cut off/],
  [`${HEADER}bo$2bo$3!`, /count .* no tag/],
  ['.O.\n  O\nOOO', /Line 2: .*indented unevenly/],
  ['#Life 1.06', /no live cells/],
  ['[M2]', /no live cells/],
  [`#CXRLE Pos=5000000000,0\n${RLE}`, /wrapped/],
  [`${'#C padding padding padding\n'.repeat(11_000)}${RLE}`, /characters of comments/],
])('doubt %# is a warning', (text, warning) => {
  expect(parsePattern(text).warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [' \r\n\t', /empty/],
  ['PK\x03\x04\0', /ZIP/],
  ['bo$\0', /binary/],
  ['\n <HTML>\nx = 3, y = 3\n3o!', /HTML/],
  ['{\\rtf1 x = 3}', /rich text/],
  ['#C only a comment', /No pattern format/],
  ['!Name: only a name', /No pattern format/],
  ['Meet me at x = 0, y = 0', /No pattern format/],
  ['BZh91AY&SY\0', /bzip2/],
  [`[M2]\n#FRAMES 1 0 0 2^0\n${LEAF}\n4 0 0 0 1\n#FRAME 0 2`, /Line 5: .*timeline/],
  ['#Life 1.06\n1 -', /Line 2: Expected two whole numbers/],
  ['2024', /No pattern format/],
  [HEADER, /cut off/],
  [`${HEADER}bo$2bo$3`, /Line 2: .*cut off/],
  [`text\n[code]\n${HEADER}bo$\n2bq$3o![/code]`, /Line 5: Unexpected "q"/],
  [`${HEADER}bo$2bC!`, /Line 2: "C" is a multi-state cell/],
  [`${HEADER}.B$2.B!`, /"B" is a multi-state cell/],
  [`${HEADER}bO$2bo!`, /"O" is a multi-state cell/],
  [`${HEADER}b0o!`, /count of 0/],
  ['x = 1, y = 1, rule = LifeHistory\nG!', /only 7 states/],
  ['x = three\n3o!', /Line 1: The header/],
  ['x = 3, y = 1, B36/S23\n3o!', /where "rule =" belongs/],
  ['#C a\n#r 23/03/4\nx = 1, y = 1\no!', /Line 2: .*B0/],
  ['x = 1, y = 1, rule = B3/S23:T9+1,9\no!', /shifted/],
  ['x = 1, y = 1, rule = B3/S23:T5000000000,9\no!', /too large/],
  ['x = 5, y = 1, rule = B3/S23:T4,4\n5o!', /5 x 1 cells do not fit/],
  ['#CXRLE Pos=0,0\nx = 3, y = 1, rule = B3/S23:T4,4\n3o!', /outside the torus/],
  [`#CXRLE Gen=9007199254740993\n${RLE}`, /Line 1: The generation .* too large/],
  [`#CXRLE Pos=a,b\n${RLE}`, /Line 1: Expected two whole numbers/],
  ['4294967295bo2o!', /too long/],
  ['4000000000o!', /chunks/],
  ['.O.\n..X\nOOO', /Line 2: Unexpected "X"/],
  [' O\n  O\nOOO', /Line 2: .*indented unevenly/],
  ['#Life 1.06\n0 0\n1.5 2', /Line 3: Expected two whole numbers/],
  ['#Life 1.06\n0 0\n4294967296 0', /do not fit/],
  ['#Life 1.05\n#P 1\n*', /Line 2/],
  ['[M2]\n1 0 1 2 0', /multi-state/],
  ['[M2]\n.........*$', /Line 2: .* no leaf/],
  [`[M2]\n${LEAF}\n5 1 0 0 0`, /Line 3: .*has level 3/],
  [`[M2]\n${LEAF}\n4 1 0 0 0\n**$`, /cut off/],
  ['xs5_33', /do not match/],
  ['xp2_7y', /cut off/],
  ['yl144_1_16_afb5f3db909e60548f086e22ee3353ac', /holds no cells/],
  ['xs4_33\nxp2_7', /Line 2: .*alone/],
])('%j is refused', (text, cause) => {
  expect(() => parsePattern(text)).toThrow(cause);
});

describe('gzip', () => {
  const packed = gzipSync(`#C ${'long '.repeat(50)}\n${RLE}`);

  test('may have several members and layers', () => {
    const members = Buffer.concat([gzipSync(HEADER), gzipSync('bo$2bo$3o!')]);
    for (const file of [members, gzipSync(members)])
      expect(listCells(parsePattern(file).cells)).toEqual(pictured(GLIDER));
  });

  test('may be followed by a line end, but not by a damaged member', () => {
    const followed = (bytes) => parsePattern(Buffer.concat([packed, Buffer.from(bytes)]));
    expect(listCells(followed('\r\n').cells)).toEqual(pictured(GLIDER));
    expect(() => followed(packed.subarray(1))).toThrow(/cut off or damaged/);
  });

  test('with any byte changed is refused, or gives the very same cells', () => {
    for (let at = 2; at < packed.length; at++) {
      for (const mask of [1, 2, 4, 8, 16, 32, 64, 128, 255]) {
        try {
          expect(listCells(parsePattern(new Uint8Array(packed).with(at, packed[at] ^ mask)).cells)).toEqual(
            pictured(GLIDER),
          );
        } catch (error) {
          expect(error.message).toBe('The gzip data is cut off or damaged.');
        }
      }
    }
  });

  test('cut off anywhere is refused', () => {
    for (let length = 2; length < packed.length; length++) {
      expect(() => parsePattern(packed.subarray(0, length)), `${length} bytes`).toThrow(/cut off or damaged/);
    }
  });

  test('a changed byte is refused, even where the stream still inflates', () => {
    const stored = gzipSync(RLE, { level: 0 });
    stored[stored.indexOf('2bo')] = '3'.charCodeAt(0);
    expect(() => parsePattern(stored)).toThrow(/cut off or damaged/);
  });

  test('a header without end is refused', () => {
    const endless = Buffer.concat([Buffer.from([0x1f, 0x8b, 8, 8]), Buffer.alloc(2 ** 24, 'a')]);
    expect(() => parsePattern(endless)).toThrow(/cut off or damaged/);
  });

  test('the cap stops the inflating before the damaged end is reached', () => {
    const bomb = gzipSync(Buffer.alloc(2 ** 25, ' ')).subarray(0, -100);
    expect(() => parsePattern(bomb, { maxInflatedBytes: 2 ** 20 })).toThrow(/limit is 1 MiB/);
  });
});

test('limits admit what just fits', () => {
  expect(parsePattern('64o!', { maxChunks: 2, maxBytes: 4 }).cells.population()).toBe(64);
  expect(() => parsePattern('b64o!', { maxChunks: 2 })).toThrow(/limit is 2 chunks/);
  expect(() => parsePattern('b64o!', { maxBytes: 4 })).toThrow(/limit is 4 bytes/);
});

test('long runs are counted against the limit as they come, and painted at the end', () => {
  expect(parsePattern(`${'2048o$'.repeat(64)}!`, { maxChunks: 128 }).cells.population()).toBe(2048 * 64);
  // Had the cells been painted as they came, the stray letter would be reached only after billions of them.
  expect(() => parsePattern(`x = 0, y = 0\n${'60000000o$'.repeat(32)}q`)).toThrow(/Unexpected "q"/);
  expect(() => parsePattern(`x = 0, y = 0\n${'60000000o$'.repeat(33)}q`)).toThrow(/chunks/);
});

test('a flood of comments is refused, above the header and below it', () => {
  expect(() => parsePattern(`${'#\n'.repeat(1_000_000)}${RLE}`)).toThrow(/No pattern format/);
  expect(() => parsePattern(`${HEADER}${'#\n'.repeat(100_001)}3o!`)).toThrow(/too many comment lines/);
});
