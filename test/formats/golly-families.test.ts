import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { forEachState } from '@colife/shared/cells/states.ts';
import { formatPattern, Life, parsePattern, parseRule } from '@colife/shared/index.ts';
import { expect, test } from 'vitest';
import { listCells, shapeOf } from '../support/cell-lists.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { fromGolly, runGolly } from '../support/golly.ts';
import { outside } from '../support/needs.ts';

const GENERATIONS = 201;

/** As `GollyResult.states` lists them. */
function statesOf({ cells, size }) {
  const [[dx, dy]] = fromGolly([[0, 0]], size);
  const states = [];
  forEachState(cells, (x, y, state) => states.push(`${(x - dx) | 0},${(y - dy) | 0}=${state}`));
  return states.sort();
}

function statesIn({ states, cells }) {
  return states.length > 0 ? states : cells.map((cell) => `${cell}=1`).sort();
}

function expectSame(ours, theirs) {
  expect([ours.length, ours.find((cell, index) => cell !== theirs[index])]).toEqual([
    theirs.length,
    undefined,
  ]);
}

describeNeeding(['bgolly', 'golly patterns'], "Golly's files of other rule families", () => {
  const root = outside['golly patterns'];
  const read = (file) => readFileSync(join(root, file));
  const ruleOf = (file) =>
    /rule ?= ?([^\s:]+)(:[TP][\d,]+)?\s/.exec(read(file).toString('latin1', 0, 30_000))?.[1] ?? '';
  const all = readdirSync(root, { recursive: true });
  const generations = all.filter((file) => file.startsWith('Generations/'));
  const others = all.filter(
    (file) => file.endsWith('.rle') && /^LifeHistory$|^B0[\d/S]*$|^MAP/.test(ruleOf(file)),
  );

  const withB0 = others.filter((file) => ruleOf(file).startsWith('B0'));

  test('are all there', () => {
    expect([generations.length, others.length, withB0.length]).toEqual([17, 2, 1]);
  });

  test.for([...generations, ...others.filter((file) => !withB0.includes(file))])(
    '%s runs as in bgolly, which opens what is written of it',
    async (file) => {
      const life = Life.from(parsePattern(read(file)), {
        rule: ruleOf(file) === 'LifeHistory' ? 'LifeHistory' : undefined,
      });
      const algorithm = { generations: 'Generations', history: 'RuleLoader' }[parseRule(life.rule).family];
      life.step(GENERATIONS - 1);
      const before = life.toPattern();
      life.step(1);
      const ours = statesOf(life.toPattern());
      for (const source of [read(file), formatPattern(before, 'rle'), formatPattern(before, 'macrocell')]) {
        expectSame(ours, statesIn(await runGolly(source, life.generation, algorithm)));
      }
      life.dispose();
    },
  );

  test.for(withB0)('%s runs as in QuickLife, which opens what is written of it', async (file) => {
    const life = Life.from(parsePattern(read(file)));
    life.step(GENERATIONS - 1);
    const written = formatPattern(life.toPattern());
    life.step(1);
    for (const source of [read(file), written]) {
      expect(shapeOf(listCells(life))).toEqual(
        shapeOf((await runGolly(source, life.generation, 'QuickLife')).cells),
      );
    }
  });

  test.for(['$..AB.C$3.A$$.A', '5$9.A$8.B2.A', 'A3.A$$$B'])(
    'an MCell body lies where Golly puts it: %s',
    async (body) => {
      const file = `#MCell 4.00\n#GAME Generations\n#RULE 345/2/4\n#BOARD 31x30\n#WRAP 0\n#L ${body}\n`;
      expect(statesOf(parsePattern(file))).toEqual((await runGolly(file, 0, 'Generations')).states);
    },
  );
});
