import { expect, test } from 'vitest';
import { nextSpeed, rateLabel } from './speed.ts';

function climb(speed, direction, times) {
  const next = times > 0 && nextSpeed(speed, direction);
  return next ? [rateLabel(next), ...climb(next, direction, times - 1)] : [];
}

test('faster shortens the delay, then lengthens the step', () => {
  expect(climb({ delayMs: 50, generationsPerStep: 1 }, 1, 6).join(' ')).toBe('30 63 100 250 500 1,000');
});

test('slower ends at the slowest speed', () => {
  expect(climb({ delayMs: 100, generationsPerStep: 1 }, -1, 99).join(' ')).toBe('5 2 1 0.5');
});

test('with no delay the step doubles and halves, and then a delay returns', () => {
  expect(nextSpeed({ delayMs: 0, generationsPerStep: 3 }, 1)).toEqual({ delayMs: 0, generationsPerStep: 6 });
  expect(nextSpeed({ delayMs: 0, generationsPerStep: 3 }, -1)).toEqual({ delayMs: 0, generationsPerStep: 1 });
  expect(nextSpeed({ delayMs: 0, generationsPerStep: 1 }, -1)).toEqual({
    delayMs: 16,
    generationsPerStep: 1,
  });
  expect(nextSpeed({ delayMs: 0, generationsPerStep: 2 ** 52 }, 1)).toBeNull();
});

test('nothing is faster than hyperspeed, and slower ends it', () => {
  const speed = { delayMs: 50, generationsPerStep: 4 };
  const hyper = { ...speed, hyperspeed: true };
  expect([nextSpeed(hyper, 1), nextSpeed(hyper, -1)]).toEqual([null, speed]);
});
