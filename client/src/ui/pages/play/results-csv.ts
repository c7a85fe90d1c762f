import type { ResultRow } from '@colife/shared/protocol/game.ts';
import { stringify } from 'csv-stringify/browser/esm/sync';

/** A spreadsheet would make a number or a date of such a name. */
const FIGURES_ONLY = /^[\d(.$€£][\d\s.,:/%()eE+-]*$/;

export function resultsCsv(rows: ResultRow[]): string {
  const lines = rows.map(({ round, name, entry, met, score, why }) => [
    round,
    FIGURES_ONLY.test(name) ? `'${name}` : name,
    entry.length,
    met ? 'yes' : 'no',
    score,
    why,
    entry.map((cell) => `(${cell.join(' ')})`).join(' '),
  ]);
  const columns = ['Round', 'Name', 'Cells', 'Met', 'Score', 'Result', 'Entry'];
  return stringify([columns, ...lines], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_string: true,
  });
}
