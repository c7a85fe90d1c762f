import { planeCount } from '../../../cells/states.ts';
import type { Planes, RuleCircuit, Surroundings, Survey } from '../../compiler/circuit.ts';
import type { Logic, Wire } from '../../compiler/logic.ts';
import { counted, describeCounts, LIVING_SPACE, outcomeOf } from '../../table-words.ts';
import type { Family } from '../family.ts';
import { aged, describeFading, FADES, FADING_LOOKS, isYoung } from '../generations/ageing.ts';
import { neighbourCounter } from './neighbour-counter.ts';
import { type RangeRule, readRangeRule, runsOf, storedCounts } from './range-rule.ts';

/** Cells count their neighbours up to 32 away. With more than two states they fade as under Generations. */
export const LARGER_THAN_LIFE: Family<RangeRule> = {
  name: 'larger-than-life',
  planes: 'generations',
  algorithms: ['chunks'],
  read(text) {
    return readRangeRule(this.name, text);
  },
  circuit: (rule) => new RangeCircuit(rule),
  fates(rule, generation) {
    const phases = storedCounts(rule);
    const counts = phases[generation % phases.length];
    return (stateAt) => {
      const own = stateAt(0, 0);
      if (own > 1) return FADES;
      let count = 0;
      for (const [dx, dy] of rule.neighbours) if (stateAt(dx, dy) === 1) count++;
      const [lives, willLive] = [own === 1, counts[own][count] === 1];
      return {
        lives,
        willLive,
        explain: () => `${counted(count, 'neighbour')}: ${outcomeOf(lives, willLive)}`,
      };
    };
  },
  describe: ({ neighbours, shape, range, births, survivals, background, states }) => [
    `At each step, every cell looks at ${counted(neighbours.length, 'cell')} around it: those of ${shape.words}, up to ${range} away.`,
    ...describeCounts(countsInWords(births), countsInWords(survivals), !survivals.includes(0)),
    ...(background === 'dead' ? [] : [LIVING_SPACE]),
    ...(states > 2 ? [describeFading(states)] : []),
  ],
  ...FADING_LOOKS,
};

function countsInWords(counts: Uint8Array): string | null {
  const runs = runsOf(counts).map(([first, last]) => (first < last ? `${first} to ${last}` : `${first}`));
  const listed = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(runs);
  return listed ? `${listed} live neighbour${listed === '1' ? '' : 's'}` : null;
}

/** Its survey finds, for each phase, where a cell would be born and where one would survive. */
class RangeCircuit implements RuleCircuit {
  readonly planes: number;
  readonly signals = 1;
  readonly phases: number;
  readonly isReversible = false;
  readonly hasTies = false;
  readonly survey: Survey;

  constructor(readonly rule: RangeRule) {
    const phases = storedCounts(rule);
    this.planes = planeCount({ kind: 'generations', states: rule.states });
    this.phases = phases.length;
    // To count the cell itself saves splitting the middle row in two.
    const sought = phases.flatMap(([births, survivals]) => [births, Uint8Array.of(0, ...survivals)]);
    this.survey = neighbourCounter([...rule.neighbours, [0, 0]], rule.range, sought.map(runsOf));
  }

  signal(logic: Logic, _number: number, planes: Planes): Wire {
    return isYoung(logic, planes, this.rule.states);
  }

  next(logic: Logic, { own, phase, found = [] }: Surroundings): Wire[] {
    return aged(logic, own, logic.select(own(0), found[2 * phase + 1], found[2 * phase]), this.rule.states);
  }

  inherit(): Wire {
    throw new Error('Larger than Life has no colours.');
  }
}
