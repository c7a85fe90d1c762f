import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Slow files start first, in this order, so that quick ones fill the end and no core idles there. */
const SLOW_FIRST = [
  /\/(install|failover|crash)\.test/,
  /\/test\/(browser|service)\//,
  /\/test\/(?!rooms)|simulation/,
];

function rank({ moduleId }: TestSpecification): number {
  const index = SLOW_FIRST.findIndex((pattern) => pattern.test(moduleId));
  return index < 0 ? SLOW_FIRST.length : index;
}

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ['{shared,server,client}/src/**/*.test.ts', 'test/**/*.test.ts'],
    execArgv: ['--import', new URL('./test/support/typescript-workers.js', import.meta.url).href],
    // One more than the cores, since at most times some suite only waits for a lease, a restart or a page.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    sequence: { sequencer: SlowFirst },
    // Only a guard against hangs: no test measures time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
