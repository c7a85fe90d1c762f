import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_SETTINGS } from '../service/settings.ts';

/** A flag that its COLIFE_* variable can also set. */
export function flag<Value>(
  usage: string,
  description: string,
  parse?: (text: string, earlier: Value) => Value,
): Option {
  const option = new Option(usage, description);
  if (parse) option.argParser(parse);
  return option.env(`COLIFE_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function numberIn(
  least: number,
  most: number,
  kind: 'whole' | 'any' = 'whole',
): (text: string) => number {
  return (text) => {
    const form = kind === 'whole' ? /^\d+$/ : /^\d*\.?\d+$/;
    if (form.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Expected a ${kind === 'whole' ? 'whole ' : ''}number from ${least} to ${most}.`,
    );
  };
}

/** An empty value would quietly mean every address, or the current folder. */
export function notBlank(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('Expected a value.');
  return text;
}

export function parseOrigin(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError('Expected a URL with no path, such as http://10.0.0.5:8080.');
}

export interface StoreOptions {
  data: string;
  databaseUrl?: string;
}

export function dataFlag(): Option {
  return flag('--data <dir>', 'the folder of the SQLite store', notBlank).default(DEFAULT_SETTINGS.data);
}

/** Not checked here, since commander would print a wrong value, password and all. */
export function databaseUrlFlag(description: string): Option {
  return flag('--database-url <url>', description);
}
