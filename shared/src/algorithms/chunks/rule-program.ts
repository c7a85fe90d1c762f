// A rule as the kernel runs it: a binary decision diagram, in bytes.
//
//   program   whether it reads the count, the number of layers, the plane with the result, the layers
//   layer     an input, the number of steps, the steps
//   step      the plane to take where the layer's input is 0, the plane to take where it is 1
//   input     0 to 8: a cell of the 3x3 square, row by row; 9 to 12: a bit of how many of the nine live
//   plane     0: all dead; 1: all alive; from 6: the results of the steps in order
import { badRule } from '../../rule/bad-rule.ts';
import { LIFE_RULE, parseRule, type Rule } from '../../rule/rule.ts';

const CENTRE = 4;
const FIRST_COUNT_BIT = 9;
const FIRST_STEP_PLANE = 6;
/** Any plane will do, as the case cannot occur. */
const IMPOSSIBLE = -1;

const COUNT_INPUTS = [CENTRE, 9, 10, 11, 12];
/** Going round the cell keeps the diagrams of isotropic rules small. */
const CELL_INPUTS = [0, 1, 2, 5, 8, 7, 6, 3, CENTRE];

export interface CompiledRule {
  name: string;
  /** Empty for B3/S23, which has its own circuit. */
  program: readonly number[];
}

// Reading a rule costs more than making a small universe, and every replay makes one.
const recent = new Map<string, CompiledRule>();
const MOST_RECENT = 64;

/** Refuses what `parseRule` does. */
export function compileRule(text: string): CompiledRule {
  const known = recent.get(text);
  if (known) return known;
  const rule = parseRule(text);
  if (rule.family !== 'two-state' || rule.background !== 'dead') {
    throw badRule(
      text,
      `${rule.states > 2 ? 'is a multi-state Generations or History rule' : 'has B0'}, which is not supported`,
    );
  }
  const compiled = { name: rule.name, program: programOf(rule) };
  if (recent.size === MOST_RECENT) recent.clear();
  recent.set(text, compiled);
  return compiled;
}

function programOf({ name, table, totalistic }: Rule): number[] {
  if (name === LIFE_RULE) return [];
  if (totalistic?.neighbourhood !== 'moore') return buildProgram(CELL_INPUTS, (inputs) => table[inputs]);
  return buildProgram(COUNT_INPUTS, (inputs) => {
    const alive = (inputs >> CENTRE) & 1;
    const neighbours = (inputs >> FIRST_COUNT_BIT) - alive;
    if (neighbours < 0 || neighbours > 8) return IMPOSSIBLE;
    return ((alive ? totalistic.survival : totalistic.birth) >> neighbours) & 1;
  });
}

/** Starts from the fate of every case, and halves the list of cases with each input. */
function buildProgram(order: number[], fate: (inputs: number) => number): number[] {
  let planes = Array.from({ length: 2 ** order.length }, (_, index) =>
    fate(order.reduce((inputs, input, bit) => inputs | (((index >> bit) & 1) << input), 0)),
  );
  let nextPlane = FIRST_STEP_PLANE;
  const layers = order.map((input) => {
    const steps = new Map<number, number>();
    planes = Array.from({ length: planes.length / 2 }, (_, index) => {
      const [dead, alive] = planes.slice(2 * index, 2 * index + 2);
      if (dead === alive || alive === IMPOSSIBLE) return dead;
      if (dead === IMPOSSIBLE) return alive;
      const plane = steps.get(dead * 256 + alive) ?? nextPlane++;
      steps.set(dead * 256 + alive, plane);
      return plane;
    });
    return [input, steps.size, ...[...steps.keys()].flatMap((step) => [step >> 8, step & 255])];
  });
  const used = layers.filter(([, stepCount]) => stepCount > 0);
  return [Number(order === COUNT_INPUTS), used.length, planes[0], ...used.flat()];
}
