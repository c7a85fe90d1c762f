import type { Point } from '@colife/shared/cells/torus.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { type Piece, pieceOf } from '../../../tools/piece.ts';

export type ChatPart = { text: string; cell?: Point; piece?: Piece; rle?: string };

const MOST_CHUNKS = 64;
const WHOLE = String.raw`([-−]?\d{1,10})`;
/** A line of chat has no line breaks: a pasted one has become a space, or nothing. */
const HEADED = String.raw`(\bx ?= ?\d+, ?y ?= ?\d+(?:, ?rule ?= ?[^\s!]+)?)\s+([\dbo$.A-Xp-y ]+!)`;
/** Without a header it needs a count or a second row, or "boo!" would be a pattern. */
const BARE = String.raw`(?<![\w$])((?=[bo]*[\d$])[\dbo$]*o[\dbo$]*!)`;
const PART = new RegExp(
  [
    String.raw`(?:\[code\]\s*)?(?:${HEADED}|${BARE})(?:\s*\[/code\])?`,
    String.raw`\( ?${WHOLE} ?, ?${WHOLE} ?\)`,
    String.raw`\bx ?= ?${WHOLE},? ?y ?= ?${WHOLE}\b`,
    String.raw`(?<=\bat )${WHOLE} ?, ?(?!000)${WHOLE}\b`,
  ].join('|'),
  'g',
);

/** A chat line as plain text, coordinates and patterns. The parts' texts add up to the line. */
export function chatParts(line: string): ChatPart[] {
  const parts: ChatPart[] = [];
  let end = 0;
  for (const { 0: text, index, 1: header, 2: body, 3: bare, ...match } of line.matchAll(PART)) {
    parts.push({ text: line.slice(end, index) });
    end = index + text.length;
    const [x, y] = [4, 5, 6, 7, 8, 9].flatMap((at) => (match[at] ? Number(match[at].replace('−', '-')) : []));
    parts.push(x === undefined ? patternPart(text, bare ?? `${header}\n${body}`) : { text, cell: { x, y } });
  }
  return [...parts, { text: line.slice(end) }].filter(({ text }) => text !== '');
}

function patternPart(text: string, rle: string): ChatPart {
  try {
    const piece = pieceOf(parsePattern(rle, { maxChunks: MOST_CHUNKS }));
    return piece ? { text, piece, rle } : { text };
  } catch {
    return { text };
  }
}
