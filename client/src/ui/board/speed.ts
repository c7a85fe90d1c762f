import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Speed } from '@colife/shared/protocol/model.ts';
import { compact } from '../common/wording.ts';

const SLOW_DELAYS = [2000, 1000, 500, 200, 100, 50, 33, 16];
const FAST_DELAY = 20;

/** The long ones are powers of two, which are the cheapest to jump. */
const STEPS = [
  ...[2, 5, 10, 20, 50, 100],
  ...Array.from({ length: 12 }, (_, index) => 2 ** (8 + index)),
  ...Array.from({ length: 17 }, (_, index) => 2 ** (20 + 2 * index)),
];

/** As in Golly, the delay shrinks first and then the step grows. */
const SPEEDS: Speed[] = [
  ...SLOW_DELAYS.map((delayMs) => ({ delayMs, generationsPerStep: 1 })),
  ...STEPS.map((generationsPerStep) => ({ delayMs: FAST_DELAY, generationsPerStep })),
];

/** Generations a second; infinite with no delay. */
function askedRate({ delayMs, generationsPerStep }: Speed): number {
  return (generationsPerStep * 1000) / delayMs;
}

/** Null past the slowest or the fastest. Slower than hyperspeed is the speed that it started from. */
export function nextSpeed(speed: Speed, direction: 1 | -1): Speed | null {
  const { delayMs, generationsPerStep } = speed;
  if (speed.hyperspeed) return direction > 0 ? null : { delayMs, generationsPerStep };
  if (delayMs === 0) {
    if (direction < 0 && generationsPerStep === 1) return SPEEDS[SLOW_DELAYS.length - 1];
    const step = Math.floor(generationsPerStep * 2 ** direction);
    return step <= LIMITS.generationsPerStep ? { delayMs, generationsPerStep: step } : null;
  }
  // A speed that is hardly different would look as if the key had done nothing.
  const rate = askedRate(speed) * 1.1 ** direction;
  const next =
    direction > 0
      ? SPEEDS.find((each) => askedRate(each) > rate)
      : SPEEDS.findLast((each) => askedRate(each) < rate);
  return next ?? null;
}

export function rateLabel(speed: Speed): string {
  if (speed.hyperspeed) return 'hyper';
  return speed.delayMs === 0 ? 'max' : compact(askedRate(speed));
}
