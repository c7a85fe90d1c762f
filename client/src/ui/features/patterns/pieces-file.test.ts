import { expect, test } from 'vitest';
import { piecesInFile, piecesToText } from './pieces-file.ts';

const SET = [
  { name: 'Wall', rle: 'x = 3, y = 1, rule = LifeHistory\nFDA!\n' },
  ...Array.from({ length: 120 }, (_, at) => ({
    name: `Row ${at}`,
    rle: `x = ${at + 2}, y = 1, rule = B3/S23\n${at + 2}o!\n`,
  })),
];

test.each([
  ['as it was saved', (text) => text],
  ["with Windows' line ends and a byte order mark", (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['in UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a set of more pieces than a post may hold comes back whole %s', async (_name, change) => {
  expect(await piecesInFile(new File([change(piecesToText(SET))], 'set.rle'))).toEqual(SET);
});

test('any pattern is a piece, and a file that cannot be read whole is refused', async () => {
  expect(await piecesInFile(new File(['OO\nOO\n'], 'block.cells'))).toEqual([
    { name: 'block.cells', rle: 'x = 2, y = 2, rule = B3/S23\n2o$2o!\n' },
  ]);
  const crammed = piecesToText(SET).replaceAll('\n\n', '\n');
  await expect(piecesInFile(new File([crammed], 'set.rle'))).rejects.toThrow(/empty line/);
});
