import { Cells } from '@colife/shared/cells/cells.ts';
import { invoke, remote } from '@colife/shared/remote.ts';
import { expect, onTestFinished, test, vi } from 'vitest';
import { solid } from '../../../test/support/costly-requests.ts';
import { hungUp, onBehalfOf } from '../memory/requester.ts';
import { ServerMemory } from '../memory/server-memory.ts';
import { PatternJobs } from './pattern-jobs.ts';
import { patternThread } from './pattern-thread.ts';

/** Large jobs stay under way until the test ends them, one at a time. */
function setUp() {
  const memory = new ServerMemory(2 ** 30);
  const running = [];
  const startThread = () => {
    let fail = () => {};
    const send = async (call) => {
      const [, , mustBeSmall] = call.parameters;
      if (!mustBeSmall) {
        await new Promise((resolve, reject) => {
          running.push(resolve);
          fail = () => running.pop() && reject(new Error('The worker is gone.'));
        });
      }
      return invoke(patternThread, call);
    };
    return { api: remote(send), ended: new Promise(() => {}), close: async () => fail() };
  };
  const jobs = new PatternJobs({ chunksPerRoom: 1e6 }, console, startThread, memory);
  const done = [];
  const ask = (name, pattern, signal = new AbortController().signal) =>
    jobs.seed({ pattern }, { ...onBehalfOf(name[0]), signal }).then(
      () => done.push(name),
      ({ message }) => done.push(`${name}: ${message}`),
    );
  const finishLargeJob = async () => {
    await expect.poll(() => running.length).toBe(1);
    running.pop()();
  };
  return { memory, done, ask, finishLargeJob };
}

test('small jobs wait for no large one, and large ones take turns by address', async () => {
  const { memory, done, ask, finishLargeJob } = setUp();
  const large = ['a1', 'a2', 'a3', 'b1', 'b2'].map((name) => ask(name, solid(11)));
  await Promise.all([ask('a-small', 'o!'), ask('c-empty', undefined)]);
  expect(done.splice(0).sort()).toEqual(['a-small', 'c-empty']);
  for (const _ of large) await finishLargeJob();
  await Promise.all(large);
  expect([done, memory.used]).toEqual([['a1', 'b1', 'a2', 'b2', 'a3'], 0]);
});

test('a job that nobody waits for is stopped, whether it runs or waits', async () => {
  const { memory, done, ask, finishLargeJob } = setUp();
  const hangUp = new AbortController();
  const dropped = [ask('a1', solid(11), hangUp.signal), ask('a2', solid(11), hangUp.signal)];
  const wanted = ask('a3', solid(11));
  await ask('a-small', 'o!');
  hangUp.abort(hungUp());
  await Promise.all(dropped);
  await finishLargeJob();
  await wanted;
  const cut = ': The request was cut off.';
  expect([done.sort(), memory.used]).toEqual([['a-small', `a1${cut}`, `a2${cut}`, 'a3'], 0]);
});

test.for([
  ['macrocell', solid(15)],
  ['RLE', `x = 0, y = 0\n${'32768o$'.repeat(32_768)}!`],
])('a short %s file that would fill the memory is refused before it is expanded', ([, pattern]) => {
  const open = vi.spyOn(Cells.prototype, 'open');
  onTestFinished(() => open.mockRestore());
  const call = { method: 'seed', parameters: [{ pattern }, 2e6] };
  const account = new ServerMemory(2 ** 30).openAccount();
  expect(() => patternThread.run(call, account.shared, false)).toThrow(/1,024 MiB \(--memory-mib\)/);
  expect(open).not.toHaveBeenCalled();
});
