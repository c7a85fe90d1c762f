import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sleep } from './threads.ts';

test('a thread sleeps only while the word holds the expected value', () => {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
  new Uint32Array(memory.buffer)[2] = 2 ** 31;
  expect([0, -(2 ** 31)].map((expected) => sleep.call(memory, 8, expected, 0))).toEqual([false, true]);
});

// It would spoil a step only now and then, when a thread has lost its core.
test.each(['chunks', 'hashlife'])(
  'the kernel of %s does without the instruction that Node 20 gets wrong',
  (name) => {
    const folder = new URL(`./${name}/assembly/`, import.meta.url);
    const waits = (file) => readFileSync(new URL(file, folder), 'utf8').includes('atomic.wait');
    expect(readdirSync(folder).filter(waits)).toEqual([]);
  },
);
