import { expect, test } from 'vitest';
import { nextSuperState } from '../../../../../test/support/plain-super.ts';
import { census, fate, formatPattern, identify, Life, parsePattern } from '../../../index.ts';
import { describeRuleChange } from '../../cell-format.ts';
import { familyOf, parseRule } from '../../rule.ts';

const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy])).filter(([dx, dy]) => dx || dy);
const patternOf = (body, rule = 'LifeSuper') => parsePattern(`x = 0, y = 0, rule = ${rule}\n${body}!`);
const tagOf = (state) => (state === 25 ? 'pA' : '.ABCDEFGHIJKLMNOPQRSTUVWX'[state]);

test.each([
  ['lifesuper', 'LifeSuper'],
  ['Super', 'LifeSuper'],
  ['23/36 Super', 'B36/S23Super'],
  ['B2/S34HSuper', 'B2/S34HSuper'],
])('%s is %s', (text, name) => {
  expect(parseRule(text)).toMatchObject({ name, family: 'super', states: 26 });
});

test('every state meets every choice of three neighbours as the definition says', () => {
  const all = [...Array(26).keys()];
  const trios = all.flatMap((a) => all.slice(a).flatMap((b) => all.slice(b).map((c) => [a, b, c])));
  const rows = trios.map(
    (trio) => `${trio.map(tagOf).join('').repeat(26)}$${all.map((own) => `.${tagOf(own)}.`).join('')}`,
  );
  const life = Life.from(patternOf(rows.join('2$'), 'B23/S13Super'));
  const rule = parseRule(life.rule);
  const fates = familyOf(rule).fates(rule, 0);
  life.step(1);
  const wrong = trios.flatMap((trio, row) =>
    all.flatMap((own) => {
      const count = trio.filter((state) => state % 2).length;
      const expected = nextSuperState(own, count === 3 || count === 2 - (own % 2), trio);
      const { willLive } = fates((dx, dy) => (dy < 0 ? trio[dx + 1] : dx || dy ? 0 : own));
      const isRight =
        life.stateAt(3 * own + 1, 3 * row + 1) === expected && willLive === (expected % 2 === 1);
      return isRight ? [] : [`${own} below ${trio}`];
    }),
  );
  expect(wrong).toEqual([]);
});

test.each(['chunks', 'hashlife'])(
  'labels go on changing where nothing lives, also round a torus (%s)',
  (algorithm) => {
    // A wave of the three cycling labels, on a ring of 99 cells.
    const ring = [...Array(99).keys()].map((x) => [18, 20, 22][Math.floor(x / 33)]);
    const life = Life.from(patternOf(ring.map(tagOf).join(''), 'LifeSuper:T99,1'), { algorithm });
    let plain = ring;
    for (let done = 0; done < 1000; done++)
      plain = plain.map((own, x, row) =>
        nextSuperState(
          own,
          false,
          AROUND.map(([dx]) => row[(x + dx + 99) % 99]),
        ),
      );
    life.step(1000);
    expect(plain.map((_, x) => life.stateAt(x, 0))).toEqual(plain);
    expect([life.population, life.verdict]).toEqual([0, { kind: 'periodic', since: 0, period: 99 }]);

    const fuse = Life.from(patternOf('N60P'), { algorithm });
    fuse.step(40);
    expect([formatPattern(fuse.toPattern()), fuse.verdict]).toEqual([
      expect.stringContaining('\nN20P!'),
      null,
    ]);
    fuse.step(1e9);
    expect(fuse.verdict).toEqual({ kind: 'extinct', since: 61, period: 1 });
  },
);

test('the tools look past kinds and labels, but not past a wall', () => {
  const glider = patternOf('.Q5.3R$2.Q$3Q');
  expect(identify(glider)).toMatchObject({ apgcode: 'xq4_153' });
  expect(fate(glider)).toMatchObject({ since: 0, population: 5 });
  expect(census(patternOf('2I5.3M$2I')).map(({ name }) => name)).toEqual(['Blinker', 'Block']);
  expect(identify(patternOf('2IF$2I'))).toBeNull();
});

test('a change to History keeps every live cell, and says what it drops', () => {
  expect(describeRuleChange(parseRule('LifeHistory'), parseRule('LifeSuper'))).toBeNull();
  expect(describeRuleChange(parseRule('LifeSuper'), parseRule('LifeHistory'))).toMatch(/state 7 and above/);
});
