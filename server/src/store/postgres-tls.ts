// The TLS settings of a database URL, read as psql reads them. pg's own reading is less safe in places:
// it does not try TLS unasked, and it ignores PGSSLROOTCERT and the files in ~/.postgresql.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { quoted } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';

export interface DatabaseTls {
  /** The URL without the parameters that were read here. */
  connectionString: string;
  ssl: ConnectionOptions | false;
  /** Nobody has asked for TLS, so a server that offers none is used without it. */
  optional: boolean;
}

const MODES = ['disable', 'allow', 'prefer', 'require', 'no-verify', 'verify-ca', 'verify-full'];
/** What pg's own parameter `ssl` means. */
const MODE_OF_SSL: Record<string, string> = {
  true: 'verify-full',
  1: 'verify-full',
  0: 'disable',
  false: 'disable',
};
const PUBLIC_AUTHORITIES = 'system';

export function readDatabaseTls(url: string): DatabaseTls {
  const [address, ...query] = url.split('?');
  const parameters = new URLSearchParams(query.join('?'));
  function take(name: string): string | undefined {
    const value = parameters.getAll(name).at(-1);
    parameters.delete(name);
    return value || process.env[`PG${name.toUpperCase()}`] || undefined;
  }
  function takeFile(name: string, usualName: string): string | undefined {
    const usual = join(homedir(), '.postgresql', usualName);
    return take(name) ?? (existsSync(usual) ? usual : undefined);
  }

  const namesFile = ['sslrootcert', 'sslcert'].some((name) => parameters.has(name));
  const root = takeFile('sslrootcert', 'root.crt');
  const files = {
    ca: root === PUBLIC_AUTHORITIES ? undefined : root,
    crl: takeFile('sslcrl', 'root.crl'),
    cert: takeFile('sslcert', 'postgresql.crt'),
    key: takeFile('sslkey', 'postgresql.key'),
  };
  const ssl = take('ssl');
  if (ssl && !parameters.has('sslmode')) parameters.set('sslmode', MODE_OF_SSL[ssl] ?? ssl);
  const mode = take('sslmode') ?? (namesFile || root === PUBLIC_AUTHORITIES ? 'verify-full' : 'allow');
  if (!MODES.includes(mode)) {
    throw new Refusal('bad-request', `The sslmode ${quoted(mode)} is none of ${MODES.join(', ')}.`);
  }

  const connectionString = `${address}?${parameters}`;
  if (mode === 'disable') return { connectionString, ssl: false, optional: false };
  const contents = Object.entries(files).flatMap(([name, file]) =>
    file ? [[name, readFileSync(file)]] : [],
  );
  // A public authority signs for anyone, so its word counts only together with the host's name.
  const anyName = mode !== 'verify-full' && files.ca !== undefined;
  return {
    connectionString,
    ssl: {
      ...Object.fromEntries(contents),
      rejectUnauthorized: mode.startsWith('verify') || (root !== undefined && mode !== 'no-verify'),
      ...(anyName && { checkServerIdentity: () => undefined }),
    },
    optional: mode === 'allow',
  };
}
