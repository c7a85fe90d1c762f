import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { type InlineConfig, type Plugin, build as viteBuild } from 'vite';

function fromRoot(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

const MIRROR_ADDRESS = /new URL\('[./\w]+\/mirror\.worker\.ts', import\.meta\.url\)/;

/**
 * Vite bundles each worker by itself, so a room would fetch the code for cells and rules twice. As an entry of the
 * page's own build, the mirror's worker shares those files with the page.
 */
const mirrorSharesChunks: Plugin = {
  name: 'mirror-shares-chunks',
  apply: 'build',
  enforce: 'pre',
  transform: {
    filter: { code: MIRROR_ADDRESS },
    handler(code) {
      const chunk = this.emitFile({ type: 'chunk', id: fromRoot('client/src/connection/mirror.worker.ts') });
      return code.replace(MIRROR_ADDRESS, `import.meta.ROLLUP_FILE_URL_${chunk}`);
    },
  },
};

/** Each stroke of an icon comes with a random key, which Preact does not need and gzip cannot pack. */
const iconsWithoutKeys: Plugin = {
  name: 'icons-without-keys',
  apply: 'build',
  transform: {
    filter: { id: /lucide-preact.*\/icons\// },
    handler: (code) => code.replace(/,\s+key: "\w+"/g, ''),
  },
};

export const PAGE_CONFIG: InlineConfig = {
  configFile: false,
  root: fromRoot('client'),
  logLevel: 'warn',
  // An alias, because a plain `npm install` makes no links between the workspace's packages.
  resolve: { alias: { '@colife/shared': fromRoot('shared/src') } },
  // A worker is one file, so one that has started needs nothing that a deploy could take away.
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting: false } } },
  plugins: [mirrorSharesChunks, iconsWithoutKeys],
  build: {
    outDir: fromRoot('dist/page'),
    emptyOutDir: true,
    // The content security policy allows no script from a data: address.
    assetsInlineLimit: 0,
    // Preloading needs a document, which a worker lacks, and its list of every file would be in the first load.
    modulePreload: false,
    // The licences of what is bundled ask that their notices travel with it.
    license: { fileName: 'licenses.txt' },
  },
};

export async function build(): Promise<void> {
  await viteBuild(PAGE_CONFIG);
  await buildServiceWorker();
}

/** It lists the page's files, so it changes with them, and a browser then fetches the new ones. */
async function buildServiceWorker(): Promise<void> {
  const assets = readdirSync(fromRoot('dist/page/assets')).map((name) => `/assets/${name}`);
  const revision = createHash('sha256').update(assets.sort().join()).digest('hex');
  const files = [
    ...['/solo', '/icon.svg'].map((url) => ({ url, revision })),
    ...assets.map((url) => ({ url, revision: null })),
  ];
  await esbuild.build({
    entryPoints: [fromRoot('client/src/offline.worker.ts')],
    outfile: fromRoot('dist/page/offline.js'),
    bundle: true,
    minify: true,
    define: { OFFLINE_FILES: JSON.stringify(files) },
  });
}
