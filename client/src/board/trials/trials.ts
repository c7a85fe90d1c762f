// What the tools ask of the engine. It runs in a worker, on cells that are cut off from any board.
import type { Cells } from '@colife/shared/cells/cells.ts';
import { densityGrades } from '@colife/shared/cells/density.ts';
import { type CensusEntry, census } from '@colife/shared/engine/census.ts';
import { type Growth, identifyGrowth } from '@colife/shared/engine/growth.ts';
import { identify } from '@colife/shared/engine/identify.ts';
import { type Forecast, forecast, runAlone, type Sample } from '@colife/shared/engine/isolated.ts';
import { commonName } from '@colife/shared/engine/object-names.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { type Pattern, plainPattern } from '@colife/shared/pattern/pattern.ts';
import { translate } from '@colife/shared/pattern/transform.ts';
import { Refusal } from '@colife/shared/refusal.ts';

const GLANCE = { maxGenerations: 500, budgetMs: 200 };
const PATIENCE_MS = 2000;

export type Finding = (Identity & { name: string | null }) | Growth;

function patternOf({ cells, rule, generation = 0 }: Sample): Pattern {
  return { ...plainPattern(cells), rule, generation };
}

function advanced(sample: Sample, generations: number): Cells {
  return runAlone(sample, (universe) => {
    universe.advance(generations);
    return universe.cells();
  });
}

export const trials = {
  step(sample: Sample): Cells {
    return advanced(sample, 1);
  },

  /** All but one generation of a period forward, less the way that it flew. */
  stepBack(sample: Sample): Cells {
    const identity = identify(patternOf(sample), { budgetMs: PATIENCE_MS });
    if (!identity) throw new Refusal('bad-request', 'Only a pattern that repeats can be stepped back.');
    const { period, displacement } = identity;
    return translate(advanced(sample, period - 1), -displacement.x, -displacement.y);
  },

  forecast(sample: Sample, generations: number): Forecast {
    return forecast(sample, generations, PATIENCE_MS);
  },

  density(cells: Cells, level: number): Cells[] {
    return densityGrades(cells, level);
  },

  identify(sample: Sample): Finding | null {
    const pattern = patternOf(sample);
    const found =
      identify(pattern, GLANCE) ??
      identifyGrowth(pattern, { budgetMs: PATIENCE_MS }) ??
      identify(pattern, { budgetMs: PATIENCE_MS / 2 });
    return found && 'apgcode' in found ? { ...found, name: commonName(found, sample.rule) } : found;
  },

  census(sample: Sample): CensusEntry[] {
    return census(patternOf(sample));
  },
};
