import type { Cells } from '../../cells/cells.ts';
import { gridSuffix } from '../golly-grid.ts';
import type { Pattern } from '../pattern.ts';
import { forEachRun, forEachStateRun, frameOf, hasStates } from './frame.ts';
import { commentsWithLabels } from './label-comments.ts';
import { hashNotes } from './note-lines.ts';
import { ruleLines } from './rule-lines.ts';
import { TextBuffer } from './text-buffer.ts';

const MAX_COLUMNS = 70;
const STATE_TAGS = ['', ...'pqrstuvwxy'].flatMap((prefix) =>
  [...'ABCDEFGHIJKLMNOPQRSTUVWX'].map((letter) => prefix + letter),
);

export function writeRle(pattern: Pattern): string {
  const { box, cells } = frameOf(pattern);
  const position = pattern.positioned || pattern.size ? ` Pos=${box.x},${box.y}` : '';
  const generation = pattern.generation ? ` Gen=${pattern.generation}` : '';
  const rule = ruleLines(pattern);
  return [
    position || generation ? `#CXRLE${position}${generation}\n` : '',
    hashNotes({ ...pattern, comments: commentsWithLabels(pattern, box) }),
    `x = ${box.width}, y = ${box.height}, rule = ${rule.title}${gridSuffix(pattern)}\n`,
    writeBody(cells(), hasStates(pattern)),
    rule.file,
  ].join('');
}

function writeBody(cells: Cells, withStates: boolean): string {
  const text = new TextBuffer();
  let lineStart = 0;
  let nextX = 0;
  let nextY = 0;

  function addItem(count: number, tag: string): void {
    const digits = count === 1 ? '' : String(count);
    if (text.length - lineStart + digits.length + tag.length > MAX_COLUMNS) {
      text.add('\n');
      lineStart = text.length;
    }
    text.add(digits);
    text.add(tag);
  }

  (withStates ? forEachStateRun : forEachRun)(cells, (x, y, length, state = 1) => {
    if (y > nextY) {
      addItem(y - nextY, '$');
      nextX = 0;
      nextY = y;
    }
    if (x > nextX) addItem(x - nextX, withStates ? '.' : 'b');
    addItem(length, withStates ? STATE_TAGS[state - 1] : 'o');
    nextX = x + length;
  });
  addItem(1, '!');
  return `${text}\n`;
}
