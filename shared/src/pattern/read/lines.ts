import { Refusal, type RefusalCode } from '../../refusal.ts';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const QUOTE_MARK = 62;
const INVISIBLE = /[\u200b-\u200f\u2060\ufeff\u00ad]/g;

/** Whole-line reading is for headers and comments; bodies are scanned in place. */
const MAX_TEXT_LENGTH = 20_000;

/** Spaces of any width, and the invisible characters that pages and editors leave behind. */
export function isBlank(code: number): boolean {
  if (code < 0xa0) return code === 32 || code === 9 || code === 12 || code === 0x1a;
  return (
    isInvisible(code) ||
    code === 0xa0 ||
    (code >= 0x2000 && code <= 0x200a) ||
    code === 0x202f ||
    code === 0x3000
  );
}

export function isInvisible(code: number): boolean {
  return (code >= 0x200b && code <= 0x200f) || code === 0x2060 || code === 0xfeff || code === 0xad;
}

export function withoutInvisibles(text: string): string {
  return text.replace(INVISIBLE, '');
}

/** Note-taking apps end a line with Unicode's line or paragraph separator. */
function endsLine(code: number): boolean {
  return code === LINE_FEED || code === CARRIAGE_RETURN || code === 0x2028 || code === 0x2029;
}

/** A stretch of a text, and the number of its first line in the whole. */
export interface Passage {
  source: string;
  start: number;
  end: number;
  firstLine: number;
}

export function wholeOf(source: string): Passage {
  return { source, start: 0, end: source.length, firstLine: 1 };
}

/** Walks over a passage without copying it. A line comes without its e-mail quoting and outer spaces. */
export class Lines {
  readonly source: string;
  number: number;
  /** The current line is `source` from `start` up to `end`. */
  start = 0;
  end = 0;
  /** How many characters of quoting and indentation came before it. */
  indent = 0;
  private following: number;
  private readonly limit: number;

  constructor({ source, start, end, firstLine }: Passage) {
    this.source = source;
    this.number = firstLine - 1;
    this.following = start;
    this.limit = end;
  }

  /** Moves to the next line. False if there is none, and the current line is then blank. */
  next(): boolean {
    const { source, limit } = this;
    let start = this.following;
    if (start >= limit) {
      this.start = this.end;
      return false;
    }
    let end = start;
    while (end < limit && !endsLine(source.charCodeAt(end))) end++;
    let following = end + 1;
    if (source.charCodeAt(end) === CARRIAGE_RETURN) {
      // CR CR LF is what CRLF becomes when it is converted twice.
      following += source.startsWith('\n', following) ? 1 : source.startsWith('\r\n', following) ? 2 : 0;
    }
    while (start < end && (source.charCodeAt(start) === QUOTE_MARK || isBlank(source.charCodeAt(start))))
      start++;
    while (end > start && isBlank(source.charCodeAt(end - 1))) end--;
    this.indent = start - this.following;
    this.start = start;
    this.end = end;
    this.following = following;
    this.number++;
    return true;
  }

  /** Moves to the next line that is not blank; false if there is none. */
  nextFilled(): boolean {
    while (this.next()) if (this.start < this.end) return true;
    return false;
  }

  /** The line's first character; empty if it is blank. */
  get first(): string {
    return this.start < this.end ? this.source[this.start] : '';
  }

  /** The line, or as much of it as any header or comment needs. */
  text(): string {
    const line = this.source.slice(this.start, Math.min(this.end, this.start + MAX_TEXT_LENGTH));
    return withoutInvisibles(line).replaceAll('\u00a0', ' ');
  }

  /** Drops from the line what `start` matches at the start of `text()`, and gives the match. */
  take(start: RegExp): RegExpExecArray | null {
    const match = start.exec(this.text());
    for (let left = match?.[0].length ?? 0; left > 0; this.start++)
      if (!isInvisible(this.source.charCodeAt(this.start))) left--;
    return match;
  }

  /** Drops from the line what comes before this offset in `source`, and gives it. */
  takeUpTo(offset: number): string {
    const before = this.source.slice(this.start, Math.min(offset, this.start + MAX_TEXT_LENGTH));
    this.start = offset;
    return withoutInvisibles(before).trim();
  }

  refusal(message: string, code: RefusalCode = 'bad-pattern'): Refusal {
    return lineRefusal(this.number, message, code);
  }
}

export function lineRefusal(line: number, message: string, code: RefusalCode): Refusal {
  return new Refusal(code, `Line ${line}: ${message}`);
}
