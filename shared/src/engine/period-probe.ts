// After a jump no hashes say whether the universe has begun to repeat. A probe finds out by looking ahead.
import { type Algorithm, PROMPT_PERIOD } from '../algorithms/algorithm.ts';
import type { Computation } from '../algorithms/computation.ts';
import { circuitOf } from '../rule/compiler/rule-circuit.ts';

/** On the way, a longer period is looked for as far as chunks would get with this much work. */
const HORIZON_WORK = 4e8;
const MOST_HORIZON = 2 ** 30;
/** A patient search looks so many times as far each time, so that a shorter period is found sooner. */
const HORIZON_FACTOR = 32;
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
  /** How far to go ahead first, so that the finding serves longer. Without a lead, the past is asked first. */
  lead: number;
  /** Whether a finding will do that serves only until `lead` has passed. */
  mayBeBrief: boolean;
  /** Whether to look beyond `PROMPT_PERIOD`, since a period would save the rest of a step. */
  isOnTheWay: boolean;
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

/** Counting afresh leaves it room to look ahead, also from the last generation. */
function scoutOf(present: Algorithm): Algorithm {
  const scout = present.fork();
  scout.skipTo(present.generation % circuitOf(present.rule).phases);
  return scout;
}

/** Goes a glimpse ahead. A generation that widens the areal is like none before it. */
function* grows(scout: Algorithm): Computation<boolean> {
  const before = scout.areal;
  yield* scout.advanceTo(scout.generation + GLIMPSE, {});
  return scout.areal?.width !== before?.width || scout.areal?.height !== before?.height;
}

/** Looks for a period of any length that the present could show, which may take far longer than the way here did. */
export function* searchLongPeriod(present: Algorithm, age: number): Computation<Omit<Finding, 'quietUntil'>> {
  const odd = present.generation % circuitOf(present.rule).phases;
  const most = Math.min(age, MOST_HORIZON);
  const scout = scoutOf(present);
  let period = 0;
  try {
    yield* scout.advanceTo(scout.generation + odd, {});
    const mayRepeat = !(yield* grows(scout)) && !scout.isEmpty;
    for (let horizon = PROMPT_PERIOD; mayRepeat && period === 0 && horizon < most; ) {
      horizon = Math.min(most, horizon * HORIZON_FACTOR);
      period = yield* scout.periodWithin(horizon);
    }
    return { at: odd + GLIMPSE, period };
  } finally {
    scout.dispose();
  }
}

export function* probePeriod(
  present: Algorithm,
  { age, lead, mayBeBrief, isOnTheWay }: ProbeRequest,
): Computation<Finding> {
  const { phases } = circuitOf(present.rule);
  const multiple = present.evidentPeriod;
  const scout = scoutOf(present);
  const origin = scout.generation;
  const ahead = (generations: number): Computation => scout.advanceTo(scout.generation + generations, {});
  try {
    const asksPast = lead === 0 && mayBeBrief && !isOnTheWay && multiple === 0;
    if (asksPast && !(yield* present.mayHaveRepeated(Math.min(age, PROMPT_PERIOD))))
      return { at: 0, period: 0, quietUntil: 1 };
    yield* ahead(lead + ((origin + lead) % phases));
    let at = scout.generation - origin;
    if (multiple > 0)
      return { at, period: yield* shortestPeriod(scout, multiple, phases), quietUntil: NEVER };
    const length = age + lead;
    let most = PROMPT_PERIOD;
    if (length > PROMPT_PERIOD) {
      if ((yield* grows(scout)) && mayBeBrief) return { at, period: 0, quietUntil: at + 1 };
      const affordable = isOnTheWay ? HORIZON_WORK / Math.max(4, scout.restlessChunks - SHIP_CHUNKS) : 0;
      most = Math.max(most, Math.ceil(affordable));
      at += GLIMPSE;
    }
    if (scout.isEmpty) return { at, period: 0, quietUntil: NEVER };
    const horizon = Math.min(most, mayBeBrief ? length : 2 * length);
    const isFinal = length > PROMPT_PERIOD && horizon === most;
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
