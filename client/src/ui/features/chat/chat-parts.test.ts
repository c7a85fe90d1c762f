import { expect, test } from 'vitest';
import { chatParts } from './chat-parts.ts';

test.each([
  ['see (12, -5) and (−3,4).', ['12,-5', '-3,4']],
  ['x=0 y=7, or at 10,20', ['0,7', '10,20']],
  ['it dies at 1,000, boo! 1, 2, 3 <b>go</b> 50!', []],
  ['try bo$2bo$3o! at 3, 4', ['5 cells', '3,4']],
  ['[code] x = 3, y = 3, rule = B3/S23 bo$2b o$3o! [/code]', ['5 cells']],
  ['x = 2, y = 1, rule = 23/3/3 AB!', ['2 cells']],
  ['999999999o! x = 1, y = 1, rule = Nope o!', []],
])('%s', (line, found) => {
  const parts = chatParts(line);
  expect(parts.map(({ text }) => text).join('')).toBe(line);
  expect(
    parts.flatMap(({ cell, piece }) =>
      cell ? `${cell.x},${cell.y}` : piece ? `${piece.cells.population()} cells` : [],
    ),
  ).toEqual(found);
});
