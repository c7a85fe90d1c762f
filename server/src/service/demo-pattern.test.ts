import { Life } from '@colife/shared/engine/life.ts';
import { expect, test } from 'vitest';
import { demoPattern } from './demo-pattern.ts';

test('the demo repeats every 240 generations, and much of it moves', () => {
  const life = Life.from(demoPattern());
  const first = life.population;
  life.step(1000);
  const before = life.at(999);
  let born = 0;
  life.visit((x, y) => {
    born += Number(!before.get(x, y));
  });

  expect(life.verdict).toMatchObject({ kind: 'periodic', period: 240 });
  // By then the guns' streams have reached the eaters. A wreck would take far longer to settle.
  expect(life.verdict.since).toBeLessThan(200);
  expect(life.population).toBeGreaterThan(first);
  expect(born).toBeGreaterThan(300);
});
