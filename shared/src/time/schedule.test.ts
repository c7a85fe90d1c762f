import { expect, test } from 'vitest';
import { FakeClock } from '../../../test/support/fake-clock.ts';
import { Schedule } from './schedule.ts';

function ticking(costMs) {
  const clock = new FakeClock();
  const times = [];
  const schedule = new Schedule(
    clock,
    async () => {
      times.push(clock.now());
      await new Promise((resolve) => clock.after(costMs(times.length), resolve));
      schedule.advanced(2);
    },
    500,
  );
  return { clock, times, schedule };
}

test('the delay is from one tick to the next, whatever a tick costs', async () => {
  const { clock, times, schedule } = ticking((tick) => tick % 7);
  schedule.run(20);
  await clock.advance(9999);
  expect(times).toEqual(Array.from({ length: 500 }, (_, tick) => tick * 20));
  expect(schedule.generationsPerSecond).toBeCloseTo(100, 0);
  expect(schedule.onSchedule).toBe(true);
});

test('ticks that were missed are not made up', async () => {
  const { clock, times, schedule } = ticking((tick) => (tick === 1 ? 1000 : 1));
  schedule.run(100);
  await clock.advance(1250);
  expect(times).toEqual([0, 1000, 1001, 1100, 1200]);
});

test('a room that is too slow says so, and stops saying so when it has caught up', async () => {
  const { clock, schedule } = ticking((tick) => (tick < 150 ? 60 : 1));
  schedule.run(50);
  await clock.advance(8000);
  expect(schedule.onSchedule).toBe(false);
  expect(schedule.generationsPerSecond).toBeCloseTo(33.3, 0);
  await clock.advance(12_000);
  expect(schedule.onSchedule).toBe(true);
});

test('a slow pace is on schedule, and a shorter delay takes effect at once', async () => {
  const { clock, times, schedule } = ticking(() => 1);
  schedule.run(60_000);
  await clock.advance(150_000);
  expect(schedule.onSchedule).toBe(true);
  schedule.run(100);
  await clock.advance(150);
  expect(times).toEqual([0, 60_000, 120_000, 150_000, 150_100]);
});

test('time run leaves out the pauses', async () => {
  const { clock, schedule } = ticking(() => 1);
  schedule.run(100);
  await clock.advance(1000);
  schedule.stop();
  await clock.advance(5000);
  expect([schedule.runMs, schedule.generationsPerSecond]).toEqual([1500, 0]);
});
