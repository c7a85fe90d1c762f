import { DBLIFE_COMMAND, readCountedRow } from './dblife.ts';
import { HASH_ROW, typedMarks } from './detect.ts';
import type { Draft } from './draft.ts';
import { Lines, lineRefusal, type Passage } from './lines.ts';
import { LIVE_MARKS, readPictureRow } from './picture-row.ts';
import { RunPainter } from './run-painter.ts';

const UNEVEN = 'The rows are indented unevenly. Write dead cells as ".", not as spaces.';

/** One line a row: plaintext, a typed grid, or dblife. */
export function readPlaintext(passage: Passage, draft: Draft): void {
  const lines = new Lines(passage);
  const typed = typedMarks(passage);
  const runs = new RunPainter(draft);
  let y = 0;
  let indent = 0;
  let unevenLine: number | undefined;
  let isDoubtful = false;
  let hasDead = false;
  let mayCount = false;
  let hasHashNote = false;
  while (lines.next()) {
    const text = lines.text();
    if (lines.first === '!') {
      const [, key, note] = /^!(?:(name|author)\s*:)?(.*)$/is.exec(text) ?? [];
      draft.addNote(key ? (key.toLowerCase() as 'name' | 'author') : 'comment', note);
      mayCount = !typed;
    } else if (lines.first === '#' && !(typed === LIVE_MARKS.hash && (y > 0 || HASH_ROW.test(text)))) {
      draft.addHashNote(text);
      hasHashNote = true;
    } else if (text === '' || DBLIFE_COMMAND.test(text)) {
      mayCount ||= text !== '' && !typed;
      if (y > 0) y++;
    } else {
      if (y > 0 && lines.indent !== indent) {
        unevenLine ??= lines.number;
        // A selection that starts at the first cell leaves only the first row without its indentation.
        isDoubtful ||= y > 1 || indent > 0;
      }
      indent = lines.indent;
      if (y === 0 && hasHashNote && /^#+$/.test(text))
        draft.warn(
          `Line ${lines.number}: This line was read as live cells, but may belong to the comment above.`,
        );
      if (mayCount && /\d/.test(text)) {
        readCountedRow(lines, runs, y++);
        hasDead = true;
      } else {
        hasDead = readPictureRow(lines, draft, 0, y++, typed) || hasDead;
      }
    }
  }
  runs.finish();
  // In a picture without dots, the spaces are likely meant as dead cells.
  if (unevenLine && !hasDead) throw lineRefusal(unevenLine, UNEVEN, 'bad-pattern');
  if (isDoubtful) draft.warn(`Line ${unevenLine}: ${UNEVEN}`);
}
