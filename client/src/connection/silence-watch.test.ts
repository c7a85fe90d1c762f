import { expect, test } from 'vitest';
import { FakeClock } from '../../../test/support/fake-clock.ts';
import { SilenceWatch } from './silence-watch.ts';

function watched() {
  const clock = new FakeClock();
  const watch = new SilenceWatch(clock);
  const log: [string, number][] = [];
  const start = () => {
    const startedAt = clock.now();
    const note = (what: string) => log.push([what, clock.now() - startedAt]);
    watch.start({
      probe: () => note('probe'),
      silent: (isSilent) => note(isSilent ? 'silent' : 'heard'),
      giveUp() {
        note('give up');
        watch.stop();
      },
    });
  };
  const talk = async (seconds: number) => {
    for (let second = 0; second < seconds; second++) {
      await clock.advance(1000);
      watch.heard();
    }
  };
  start();
  return { clock, watch, log, start, talk };
}

test('a connection that talks is asked nothing, and silence is said within 6 seconds', async () => {
  const { clock, log, talk } = watched();
  await talk(20);
  await clock.advance(60_000);
  expect(log).toEqual([
    ['probe', 23_000],
    ['silent', 25_000],
    ['give up', 28_000],
  ]);
});

test('a connection that only stalled is kept', async () => {
  const { clock, log, talk } = watched();
  await clock.advance(6000);
  await talk(20);
  expect(log).toEqual([
    ['probe', 3000],
    ['silent', 5000],
    ['heard', 7000],
  ]);
});

test('a slow connection gets longer each time, until one has worked for a while', async () => {
  const { clock, log, start, talk } = watched();
  for (const workingSeconds of [0, 0, 10]) {
    await clock.advance(60_000);
    start();
    await talk(workingSeconds);
  }
  await clock.advance(60_000);
  const times = (wanted: string) => log.flatMap(([what, ms]) => (what === wanted ? [ms] : []));
  expect(times('silent')).toEqual([5000, 5000, 5000, 15_000]);
  expect(times('give up')).toEqual([8000, 16_000, 32_000, 18_000]);
});
