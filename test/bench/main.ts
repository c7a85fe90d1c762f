// Usage: pnpm bench [NAME [ARGUMENT ...]]. Each NAME is a file NAME.bench.ts in this folder.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const SUFFIX = '.bench.ts';
/** Lets a benchmark's worker threads run from source. */
const WORKERS = new URL('../support/typescript-workers.js', import.meta.url).href;
const names = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

const [asked, ...rest] = process.argv.slice(2);
if (asked && !names.includes(asked)) {
  console.error(`No benchmark is called "${asked}". There are: ${names.join(', ')}.`);
  process.exit(2);
}

const inOrder = names.toSorted((a, b) => Number(b === 'engine') - Number(a === 'engine'));
for (const name of asked ? [asked] : inOrder) {
  console.log(`\n## ${name}\n`);
  const file = fileURLToPath(new URL(name + SUFFIX, import.meta.url));
  const { status } = spawnSync(process.execPath, [...process.execArgv, '--import', WORKERS, file, ...rest], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
