import { getSystemErrorMap } from 'node:util';
import { printable } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';

export type ReportRow = [label: string, value: string | null];

/** Prints a result as JSON, or as a table for people. Rows without a value are left out. */
export function printResult(json: boolean | undefined, result: object | null, rows: ReportRow[]): void {
  const table = rows.flatMap(([label, value]) =>
    value === null ? [] : `${label.padEnd(14)}${printable(value)}`,
  );
  process.stdout.write(`${json ? JSON.stringify(result) : table.join('\n')}\n`);
}

export function printWarnings(warnings: (string | null)[]): void {
  for (const warning of warnings) if (warning) process.stderr.write(`colife: warning: ${warning}\n`);
}

/** Turns the system's complaint about a file into a refusal. Any other error passes through. */
export function fileRefusal(error: unknown, action: string): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new Refusal('bad-request', `Cannot ${action}: ${reason}.`) : error;
}
