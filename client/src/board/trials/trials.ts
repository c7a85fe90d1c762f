// What the tools ask of the engine. It runs in a worker, on cells that are cut off from any board.

import { advanced, steppedBack } from '@colife/shared/analysis/backwards.ts';
import { type CensusEntry, census } from '@colife/shared/analysis/census.ts';
import type { Growth } from '@colife/shared/analysis/growth.ts';
import { type Forecast, forecast, type Specimen } from '@colife/shared/analysis/isolated.ts';
import { guidesOf, lanesOf } from '@colife/shared/analysis/lanes.ts';
import { effectOf } from '@colife/shared/analysis/meeting.ts';
import { commonName } from '@colife/shared/analysis/object-names.ts';
import { findPlaces } from '@colife/shared/analysis/places.ts';
import { type Becoming, recognise } from '@colife/shared/analysis/recognise.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { densityGrades } from '@colife/shared/cells/density.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { Grid } from '@colife/shared/pattern/golly-grid.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { type Pattern, type PatternNotes, plainPattern } from '@colife/shared/pattern/pattern.ts';
import { resizedPattern } from '@colife/shared/pattern/placement.ts';

const PATIENCE_MS = 2000;

export type Finding = (Identity & { name: string | null }) | Growth | Becoming;

function patternOf({ cells, rule, generation = 0 }: Specimen): Pattern {
  return { ...plainPattern(cells), rule, generation };
}

export const trials = {
  /** A negative number of generations goes back. */
  step(specimen: Specimen, generations: number): Cells {
    return generations > 0
      ? advanced(specimen, generations, PATIENCE_MS)
      : steppedBack(specimen, -generations, PATIENCE_MS);
  },

  effect: effectOf,
  places: findPlaces,
  guides: guidesOf,
  lanes: lanesOf,

  forecast(specimen: Specimen, generations: number): Forecast {
    return forecast(specimen, generations, PATIENCE_MS);
  },

  density(cells: Cells, level: number): Cells[] {
    return densityGrades(cells, level);
  },

  identify(specimen: Specimen): Finding | null {
    const found = recognise(patternOf(specimen), { budgetMs: PATIENCE_MS });
    return found && 'apgcode' in found ? { ...found, name: commonName(found, specimen.rule) } : found;
  },

  census(specimen: Specimen): CensusEntry[] {
    return census(patternOf(specimen));
  },

  /** `state` is as `encodeState` writes it. The file holds that universe on the other grid. */
  async resized(state: Uint8Array, notes: PatternNotes, grid: Grid): Promise<Blob> {
    const { formatPattern } = await import('@colife/shared/pattern/format-pattern.ts');
    return new Blob([formatPattern(resizedPattern(decodeState(state), notes, grid), 'macrocell')]);
  },
};
