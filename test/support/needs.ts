import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PROJECT_ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

/** A path in the reference material that lies beside the project. */
export function referencePath(...parts: string[]): string {
  return join(PROJECT_ROOT, '..', 'shared', ...parts);
}

function findProgram(names: string[], extraFolders: string[] = []): string | undefined {
  const folders = [...extraFolders, ...(process.env.PATH ?? '').split(delimiter)];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function debianPostgresFolders(): string[] {
  const root = '/usr/lib/postgresql';
  return existsSync(root) ? readdirSync(root).map((version) => join(root, version, 'bin')) : [];
}

const GOLLY_PATTERNS = process.env.GOLLY_PATTERNS ?? '/usr/share/golly/Patterns';

/** Where each outside program or folder is; undefined when this machine lacks it. */
export const outside = {
  // The shell is the same engine without the browser's own windows, which cost most of a second for each page.
  chromium:
    process.env.CHROMIUM ??
    findProgram(['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome']),
  firefox: process.env.FIREFOX ?? findProgram(['firefox-esr', 'firefox']),
  bgolly: findProgram(['bgolly'], ['/usr/games']),
  'golly patterns': existsSync(GOLLY_PATTERNS) ? GOLLY_PATTERNS : undefined,
  postgresql: findProgram(['initdb'], debianPostgresFolders()),
  pgbouncer: findProgram(['pgbouncer'], ['/usr/sbin']),
  openssl: findProgram(['openssl']),
  nginx: findProgram(['nginx'], ['/usr/sbin']),
  varnish: findProgram(['varnishd'], ['/usr/sbin']),
  wrk: findProgram(['wrk']),
  git: findProgram(['git']),
  '../shared': existsSync(referencePath('patterns', 'populations.json')) ? referencePath() : undefined,
};

export type Need = keyof typeof outside;

export function missing(...wanted: Need[]): Need[] {
  return wanted.filter((need) => outside[need] === undefined);
}
