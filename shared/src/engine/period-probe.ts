// After a jump no hashes say whether the universe has begun to repeat. A probe finds out by looking ahead.
import type { Algorithm } from '../algorithms/algorithm.ts';
import type { Computation } from '../algorithms/computation.ts';
import { circuitOf } from '../rule/compiler/rule-circuit.ts';

/** A period up to this is always found. */
const LEAST_HORIZON = 4096;
/**
 * A longer one is looked for as far as chunks would get with this much work. That is some times what is
 * promised, since the work of a generation is judged by one moment.
 */
const HORIZON_WORK = 4e8;
const MOST_HORIZON = 1e8;
/**
 * The time in which the areal is given to grow, and by which the work of a generation is judged. A shorter
 * one would cost more, since a tree knows few results of short steps.
 */
const GLIMPSE = 256;
/** One small ship may touch so many chunks both where it was and where it is. */
const SHIP_CHUNKS = 4;
const NEVER = Number.POSITIVE_INFINITY;

/**
 * A step takes some dozens of jumps, unless the torus keeps them short. Then it is worth probing on the way, ever
 * more rarely, since a period would save the rest.
 */
export class ProbeSchedule {
  private jumps = 0;
  private mostJumps = 128;

  get isDue(): boolean {
    return this.jumps >= this.mostJumps;
  }

  jumped(): void {
    this.jumps++;
  }

  probed(): void {
    if (this.isDue) this.mostJumps *= 2;
    this.jumps = 0;
  }
}

export interface ProbeRequest {
  /** The generations since the last edit. */
  age: number;
  /** How far to go ahead first, so that the finding serves longer. */
  lead: number;
  /** Whether a finding will do that serves only until `lead` has passed. */
  mayBeBrief: boolean;
}

/** Its generations are counted from the present. */
export interface Finding {
  /** The generation that was looked at. */
  at: number;
  /** The shortest with which it comes again; 0 if none was found. */
  period: number;
  /** Without one, no cycle that holds `at` or an earlier generation needs a verdict before this. */
  quietUntil: number;
}

export function* probePeriod(
  present: Algorithm,
  { age, lead, mayBeBrief }: ProbeRequest,
): Computation<Finding> {
  const { phases } = circuitOf(present.rule);
  const multiple = present.evidentPeriod;
  const scout = present.fork();
  // Counting afresh leaves room to look ahead, also from the last generation.
  const origin = present.generation % phases;
  const ahead = (generations: number): Computation => scout.advanceTo(scout.generation + generations, {});
  try {
    scout.skipTo(origin);
    yield* ahead(lead + ((origin + lead) % phases));
    let at = scout.generation - origin;
    if (multiple > 0)
      return { at, period: yield* shortestPeriod(scout, multiple, phases), quietUntil: NEVER };
    const length = age + lead;
    let most = LEAST_HORIZON;
    if (length > LEAST_HORIZON) {
      const before = scout.areal;
      yield* ahead(GLIMPSE);
      // A generation that widens the areal is like none before it.
      const hasGrown = scout.areal?.width !== before?.width || scout.areal?.height !== before?.height;
      if (hasGrown && mayBeBrief) return { at, period: 0, quietUntil: at + 1 };
      most = Math.max(
        most,
        Math.min(MOST_HORIZON, Math.ceil(HORIZON_WORK / Math.max(1, scout.restlessChunks - SHIP_CHUNKS))),
      );
      at += GLIMPSE;
    }
    if (scout.isEmpty) return { at, period: 0, quietUntil: NEVER };
    const horizon = Math.min(most, mayBeBrief ? length : 2 * length);
    const isFinal = length > LEAST_HORIZON && horizon === most;
    return {
      at,
      period: yield* scout.periodWithin(horizon),
      quietUntil: isFinal ? NEVER : horizon - age + 1,
    };
  } finally {
    scout.dispose();
  }
}

/** The shortest period divides every other, so it is what is left when no prime can be divided out. */
function* shortestPeriod(universe: Algorithm, multiple: number, unit: number): Computation<number> {
  let period = multiple;
  for (let rest = multiple, factor = 2; rest > 1; factor = factor * factor > rest ? rest : factor + 1) {
    for (let mayDivide = true; rest % factor === 0; rest /= factor) {
      mayDivide &&= (period / factor) % unit === 0 && (yield* universe.returnsAfter(period / factor));
      if (mayDivide) period /= factor;
    }
  }
  return period;
}
