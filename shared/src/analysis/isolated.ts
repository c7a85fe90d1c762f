// Running some cells by themselves, away from the universe that they came from.
import type { Algorithm } from '../algorithms/algorithm.ts';
import { openUniverse } from '../algorithms/open-universe.ts';
import { Cells } from '../cells/cells.ts';
import { convertCells } from '../cells/states.ts';
import { FULL_SIZE, type Size } from '../cells/torus.ts';
import { cellFormatOf } from '../rule/cell-format.ts';
import { parseRule } from '../rule/rule.ts';

export interface Specimen {
  cells: Cells;
  rule: string;
  /** It matters under B0, where odd and even generations differ. */
  generation?: number;
  size?: Size;
  wrap?: boolean;
}

/** Opens a universe that holds only the specimen, for as long as `work` takes. */
export function runAlone<Result>(specimen: Specimen, work: (universe: Algorithm) => Result): Result {
  const { rule, generation = 0, size = FULL_SIZE, wrap } = specimen;
  const colours = specimen.cells.kind === 'colours';
  const cells = convertCells(specimen.cells, cellFormatOf(parseRule(rule), colours));
  const header = { rule, size, wrap, colours, generation: generation % 2, areal: null, verdict: null };
  const universe = openUniverse({ ...header, cells });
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
