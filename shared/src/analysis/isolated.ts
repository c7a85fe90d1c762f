// Running some cells by themselves, away from the universe that they came from.
import type { Algorithm } from '../algorithms/algorithm.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { Cells } from '../cells/cells.ts';
import { convertCells } from '../cells/states.ts';
import { FULL_SIZE, type Size } from '../cells/torus.ts';
import { expanded } from '../cells/tree/cell-tree.ts';
import type { UniverseState } from '../cells/universe-state.ts';
import type { Life } from '../engine/life.ts';
import { distinctChunks } from '../pattern/contents.ts';
import type { Pattern } from '../pattern/pattern.ts';
import { patternToState } from '../pattern/placement.ts';
import { cellBounds, crop } from '../pattern/transform.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { familyOf, parseRule } from '../rule/rule.ts';

export interface Specimen {
  cells: Cells;
  rule: string;
  /** It matters under B0, where odd and even generations differ. */
  generation?: number;
  size?: Size;
  wrap?: boolean;
}

export function checkMaxGenerations(maxGenerations = 0): void {
  if (!Number.isSafeInteger(maxGenerations) || maxGenerations < 0)
    throw new RangeError(`maxGenerations is a whole number, not ${maxGenerations}.`);
}

/** Without colours. Where states only mark cells, the two-state rule does as well. */
export function bareState(source: Pattern | Life): UniverseState {
  const pattern = 'toPattern' in source ? source.toPattern() : source;
  const state = patternToState(pattern, { overrides: { colours: false } });
  const rule = parseRule(state.rule);
  return { ...state, rule: familyOf(rule).twoStateRule?.(rule, distinctChunks(state.cells)) ?? state.rule };
}

/** The cells with their box's corner at (0, 0), off their torus and without colours or marks. */
export function specimenOf(source: Pattern | Life): Specimen {
  const { rule, generation, size, cells } = bareState(source);
  return cornered(
    convertCells(expanded(cells), cellFormatOf(parseRule(rule), false)),
    size,
    rule,
    generation,
  );
}

/** The same of a universe that was opened on a `bareState`. */
export function specimenIn(universe: Algorithm): Specimen {
  return cornered(universe.cells(), universe.size, universe.rule, universe.generation);
}

function cornered(cells: Cells, size: Size, rule: string, generation: number): Specimen {
  const bounds = cellBounds(cells, size);
  return { rule, generation, cells: bounds ? crop(cells, bounds, size) : cells };
}

/** A universe that holds only the specimen. */
export function openAlone(specimen: Specimen): Algorithm {
  const { rule, generation = 0, size = FULL_SIZE, wrap } = specimen;
  const colours = specimen.cells.kind === 'colours';
  const cells = convertCells(specimen.cells, cellFormatOf(parseRule(rule), colours));
  const header = { rule, size, wrap, colours, generation: generation % 2, areal: null, verdict: null };
  return openUniverse({ ...header, cells });
}

/** Opens such a universe for as long as `work` takes. */
export function runAlone<Result>(specimen: Specimen, work: (universe: Algorithm) => Result): Result {
  const universe = openAlone(specimen);
  try {
    return work(universe);
  } finally {
    universe.dispose();
  }
}

export interface Forecast {
  generations: number;
  /** The time ran out before all that were asked for. */
  isCutShort: boolean;
  cells: Cells;
  /** Every cell that lived on the way. */
  touched: Cells;
}

export function forecast(specimen: Specimen, generations: number, budgetMs: number): Forecast {
  const deadline = performance.now() + budgetMs;
  return runAlone(specimen, (universe) => {
    const touched = new Cells();
    let done = 0;
    for (; done < generations && performance.now() < deadline; done++) {
      universe.advance(1);
      touched.addAll(universe.cells().alive());
    }
    return { generations: done, isCutShort: done < generations, cells: universe.cells(), touched };
  });
}
