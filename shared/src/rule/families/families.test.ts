// A family that exists only here, and is one line in the list.
import { expect, test, vi } from 'vitest';
import { Forests } from '../../algorithms/hashlife/forest.ts';
import { openUniverse } from '../../algorithms/open-universe.ts';
import { Life } from '../../engine/life.ts';
import { formatPattern } from '../../pattern/format-pattern.ts';
import { parsePattern } from '../../pattern/parse-pattern.ts';
import { patternToState } from '../../pattern/placement.ts';
import { paletteOf } from '../../pictures/paint.ts';
import { cellFormatOf, describeRuleChange } from '../cell-format.ts';
import { parseRule } from '../rule.ts';

/** Every cell takes the state of the one to its left. */
const DRIFT = vi.hoisted(() => ({
  name: 'drift',
  planes: 'generations',
  algorithms: ['chunks', 'hashlife'],
  read: (text) =>
    /^drift$/i.test(text)
      ? { name: 'Drift', family: 'drift', states: 3, range: 1, background: 'dead' }
      : null,
  circuit: (rule) => ({
    rule,
    planes: 2,
    signals: 2,
    phases: 1,
    isReversible: true,
    signal: (_logic, number, planes) => planes(number),
    next: (_logic, { signals }) => signals.map((around) => around(-1, 0)),
  }),
  stateColour: (_rule, state) => ['#ff0000', '#00ff00'][state - 1],
  describeLoss: () => 'Green is lost.',
}));

vi.mock('./families.ts', async (original) => ({ FAMILIES: [...(await original()).FAMILIES, DRIFT] }));

const FILE = 'x = 3, y = 1, rule = drift\nA.B!';

test.each(['chunks', 'hashlife'])('a new family is read, run on %s, rewound and written', (algorithm) => {
  const life = Life.from(parsePattern(FILE), { algorithm });
  life.step(1000);
  expect(formatPattern(life.toPattern())).toBe(
    '#CXRLE Pos=1000,0 Gen=1000\nx = 3, y = 1, rule = Drift\nA.B!\n',
  );
  life.step(-960);
  expect([40, 41, 42].map((x) => life.stateAt(x, 0))).toEqual([1, 0, 2]);
});

test('it brings its palette and its words', () => {
  const rule = parseRule('drift');
  expect(paletteOf(rule.name, cellFormatOf(rule), { theme: 'dark' }).slice(1)).toEqual([
    '#ff0000',
    '#00ff00',
  ]);
  expect(describeRuleChange(rule, parseRule('Life'))).toBe('Green is lost.');
});

test('HashLife is never given a rule that it does not take, not even by a change of rule', () => {
  const opened = vi.spyOn(Forests.prototype, 'of');
  DRIFT.algorithms = ['chunks'];
  const universe = openUniverse(patternToState(parsePattern('2o$2o!')), { algorithm: 'hashlife' });
  universe.advance(1000);
  universe.apply({ kind: 'rule', rule: 'Drift' });
  universe.advance(1000);
  expect(universe.bounds).toEqual({ x: 1000, y: 0, width: 2, height: 2 });
  expect(new Set(opened.mock.calls.map(([circuit]) => circuit.rule.name))).toEqual(new Set(['B3/S23']));
});
