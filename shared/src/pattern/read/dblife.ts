import { FULL_SIDE } from '../../cells/torus.ts';
import { quoted } from '../../quoted.ts';
import { type Lines, withoutInvisibles } from './lines.ts';
import { type RunPainter, runTooLong } from './run-painter.ts';

/** A command to dblife's editor, such as `2k3h@!`. It only moves the cursor. */
export const DBLIFE_COMMAND = /^[\dhjklyubn]*@!?$/;

/** Reads the current line as a row such as `11.3O`, where a count may stand before each cell. */
export function readCountedRow(lines: Lines, runs: RunPainter, y: number): void {
  const row = withoutInvisibles(lines.source.slice(lines.start, lines.end)).replaceAll('\u2026', '...');
  let x = 0;
  for (const [item, digits, symbol] of row.matchAll(/(?!$)(\d*)(\D?)/g)) {
    const count = Number(digits || 1);
    if (count === 0 || !/[.O*o]/.test(symbol)) {
      throw lines.refusal(
        `Unexpected ${quoted(item)} in a row of cells: "." is dead and "O" alive, and a count may come before either.`,
      );
    }
    if (x + count > FULL_SIDE) throw runTooLong(lines);
    if (symbol !== '.') runs.add(x, y, count);
    x += count;
  }
}
