import { availableParallelism } from 'node:os';
import { defaultExclude, defineConfig } from 'vitest/config';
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

/** These start no server or browser. */
const IN_PROCESS = ['{shared,server,client}/src/**/*.test.ts', 'test/rooms/**/*.test.ts'];
/** Those of them that take many seconds, mostly on random cases. */
const LONG = [
  '**/*{simulation,fuzz}*.test.ts',
  '**/{families,fate,timeline,universe,verdict,private-model,broadcast,past,viewing,edit-wait}.test.ts',
];
/** Those that may replace a module or a global. The others share what their worker has loaded. */
const REPLACING = [
  'client/src/**/*.test.ts',
  'shared/src/rule/families/*.test.ts',
  'test/rooms/{boards,tools-*}.test.ts',
];
/** These start servers, browsers and other programs. */
const WITH_PROGRAMS = ['test/*.test.ts', 'test/!(rooms|node_modules)/**/*.test.ts'];

// A project that extended the root would take its `maxWorkers` too, and ignore the flag.
function project(
  name: string,
  isolate: boolean,
  include: string[],
  exclude: string[],
  globalSetup: string[] = [],
) {
  return {
    test: {
      name,
      isolate,
      include,
      globalSetup,
      experimental: { fsModuleCache: true },
      unstubEnvs: true,
      exclude: [...defaultExclude, ...exclude],
      execArgv: ['--import', new URL('./test/support/typescript-workers.js', import.meta.url).href],
      // Only a guard against hangs: no test measures time.
      testTimeout: 120_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 30_000, interval: 25 } },
    },
  };
}

export default defineConfig({
  test: {
    projects: [
      project('quick', false, IN_PROCESS, [...LONG, ...REPLACING]),
      project('quick-isolated', true, REPLACING, LONG),
      project('long', true, LONG, WITH_PROGRAMS),
      project('programs', false, WITH_PROGRAMS, [], ['test/support/shared-postgres.ts']),
    ],
    // One more than the cores, since at most times some suite only waits for a lease, a restart or a page.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    sequence: { sequencer: SlowFirst },
  },
});
