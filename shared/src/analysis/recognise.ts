// The best answer to "what is this?", from the cheapest question to the dearest.
import { finished } from '../algorithms/computation.ts';
import type { Identity } from '../pattern/identity.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { tally } from './census.ts';
import { type Fate, type Settlement, settlementOf } from './fate.ts';
import { type Growth, identifyGrowth } from './growth.ts';
import { type IdentifyOptions, identify } from './identify.ts';
import { bareState, runAlone, specimenOf } from './isolated.ts';
import { displacementFrom, shapeOf } from './shape.ts';

/** A pattern that is no object yet. If it becomes a single one, `since` is when that has its shape. */
export interface Becoming extends Fate {
  kind: 'becoming';
}

const GLANCE = 500;
/** Enough for the well-known methuselahs, and little beside the search for a gun. */
const FATE_WORK = 12_000_000;

export function recognise(
  pattern: Pattern,
  options: IdentifyOptions = {},
): Identity | Growth | Becoming | null {
  const { maxGenerations } = options;
  const known = identify(pattern, { ...options, maxGenerations: Math.min(GLANCE, maxGenerations ?? GLANCE) });
  if (known || pattern.cells.population() === 0) return known;
  const found = identifyGrowth(pattern, {
    ...options,
    maxGenerations: Math.min(2048, maxGenerations ?? 2048),
  });
  if (found) return found;
  const settlement = finished(settlementOf(bareState(pattern), { maxGenerations, maxWork: FATE_WORK }));
  const isSettled = settlement?.since === (pattern.generation ?? 0);
  const later = settlement && !isSettled ? null : identify(pattern, options);
  if (later || !settlement) return later ?? identifyGrowth(pattern, options);
  const { population, objects } = settlement;
  return { kind: 'becoming', since: formedAt(pattern, settlement), population, objects: tally(objects) };
}

/** The population may repeat before the cells do: a row of four is six cells at 1, but a beehive only at 2. */
export function formedAt(pattern: Pattern, { since, generation, objects }: Settlement): number {
  const [only] = objects;
  if (objects.length !== 1 || !only.found) return since;
  const { period } = only.found;
  const specimen = specimenOf(pattern);
  const age = since - (pattern.generation ?? 0);
  return runAlone(specimen, (now) =>
    runAlone(specimen, (later) => {
      now.advance(age);
      later.advance(age + period);
      for (let formed = since; formed < generation; formed++) {
        if (displacementFrom(shapeOf(now), later)) return formed;
        now.advance(1);
        later.advance(1);
      }
      return since;
    }),
  );
}
