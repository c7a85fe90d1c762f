import { quoted } from '../../quoted.ts';
import { Refusal } from '../../refusal.ts';
import { DBLIFE_COMMAND } from './dblife.ts';
import { notPattern } from './decode-text.ts';
import { Lines, type Passage, wholeOf } from './lines.ts';
import { LIVE_MARKS, type LiveMarks } from './picture-row.ts';
import { refuseXlifeInclude } from './unheeded.ts';

export type ReadFormat = 'rle' | 'plaintext' | 'life105' | 'life106' | 'macrocell' | 'mcell' | 'apgcode';

const SIGNATURES: [start: RegExp, format: ReadFormat][] = [
  [/^\[M2\]/i, 'macrocell'],
  [/^#MCell/i, 'mcell'],
  [/^#Life\s*1\.05/i, 'life105'],
  [/^#Life\s*1\.06/i, 'life106'],
];

const WEB_PAGE = /^<(!doctype|html|head|body|\?xml|!--)/i;

const RLE_HEADER = /^x\s*=[^=]*y\s*=/i;
const DAMAGED_HEADER = /^x\s*=/i;
/** After other text on its line, as in `<pre>x = 3, y = 3` or where a chat has joined the lines. */
const INNER_HEADER = /x ?= ?\d+, ?y ?= ?\d/i;
const APGCODE = /^(x[spq]\d+|yl\d+|ov|zz)_\w*$/i;
/** An object's page, such as `catagolue.hatsya.com/object/xq4_153/b3s23`. */
export const CATAGOLUE_ADDRESS: RegExp =
  /^<?(?:https?:\/\/)?(?:\w+\.)?catagolue[\w.-]*\/object\/(\w+)(?:\/([\w-]*))?\/?(?:[?#]\S*|>)?$/i;
/** A word after a fence names a language, unless it is already part of a pattern. */
const CODE_OPENER = /\[code(?:=[^\]]{0,40})?\]|(```|~~~)[`~]*(?: ?(?![bo\d]+$|x[spq]\d+_)[a-z][\w-]*$)?/i;
/** RLE or an apgcode in backticks, in the middle of a sentence. */
const INLINE_CODE = /`([\dbo$]+!|x[spq]\d+_[a-z\d]+)`/;
/** With spaces too, so that such a row is refused and not dropped as a comment. */
export const HASH_ROW = /^[#.\u2026 ]+$/;
const MAX_CODE_BLOCKS = 100;
/** A pattern must show its format within this many characters, so that a flood of junk is refused quickly. */
const OPENING_LENGTH = 2_000_000;

/** Tells the format by content, and finds the pattern in a forum post or chat message. */
export function detectFormat(source: string): { format: ReadFormat; passage: Passage } {
  const whole = wholeOf(source);
  const lines = openingLines(whole);
  if (!lines.nextFilled()) throw new Refusal('bad-pattern', 'The file is empty: it holds no pattern.');
  refuseForeign(lines);
  for (const passage of [...codeBlocks(whole), whole]) {
    const format = formatOf(passage);
    if (format) return { format, passage };
  }
  const inline = inlineCode(whole);
  if (inline) return { format: source[inline.start] === 'x' ? 'apgcode' : 'rle', passage: inline };
  for (const line of opening(whole).match(/^#I\s.*/gm) ?? []) refuseXlifeInclude(line);
  throw new Refusal(
    'bad-pattern',
    `No pattern format was recognised in the text that starts ${quoted(lines.text())}. RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and apgcodes can be read.`,
  );
}

/** The code blocks after this one that hold a pattern too. */
export function laterBlocks({ source, end }: Passage): Passage[] {
  if (end === source.length) return [];
  return codeBlocks(wholeOf(source)).filter((block) => {
    const lines = openingLines(block);
    const isForeign = lines.nextFilled() && WEB_PAGE.test(lines.text());
    return block.start > end && !isForeign && formatOf(block);
  });
}

/** Where in the source the RLE header starts. Undefined if there is none. */
export function findRleHeader(passage: Passage): number | undefined {
  const lines = openingLines(passage);
  let damaged: number | undefined;
  while (lines.nextFilled()) {
    if (startsAs(lines, RLE_HEADER)) return lines.start;
    if (startsAs(lines, DAMAGED_HEADER)) damaged ??= lines.start;
  }
  return damaged ?? (bareFormat(passage) ? undefined : findInnerHeader(passage));
}

/** Lines whose next one is the first below the format's signature, or the very first if there is none. */
export function skipToSignature(passage: Passage): Lines {
  const lines = openingLines(passage);
  while (lines.nextFilled()) {
    if (!signature(lines)) continue;
    const below = new Lines({ ...passage, start: lines.start, firstLine: lines.number });
    below.next();
    return below;
  }
  return new Lines(passage);
}

/** The live cells of a grid that is typed with `#` or `x`. Undefined if the passage is no such grid. */
export function typedMarks(passage: Passage): LiveMarks | undefined {
  const lines = openingLines(passage);
  let marks: LiveMarks | undefined;
  while (lines.nextFilled()) {
    const text = lines.text();
    if (lines.first === '#') {
      // These may yet turn out to be the frame round a comment.
      if (text !== '#' && HASH_ROW.test(text)) marks ??= LIVE_MARKS.hash;
    } else if (/^[.\u2026]+#/.test(text)) {
      return marks ?? LIVE_MARKS.hash;
    } else if (/^[.\u2026xX]+$/.test(text)) {
      if (/x/i.test(text)) marks = LIVE_MARKS.cross;
    } else if (lines.first !== '!') {
      return undefined;
    }
  }
  return marks;
}

function openingLines(passage: Passage): Lines {
  return new Lines({ ...passage, end: Math.min(passage.end, passage.start + OPENING_LENGTH) });
}

function opening({ source, start, end }: Passage): string {
  return source.slice(start, Math.min(end, start + OPENING_LENGTH));
}

function startsAs(lines: Lines, header: RegExp): boolean {
  return (lines.first === 'x' || lines.first === 'X') && header.test(lines.text());
}

/** Prose has its x and y too, so here the end of a body must follow. */
function findInnerHeader(passage: Passage): number | undefined {
  const text = opening(passage);
  const at = text.search(INNER_HEADER);
  return at >= 0 && /[\dbo$][o$]!|[A-X]!|\so!/.test(text.slice(at)) ? passage.start + at : undefined;
}

function inlineCode(whole: Passage): Passage | undefined {
  if (!opening(whole).includes('`')) return undefined;
  const lines = openingLines(whole);
  while (lines.nextFilled()) {
    const match = INLINE_CODE.exec(whole.source.slice(lines.start, lines.end));
    if (!match) continue;
    const start = lines.start + match.index + 1;
    return { ...whole, start, end: start + match[1].length, firstLine: lines.number };
  }
  return undefined;
}

function refuseForeign(lines: Lines): void {
  if (WEB_PAGE.test(lines.text())) throw notPattern('an HTML web page');
}

function signature(lines: Lines): ReadFormat | undefined {
  if (lines.first !== '#' && lines.first !== '[') return undefined;
  const text = lines.text();
  return SIGNATURES.find(([start]) => start.test(text))?.[1];
}

/** The insides of `[code]` pairs and Markdown fences. Tags in a comment or below a header are only text. */
function codeBlocks(whole: Passage): Passage[] {
  const { source } = whole;
  const blocks: Passage[] = [];
  if (!/\[code|```|~~~/i.test(source)) return blocks;
  const lines = openingLines(whole);
  let resume = 0;
  while (blocks.length < MAX_CODE_BLOCKS && lines.nextFilled()) {
    if (lines.start >= resume) {
      if (startsAs(lines, RLE_HEADER) || signature(lines)) break;
      if (lines.first === '#' || lines.first === '!') continue;
      resume = lines.start;
    }
    // A block may open on the line on which the one before it closed.
    while (blocks.length < MAX_CODE_BLOCKS && resume < lines.end) {
      const opener = CODE_OPENER.exec(source.slice(resume, lines.end));
      if (!opener) break;
      const start = resume + opener.index + opener[0].length;
      const closer = new RegExp(opener[1] ? `${opener[1]}[\`~]*` : '\\[/code\\]', 'gi');
      closer.lastIndex = start;
      const end = closer.exec(source)?.index ?? source.length;
      blocks.push({ source, start, end, firstLine: lines.number });
      resume = closer.lastIndex || source.length;
    }
  }
  return blocks;
}

function formatOf(passage: Passage): ReadFormat | undefined {
  return (
    declaredFormat(passage) ??
    bareFormat(passage) ??
    (findInnerHeader(passage) === undefined ? undefined : 'rle')
  );
}

/** The format that a signature or header announces. Prose may stand above either. */
function declaredFormat(passage: Passage): ReadFormat | undefined {
  const lines = openingLines(passage);
  if (lines.nextFilled()) refuseForeign(lines);
  let hasDamagedHeader = false;
  do {
    const format = signature(lines) ?? (startsAs(lines, RLE_HEADER) ? 'rle' : undefined);
    if (format) return format;
    hasDamagedHeader ||= startsAs(lines, DAMAGED_HEADER);
  } while (lines.nextFilled());
  return hasDamagedHeader ? 'rle' : undefined;
}

/** The format of a bare body. Its first rows decide, so that the reader can name the line of a later fault. */
function bareFormat(passage: Passage): ReadFormat | undefined {
  if (typedMarks(passage)) return 'plaintext';
  const lines = openingLines(passage);
  let hasBlocks = false;
  let hasPlaintextComment = false;
  let isPicture = false;
  let isRle = false;
  while (lines.nextFilled()) {
    const text = lines.text();
    const isFirstRow = !isPicture && !isRle;
    if (lines.first === '#') {
      hasBlocks ||= text.startsWith('#P');
    } else if (lines.first === '!' && !isRle) {
      hasPlaintextComment = true;
    } else if (
      isFirstRow &&
      (DBLIFE_COMMAND.test(text) || (hasPlaintextComment && /^(\d*[.O])+$/.test(text) && !hasBlocks))
    ) {
      return 'plaintext';
    } else if (isFirstRow && (APGCODE.test(text) || CATAGOLUE_ADDRESS.test(text))) {
      return 'apgcode';
    } else if (isFirstRow && /^[-+\u2212]?\d+[\s,]+[-+\u2212]?\d+$/.test(text)) {
      return 'life106';
    } else if (!isRle && /^[.Oo*\u2026]+$/.test(text)) {
      if (hasBlocks && /^[.*]+$/.test(text)) return 'life105';
      if (hasPlaintextComment || /[.*\u2026]/.test(text)) return 'plaintext';
      isPicture = true;
    } else if (/^[\d\sboxyzABO.$]*(!|$)/.test(text)) {
      if (/[$!]|\d[boxyzABO]/.test(text)) return 'rle';
      isRle = true;
    } else {
      return hasPlaintextComment && isFirstRow && /^[.O*]{2}/.test(text) ? 'plaintext' : undefined;
    }
  }
  return isPicture && !isRle ? 'plaintext' : undefined;
}
