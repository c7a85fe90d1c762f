import { oneLine } from './fields.ts';

/** A file's comments can run to pages, and only their start stands in for a brief. */
const FILE_LINES = 6;
const FILE_CHARACTERS = 400;

/** The brief of a room whose host has written none: the start of its file's comments. */
export function briefFromComments(comments: readonly string[]): string {
  const lines = comments
    .slice(0, 100)
    .map((line) => oneLine(line.slice(0, 2 * FILE_CHARACTERS)))
    .filter((line) => /[\p{L}\p{N}]/u.test(line));
  const text = lines.slice(0, FILE_LINES).join('\n');
  if (lines.length <= FILE_LINES && text.length <= FILE_CHARACTERS) return text;
  // Half a word could be half a link, so the cut is at a space where there is one.
  const whole =
    text.length > FILE_CHARACTERS ? text.slice(0, FILE_CHARACTERS).replace(/\s+\S*$|\p{Cs}$/u, '') : text;
  return `${whole} …`;
}
