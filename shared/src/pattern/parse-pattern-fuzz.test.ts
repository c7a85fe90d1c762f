import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Refusal } from '../refusal.ts';
import { formatPattern } from './format-pattern.ts';
import { parsePattern } from './parse-pattern.ts';

const LIMITS = { maxChunks: 200, maxInflatedBytes: 100_000 };

const SAMPLES = {
  RLE: '#CXRLE Pos=-3,2 Gen=7\n#N Two\nx = 12, y = 5, rule = B3/S23:T40,30\nbo$2bo7b2o$3o7b2o2$12o!\n',
  'Super RLE': 'x = 5, y = 2, rule = LifeSuper\n2.pA2B$3A.F!',
  'a forum post': 'See\n[code]#r 23/36\n> b2o$2o$bo![/code]\n```\n3o!\n```',
  plaintext: '!Name: Glider\n!\n.O.\n..O\n\nOOO\n',
  dblife: '! Two\n2k3h@!\n.O\n2.O11.3O\n3O\n',
  'a typed grid': '#C Glider\n.#.\n..#\n###\n',
  'Life 1.05': '#Life 1.05\n#D Two\n#R 23/3\n#P -1 -1\n.*\n..*\n***\n#P 40 9\n**\n**\n',
  'Life 1.06': '#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n100 1\n',
  macrocell: '[M2]\n#R B3/S23\n#G 5\n.*$..*$***$\n4 1 0 0 1\n5 2 2 0 2\n6 3 0 3 3\n7 4 4 0 4\n',
  apgcode: 'xp15_4r4z4r4y3w1\n',
};

const PIECES = [
  ...'0123456789boxyzpABO$!.*#-,=: \n\r\t>_\u00a0\u200b\u001b\ud800é',
  ...['4294967296', '4294967295', '2147483648', '99999999999999999999', '9'.repeat(400), '60000'],
  ...['x = ', 'rule = ', ':T', '#P ', '#R ', '#G ', '[code]', '```', '\n8 5 5 5 5', 'History'],
];

const splices = fc.array(fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...PIECES)), {
  minLength: 1,
  maxLength: 5,
});

/** Whether the source was read. Anything but a sound pattern or a one-line refusal fails the test. */
function readsCleanly(source) {
  try {
    const pattern = parsePattern(source, LIMITS);
    expect(pattern.cells.count).toBeLessThanOrEqual(LIMITS.maxChunks);
    return pattern;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    expect(error.message).toMatch(/^\P{Cc}{10,300}$/u);
    expect(error.message).not.toMatch(/NaN|undefined|Infinity/);
    return null;
  }
}

test.each(Object.entries(SAMPLES))(
  'damaged %s gives a pattern that can be saved, or a refusal',
  (_, sample) => {
    const outcomes = new Set();
    const property = fc.property(splices, (changes) => {
      const text = changes.reduce((source, [place, cut, piece]) => {
        const at = place % (source.length + 1);
        return source.slice(0, at) + piece + source.slice(at + cut);
      }, sample);
      const pattern = readsCleanly(text);
      outcomes.add(pattern !== null);
      if (!pattern) return;
      const saved = formatPattern(pattern);
      expect(parsePattern(saved).cells.population()).toBe(pattern.cells.population());
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
    expect(outcomes.size).toBe(2);
  },
);

test('any bytes give a pattern or a refusal', () => {
  const start = fc.constantFrom([], [0x1f, 0x8b, 8], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]);
  const property = fc.property(start, fc.uint8Array({ maxLength: 80 }), (first, rest) => {
    readsCleanly(Uint8Array.from([...first, ...rest]));
  });
  fc.assert(property, { seed: 3, numRuns: 1500 });
});

// Quadratic work on these would take minutes, and so meet the guard against hangs.
test.each([
  ' ',
  '\n',
  '1',
  ',',
  '`',
  '[code]',
  '```\n',
  '#',
  '> ',
  'x',
  '$',
  `#CXRLE Pos=${' '.repeat(19_000)}a\n`,
])('a flood of piece %# is dealt with in one pass', (piece) => {
  const flood = piece.repeat(500_000 / piece.length);
  for (const start of [
    '',
    'x = 1',
    'x = 1, y = 1, rule = ',
    '[M2]\n',
    '#Life 1.06\n',
    'xp2_',
    '!\n2O',
    'o![[',
  ]) {
    readsCleanly(`${start}${flood}?`);
  }
});
