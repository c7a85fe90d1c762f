import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomTable, randomTree, TABLE_KINDS } from '../../../../../test/support/random-rule-files.ts';
import { seededRandom } from '../../../../../test/support/seeded-random.ts';
import { CELL_COLOURS } from '../../../cells/cell-colours.ts';
import { Life } from '../../../engine/life.ts';
import { formatPattern } from '../../../pattern/format-pattern.ts';
import { Refusal } from '../../../refusal.ts';
import { stateColours } from '../../cell-format.ts';
import { circuitOf } from '../../compiler/rule-circuit.ts';
import { familyOf, parseRule } from '../../rule.ts';
import { STAYS } from './diagram.ts';
import { readTable } from './read-table.ts';
import { sectionsOf } from './sections.ts';

const STATES = [2, 3, 4, 5, 9, 17, 40, 256];
const GRIDS = [
  [35, 9, true],
  [7, 34, false],
  [1, 3, true],
  [33, 33, false],
  [32, 8, true],
];

/** Steps, edits and rewinds a random field beside the plain rule. On the full torus, the field lies on a corner of chunks. */
function expectSameRun(rule, seed, algorithm) {
  const random = seededRandom(seed);
  const isEndless = algorithm === 'hashlife' && seed % 2 === 0;
  const [width, height, wrap] = isEndless ? [22, 22, false] : GRIDS[seed % GRIDS.length];
  const [corner, margin] = isEndless ? [-11, 7] : [0, 0];
  const life = new Life({ ruleFile: rule.text, algorithm, ...(!isEndless && { width, height, wrap }) });
  const field = (stateAt) =>
    Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => stateAt(x, y)));
  const past = [field(() => 0)];
  const scatter = (share) =>
    field((x, y) => {
      if (Math.min(x, y, width - 1 - x, height - 1 - y) < margin || random() > share) return;
      past.at(-1)[y][x] = Math.floor(random() ** 2 * rule.states);
      life.setState(corner + x, corner + y, past.at(-1)[y][x]);
    });
  const step = (generations) => {
    life.step(generations);
    if (generations < 0) past.length += generations;
    for (let done = 0; done < generations; done++) {
      const at = (x, y) =>
        wrap ? past.at(-1)[(y + height) % height][(x + width) % width] : (past.at(-1)[y]?.[x] ?? 0);
      past.push(field((x, y) => rule.next((dx, dy) => at(x + dx, y + dy))));
    }
    expect(field((x, y) => life.stateAt(corner + x, corner + y)).join('\n')).toBe(past.at(-1).join('\n'));
    expect(life.population).toBe(past.at(-1).flat().filter(Boolean).length);
  };
  scatter(seed % 3 === 0 ? 0.05 : 0.7);
  step(2);
  scatter(0.1);
  for (const generations of [4, -3, 1]) step(generations);
  life.dispose();
}

test.each(TABLE_KINDS.map((kind, seed) => [kind[0], kind[2], seed]))(
  'a random %s table with %s runs as it reads',
  (_, __, seed) => {
    const rule = randomTable(seed, TABLE_KINDS[seed], STATES[seed % STATES.length], 3 + (seed % 7));
    for (const algorithm of ['chunks', 'hashlife']) expectSameRun(rule, seed, algorithm);
  },
);

test.each(STATES)('a random tree of %i states runs as it reads', (states) => {
  const seed = STATES.indexOf(states);
  const rule = randomTree(seed, seed % 3 ? 4 : 8, states, 2 + (seed % 4) * 3);
  for (const algorithm of ['chunks', 'hashlife']) expectSameRun(rule, seed, algorithm);
});

test('a table that is too large for one diagram runs in several', () => {
  const rule = randomTable(1, TABLE_KINDS[3], 9, 12);
  const { branches, cells, root } = readTable(sectionsOf(rule.text)[1]);
  expect(cells.reduce((node) => branches[node], root)).toBeGreaterThan(STAYS);
  for (const algorithm of ['chunks', 'hashlife']) expectSameRun(rule, 4, algorithm);
});

test.each([2, 5, 9, 200])(
  'with %i states, long jumps end where single steps do, also in little memory',
  (states) => {
    const { text } =
      states % 2 ? randomTree(states, 8, states, 5) : randomTable(states, TABLE_KINDS[8], states, 5);
    const ends = [{ algorithm: 'chunks' }, { algorithm: 'hashlife', memoryMiB: 8 }].map((options) => {
      const [life, random] = [new Life({ ruleFile: text, ...options }), seededRandom(states)];
      for (let cell = 0; cell < 400; cell++)
        life.setState(cell % 20, Math.floor(cell / 20), Math.floor(random() * states));
      life.step(161);
      return [life.areal, formatPattern(life.toPattern())];
    });
    expect(ends[1]).toEqual(ends[0]);
  },
);

const HEADER = '@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n';
const TREE = '@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n';

test.each([
  [`${HEADER}0,1,0,0,1`, /"Test".* Line 6: A transition has 6 entries/],
  [`${HEADER}\n# fine\n0,1,0,0,x,1`, /Line 8: "x" is neither/],
  [`${HEADER}010003`, /Line 6: There is no state "3"/],
  [`${HEADER}var a={1,2}\n0,1,0,0,0,a`, /Line 7: The new state "a"/],
  [`${HEADER}000001`, /Empty space must stay empty/],
  [HEADER.replace('rotate4', 'rotate8'), /Line 5: The symmetry "rotate8"/],
  [HEADER.replace('vonNeumann', 'Margolus'), /Line 4: The neighborhood "Margolus"/],
  [HEADER.replace('3', '257'), /Line 3: .* from 2 to 256/],
  [`${TREE}5 3 2`, /Line 10: 2 is not an earlier node of depth 4/],
  [TREE, /Line 9: The tree has 4 nodes/],
  ['@RULE Test\n@COLORS\n1 2 3 4', /no @TABLE or @TREE/],
  ['@RULE ../up', /a name of letters/],
  [HEADER + '#'.repeat(800_000), /the limit is 800,000 characters/],
  [
    `${HEADER.replace('3', '256')}${[...'abc'].map((name) => `var ${name}={${[...Array(256).keys()]}}\n`).join('')}a,a,b,b,c,c`,
    /the limit is 262,144 transitions/,
  ],
  [randomTable(1, TABLE_KINDS[6], 256, 3000).text, /too large once it is expanded/],
])('mistake %# is refused: $1', (ruleFile, message) => {
  expect(() => new Life({ ruleFile })).toThrow(message);
});

test('a damaged file is refused in one line, or runs', () => {
  const files = [
    randomTable(3, TABLE_KINDS[8], 4, 4).text,
    randomTree(3, 4, 3, 2).text,
    parseRule("Langton's ant").text,
  ];
  const junk = fc.constantFrom(
    '',
    '\n',
    '-1',
    '999',
    '1e9',
    ',',
    '{',
    '=',
    '@',
    '\n@TREE\n',
    '#',
    'var ',
    '__proto__',
    '\ud800',
    '0',
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...files),
      fc.array(fc.tuple(fc.nat(1500), fc.nat(3), junk), { maxLength: 2 }),
      (file, cuts) => {
        const ruleFile = cuts.reduce(
          (text, [at, length, put]) =>
            text.slice(0, at % text.length) + put + text.slice((at % text.length) + length),
          file,
        );
        try {
          const { rule } = circuitOf(ruleFile);
          expect(parseRule(rule.name).name).toBe(rule.name);
          expect(stateColours(rule, CELL_COLOURS.light).join('')).toMatch(/^(#[\da-f]{6})+$/);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          expect(error.message).not.toMatch(/\n|undefined|NaN/);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('a file names and colours its states, and they show on either ground', () => {
  const rule = parseRule(
    `${HEADER}@NAMES\n2 copper wire # orange\n@COLORS\n0 48 48 48\n255 0 0 255 0 0\n2 255 255 255 white`,
  );
  expect([1, 2].map((state) => familyOf(rule).stateName(rule, state))).toEqual(['State 1', 'copper wire']);
  expect(stateColours(rule, CELL_COLOURS.dark).slice(1)).toEqual(['#ff0000', '#ffffff']);
  expect(stateColours(rule, CELL_COLOURS.light).slice(1)).toEqual(['#ff0000', '#000000']);
});
