import { expect, test } from 'vitest';
import { StepSize } from './step-size.ts';
import { TaskMeter } from './task-meter.ts';

/** The steps of a run, for ticks that take as long as `cost` says. */
function stepsOf(speed, ticks, cost, repeats = false) {
  const size = new StepSize();
  let generation = 0;
  return Array.from({ length: ticks }, (_, tick) => {
    const step = size.next(speed, generation);
    generation += step;
    size.ticked(cost(step, tick), generation, repeats);
    return step;
  });
}

const HYPER = { delayMs: 500, generationsPerStep: 3, hyperspeed: true };

test('hyperspeed goes by powers of two, and without it the step stays', () => {
  expect(stepsOf(HYPER, 5, () => 1)).toEqual([3, 4, 8, 16, 32]);
  expect(stepsOf({ ...HYPER, hyperspeed: false }, 3, () => 1)).toEqual([3, 3, 3]);
  expect(stepsOf(HYPER, 3, () => 1, true)).toEqual([3, 3, 3]);
});

test('it settles at the largest step that is on time, and seldom tries more', () => {
  const steps = stepsOf(HYPER, 110, (step) => step * 3).slice(10);
  expect(new Set(steps)).toEqual(new Set([128, 256, 32_768]));
  expect(steps.filter((step) => step === 32_768).length).toBe(1);
  expect(steps.filter((step) => step === 256).length).toBeLessThanOrEqual(11);
});

test('it leaps over steps that are late, to where jumps are quick', () => {
  const steps = stepsOf(HYPER, 12, (step) => (step < 10_000 ? step * 3 : 100));
  expect(steps.slice(6)).toEqual([128, 256, 32_768, 32_768, 65_536, 131_072]);
});

test('it retreats fast from a step that has become hopeless, but not below its start', () => {
  const steps = stepsOf(HYPER, 16, (_, tick) => (tick < 11 ? 1 : 3000));
  expect(steps.slice(11)).toEqual([4096, 256, 16, 3, 3]);
});

test('it starts again after a rewind, and stops exactly at the last generation', () => {
  const size = new StepSize();
  size.ticked(1, size.next(HYPER, 0), false);
  expect([size.next(HYPER, 3), size.next(HYPER, 0), size.next(HYPER, 2 ** 53 - 3)]).toEqual([4, 3, 2]);
});

test('a task goes by its recent pace, also when it moves in rare jumps', () => {
  const meter = new TaskMeter('Step', 0, 1e6);
  expect(meter.taskAt(250, 0)).toEqual({ title: 'Step', progress: 0 });
  expect(meter.taskAt(10_000, 0.1)).toEqual({ title: 'Step', progress: 0.1, generationsPerSecond: 10_000 });
  expect(meter.taskAt(20_000, 0.1).generationsPerSecond).toBe(5000);
  meter.taskAt(21_000, 0.2);
  expect(meter.taskAt(25_000, 0.6).generationsPerSecond).toBe(100_000);
});

/** Each time left that is shown during a task, as a multiple of the true one. */
function estimatesOf(totalMs, progressAt) {
  const meter = new TaskMeter('Step', 0, 1e12);
  const estimates = [];
  for (let time = 250; time < totalMs; time += 250) {
    const { remainingMs } = meter.taskAt(time, progressAt(time / totalMs));
    if (remainingMs !== undefined) estimates.push(remainingMs / (totalMs - time));
  }
  return estimates;
}

test.for([3000, 18_000, 600_000])('a jump of %i ms that gathers speed shows no time left', (totalMs) => {
  expect(estimatesOf(totalMs, (share) => 2 ** (40 * (share - 1)))).toEqual([]);
  expect(estimatesOf(totalMs, (share) => share * 1e-7)).toEqual([]);
});

test('steady work shows its true time left from the fourth second on', () => {
  const estimates = estimatesOf(20_000, (share) => share);
  expect(estimates).toEqual(Array(64).fill(expect.closeTo(1, 1)));
});
