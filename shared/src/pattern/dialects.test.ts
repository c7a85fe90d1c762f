import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../test/support/cell-lists.ts';
import { formatPattern } from './format-pattern.ts';
import { parsePattern, patternTexts } from './parse-pattern.ts';

const GLIDER = '.o./..o/ooo';
const HEADER = 'x = 3, y = 3, rule = B3/S23\n';
const RLE = `${HEADER}bo$2bo$3o!\n`;

test.each([
  ['.#.\n..#\n###', GLIDER],
  ['###\n#..\n.#.', 'ooo/o../.o.'],
  ['##\r\n##\r\n', 'oo/oo'],
  ['#\n#.#\n\n##', 'o/o.o//oo'],
  ['#C a glider\n.#\n..#\n###', GLIDER],
  ['!Name: Glider\n#.#\n…#', 'o.o/...o'],
  ['Look:\n```\n> ##.\n> .##\n```', 'oo./.oo'],
  ['.x.\n..x\nxxx', GLIDER],
  ['XX\nXX', 'oo/oo'],
  ['xxx\nx..\n.x.', 'ooo/o../.o.'],
  ['#####\n# Glider\n#####\n.x\n..x\nxxx', GLIDER],
  ['#####\n# Glider\n#####\n.O\n..O\nOOO', GLIDER],
  ['.x$2.x$3x!', GLIDER],
  ['! a glider\n.O\n2.O\n3O', GLIDER],
  ['!\n3O\nO\n.O', 'ooo/o../.o.'],
  ['5k10h@!\n.O\n2.O\n3O', GLIDER],
  [`${HEADER}\n#C again\n${RLE}`, GLIDER],
  [`${HEADER}${RLE}`.replaceAll('\n', ' '), GLIDER],
  [`${HEADER.trim()} ${RLE}`, GLIDER],
  [`#I found 3\n#C PASTE it [[ LABEL 0 0 4 "now PASTE ]] it" ]] or PASTE not\n${RLE}`, GLIDER],
  ['!Made for B3/S23, as on www.conwaylife.com; it can move 3/4 of the way\n.O\n..O\nOOO', GLIDER],
  [`#C Also flies in HighLife\n${RLE}`, GLIDER],
])('%j is read without a warning', (text, picture) => {
  const pattern = parsePattern(text);
  expect(listCells(pattern.cells)).toEqual(pictured(picture));
  expect(pattern.warnings).toEqual([]);
});

test.each([
  [`#CXRLE Gen=4\n#C [[ PASTE 2o$2o! 40 0 ]]\n${RLE}`, /PASTE/],
  [`#C [[ ZOOM 4\n#C RLE block 2o$2o!\n#C PASTET 30 PASTE block 9 9\n#C ]]\n${RLE}`, /PASTE/],
  [`${RLE}${RLE}#C [[ PASTE 3o! 9 9 ]]`, /holds 2 patterns/],
  [`See [code]3o![/code], then\n[code]${RLE}${RLE}[/code]\n[code]@RULE Other[/code]`, /holds 3 patterns/],
  ['![[ PASTE 3o! 9 9 ]]\n.O', /PASTE/],
  [`#C [[ RANDOMIZE ]]\n${RLE}`, /RANDOMIZE/],
  ['!Runs in b36s23.\n.O', /"b36s23"/],
  ['!Rule: 23/36\n.O', /"23\/36"/],
  ['!Rule: Seeds\n.O', /"B2\/S"/],
  ['!Name: HighLife replicator\n.O', /"B36\/S23"/],
  ['!Not for B3/S23 but B2-a/S12\n.O', /"B2-a\/S12"/],
  ['#Life 1.06\n#D For Day & Night\n0 0', /"B3678\/S34678"/],
  ['#C B36/S23\nx = 3, y = 1\n3o!', /"B36\/S23"/],
  ['# Glider\n######\n.#.\n..#\n###', /Line 2: .*comment/],
])('%j is read with a warning', (text, warning) => {
  expect(parsePattern(text).warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [`${RLE}#C [[ PASTE 2o! 9 9 RCW ]]`, /cannot be followed: PASTE with "RCW"/],
  [`${RLE}#C [[ PASTEMODE XOR PASTE 2o! 9 9 ]]`, /cannot be followed: PASTEMODE "XOR"/],
  [`${RLE}#C [[ PASTE gun 9 9 ]]`, /cannot be followed: PASTE "gun"/],
  [`${RLE}#C [[ RLE row 9999o! ${'PASTE row 0 0 '.repeat(200)}]]`, /pastes too many cells/],
  ['[code]x = 1, y = 1, rule = Seeds\no![/code]\n[code]@RULE Seeds\n@TABLE[/code]', /rule file "Seeds"/],
  ['#B a\n#P\n**\n#E\n#I :a 0 0 1 -1', /XLife's #I/],
  ['#I glider.l\n#I gun 40 0', /XLife's #I/],
  ['#R\n0 0\n#I glider 5 5', /XLife's #I/],
  [`#B a\n${RLE}#E\n#I :a 9 9`, /XLife's #I/],
  ['.#.\n..O\n###', /Line 2: Unexpected "O".*"#" alive/],
  ['# #\n###', /Line 1: Unexpected " "/],
  ['#####\n# Glider\n#####\n.#.', /Line 2: Unexpected " "/],
  [' #\n  #\n###', /indented unevenly/],
  ['!\n.O\n..0', /Line 3: Unexpected "0"/],
  ['!\n.O\n2.3', /Line 3: Unexpected "3"/],
  ['.O\n2.O', /Line 2: Unexpected "2"/],
  ['!\n99999999999.O', /too long/],
  ['!\n4000000000O', /chunks/],
  ['x = 1, y = 1, rule = B3/S23:T12+0,12+3\no!', /shifted/],
  ['x = 1, y = 1, rule = B3/S23:K8*,5\no!', /Klein/],
])('%j is refused', (text, cause) => {
  expect(() => parsePattern(text)).toThrow(cause);
});

test.each([
  [`${RLE}#C one\n\n#D two\nthree`, { comments: ['one', 'two', 'three'] }],
  [
    `#C one\n${RLE.trim()} two\n#N Glider\n#O Guy`,
    { name: 'Glider', author: 'Guy', comments: ['one', 'two'] },
  ],
  [`${RLE}one\n#N Blinker\n#C its own\nx = 3, y = 1\n3o!`, { name: null, comments: ['one'] }],
  [`[code]${RLE}one[/code] not this`, { comments: ['one'] }],
])('the notes below the cells of %j are kept, and saved', (text, notes) => {
  expect(parsePattern(text)).toMatchObject(notes);
  expect(parsePattern(formatPattern(parsePattern(text)))).toMatchObject(notes);
});

test.each([
  [
    `#CXRLE Pos=5,5\n#C [[ PASTE 2o! 9 -2 ]]\nx = 1, y = 1\no!`,
    [
      [5, 5],
      [14, 3],
      [15, 3],
    ],
    [],
  ],
  [
    'o!\n[[ ZOOM 4 RLE two o$\no!\nPASTE two 3 0 PASTE two ]]',
    [
      [0, 0],
      [0, 1],
      [3, 0],
      [3, 1],
    ],
    ['[[ ZOOM 4 RLE two o$', 'o!', '  ]]'],
  ],
  [
    '#C [[ PASTET 9 PASTET 0 PASTE o 2 0 ]]\no!',
    [
      [0, 0],
      [2, 0],
    ],
    ['[[ PASTET 9 PASTET 0  ]]'],
  ],
])('the script of %j pastes cells, and not again once the file is saved', (text, cells, comments) => {
  const pattern = parsePattern(text);
  expect([listCells(pattern.cells).sort(), pattern.warnings, pattern.comments]).toEqual([
    cells.sort(),
    [],
    comments,
  ]);
  expect(parsePattern(formatPattern(pattern)).cells.population()).toBe(cells.length);
});

test('each pattern of a post has a text of its own, with its own notes', () => {
  const post = `Two:\n[code]#N One\n${RLE}#C [[ ZOOM 4 ]]\n\n#N Two\nx = 3, y = 1\n3o![/code] and [code]xs4_33[/code]`;
  const patterns = patternTexts(Buffer.from(post), 1000).map(({ text }) => parsePattern(text));
  expect(
    patterns.map(({ name, comments, cells, warnings }) => [name, comments, cells.population(), warnings]),
  ).toEqual([
    ['One', ['[[ ZOOM 4 ]]'], 5, []],
    ['Two', [], 3, []],
    ['xs4_33', [], 4, []],
  ]);
});

test.each([
  ['https://catagolue.hatsya.com/object/xq4_153/b3s23', 'B3/S23'],
  ['catagolue.appspot.com/object/xq4_153/b36s23/', 'B36/S23'],
  ['https://catagolue.hatsya.com/object/xq4_153', null],
])('%s is a glider', (address, rule) => {
  const pattern = parsePattern(address);
  expect([listCells(pattern.cells), pattern.rule]).toEqual([pictured('ooo/..o/.o.'), rule]);
});

test('endless text below the cells is cut, and the pattern is still read', () => {
  const pattern = parsePattern(RLE + 'a\n'.repeat(200_000));
  expect(pattern.comments).toHaveLength(10_000);
  expect(pattern.warnings).toEqual([expect.stringMatching(/first 10,000 lines/)]);
});
