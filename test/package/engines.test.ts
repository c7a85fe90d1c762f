import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../support/needs.ts';

const read = (file) => readFileSync(join(PROJECT_ROOT, file), 'utf8');

test('every package that is installed runs on every Node that `engines` allows', () => {
  const allowed = JSON.parse(read('package.json')).engines.node;
  const entries = read('pnpm-lock.yaml').split('\n\n');
  const ranges = entries.flatMap((entry) => {
    const range = /engines: \{node: '?([^',}]+)/.exec(entry)?.[1];
    // A build for WebAssembly is installed only where there is no native one.
    return range && !entry.includes('wasm32') ? [[entry.trim().split('\n')[0], range]] : [];
  });
  expect(ranges.length).toBeGreaterThan(100);
  expect(ranges.filter(([, range]) => !subset(allowed, range))).toEqual([]);
});
