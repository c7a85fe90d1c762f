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
  expect(meter.taskAt(10_000, 0.1)).toMatchObject({ generationsPerSecond: 10_000, remainingMs: 90_000 });
  expect(meter.taskAt(20_000, 0.1)).toMatchObject({ generationsPerSecond: 5000, remainingMs: 180_000 });
  meter.taskAt(21_000, 0.2);
  expect(meter.taskAt(25_000, 0.6)).toMatchObject({ generationsPerSecond: 100_000, remainingMs: 4000 });
});
