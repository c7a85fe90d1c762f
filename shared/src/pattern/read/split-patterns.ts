// A post may hold several patterns: in code blocks of their own, or as one RLE below another.
import { COLOUR_LINE } from '../colour-lines.ts';
import { detectFormat, findRleHeader, laterBlocks, type ReadFormat } from './detect.ts';
import { Lines, type Passage } from './lines.ts';
import { startsWithHeader } from './rle-header.ts';

export const MOST_PATTERNS = 100;

/** At least one, with the format of the first. */
export function splitPatterns(source: string): { format: ReadFormat; passages: Passage[] } {
  const { format, passage } = detectFormat(source);
  const passages = [
    ...(format === 'rle' ? splitRle(passage) : [passage]),
    ...laterBlocks(passage).flatMap(splitRle),
  ];
  return { format, passages: passages.slice(0, MOST_PATTERNS) };
}

/** Numbers the lines only of the first, since the others are read as texts of their own. */
function splitRle(passage: Passage): Passage[] {
  const parts: Passage[] = [];
  let rest = passage;
  for (
    let next = startOfNext(rest);
    next !== null && parts.length < MOST_PATTERNS;
    next = startOfNext(rest)
  ) {
    parts.push({ ...rest, end: next });
    rest = { ...rest, start: next, firstLine: 1 };
  }
  return [...parts, rest];
}

/** Where the first header after the final `!` starts, with the `#` lines right above it. */
function startOfNext(passage: Passage): number | null {
  const lines = new Lines({ ...passage, start: endOfBody(passage) });
  let notesStart: number | null = null;
  while (lines.next()) {
    if (/x/i.test(lines.first) && startsWithHeader(lines)) return notesStart ?? lines.start;
    const isNote = lines.first === '#' && !passage.source.startsWith(COLOUR_LINE, lines.start);
    notesStart = isNote ? (notesStart ?? lines.start) : null;
  }
  return null;
}

/** A body may have millions of lines, so it is searched and not walked. */
function endOfBody(passage: Passage): number {
  const { source, start, end } = passage;
  const signs = /!|#.*/g;
  signs.lastIndex = findRleHeader(passage) ?? start;
  for (let sign = signs.exec(source); sign && sign.index < end; sign = signs.exec(source))
    if (sign[0] === '!') return signs.lastIndex;
  return end;
}
