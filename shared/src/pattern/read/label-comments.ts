// LifeViewer's labels: `[[ LABEL x y zoom "text" ]]` in a comment, counted from the first cell of the RLE.
import { printable } from '../../quoted.ts';
import { type Label, LONGEST_LABEL, MOST_LABELS } from '../labels.ts';
import type { Pattern } from '../pattern.ts';

const NUMBER = String.raw`-?\d{1,10}(?:\.\d{1,20})?`;
/** A closed POLYLINE of four corners right before it makes the label a box. */
const LABEL = new RegExp(
  String.raw`(?:\bPOLYLINE (\S{1,11}) (\S{1,11}) (\S{1,11}) \2 \3 (\S{1,11}) \1 \4 \1 \2 \d{1,3} )?` +
    String.raw`\bLABEL\s{1,20}(${NUMBER})\s{1,20}(${NUMBER})(?:\s{1,20}(?:${NUMBER}|FIXED)){1,5}\s{1,20}"((?:[^"\\]|\\.){1,500})"`,
  'g',
);

/** The labels of an RLE file, where its cells are, and the comments that are left without them. */
export function takeLabels({ comments, corner }: Pattern): { comments: string[]; labels: Label[] } {
  if (!corner) return { comments, labels: [] };
  const labels: Label[] = [];
  let inScript = false;
  const take = (command: string, ...groups: string[]): string => {
    const [left, top, right, bottom, x, y] = groups.slice(0, 6).map((number) => Math.round(Number(number)));
    const text = printable(groups[6].replace(/\\(.)/g, (_, sign) => (sign === 'n' ? ' ' : sign))).trim();
    if (labels.length === MOST_LABELS || text === '') return command;
    const box =
      right > left && bottom > top && Number.isSafeInteger(left + top + right + bottom)
        ? { x: left, y: top, width: right - left, height: bottom - top }
        : { x, y, width: 1, height: 1 };
    labels.push({
      ...box,
      x: corner.x + box.x,
      y: corner.y + box.y,
      text: text.slice(0, LONGEST_LABEL),
    });
    return '';
  };
  const rest = comments.flatMap((comment) => {
    const [opens, closes] = [comment.lastIndexOf('[['), comment.lastIndexOf(']]')];
    const left = inScript || opens >= 0 ? comment.replace(LABEL, take) : comment;
    if (opens !== closes) inScript = opens > closes;
    return left !== comment && /^\s*(\[\[\s*\]\])?$/.test(left.trim()) ? [] : [left];
  });
  return { comments: rest, labels };
}
