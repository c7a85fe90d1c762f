import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Speed } from '@colife/shared/protocol/model.ts';
import { compact } from '../common/wording.ts';

const SLOW_DELAYS = [2000, 1000, 500, 200, 100, 50, 33, 16];
const FAST_DELAY = 20;

/** As in Golly, the delay shrinks first and then the step grows: 2, 5, 10, 20, 50 and so on. */
const SPEEDS: Speed[] = [
  ...SLOW_DELAYS.map((delayMs) => ({ delayMs, generationsPerStep: 1 })),
  ...[0, 1, 2, 3, 4, 5].flatMap((power) =>
    [2, 5, 10].map((digit) => ({ delayMs: FAST_DELAY, generationsPerStep: digit * 10 ** power })),
  ),
];

/** Generations a second; infinite with no delay. */
function askedRate({ delayMs, generationsPerStep }: Speed): number {
  return (generationsPerStep * 1000) / delayMs;
}

/** Null past the slowest or the fastest. */
export function nextSpeed(speed: Speed, direction: 1 | -1): Speed | null {
  const { delayMs, generationsPerStep } = speed;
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
  return speed.delayMs === 0 ? 'max' : compact(askedRate(speed));
}
