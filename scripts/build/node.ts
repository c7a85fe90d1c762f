import { copyFileSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as esbuild from 'esbuild';

/** Everything lands flat in dist, so a module finds its worker beside itself both there and in source. */
function entryPoints(): Record<string, string> {
  const workers = readdirSync('server/src', { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.worker.ts'))
    .map((path) => [basename(path, '.ts'), join('server/src', path)]);
  return Object.fromEntries([
    ['cli', 'server/src/cli/main.ts'],
    ['index', 'shared/src/index.ts'],
    ['client', 'client/src/index.ts'],
    ...workers,
  ]);
}

export async function build(): Promise<void> {
  for (const file of existsSync('dist') ? readdirSync('dist') : []) {
    if (file.endsWith('.js')) rmSync(join('dist', file));
  }
  const { dependencies } = (await import('../../package.json')).default;
  await esbuild.build({
    entryPoints: entryPoints(),
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: Object.keys(dependencies).filter((name) => name !== 'kysely'),
    logLevel: 'warning',
  });
  // Kysely is bundled, since loading its hundreds of files would be the largest cost of a start.
  copyFileSync('node_modules/kysely/LICENSE', 'dist/kysely-license.txt');
}
