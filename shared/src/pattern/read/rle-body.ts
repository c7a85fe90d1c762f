import { FULL_SIDE, type Point } from '../../cells/torus.ts';
import { quoted } from '../../quoted.ts';
import type { Refusal } from '../../refusal.ts';
import type { Draft } from './draft.ts';
import { isBlank, type Lines } from './lines.ts';
import { RunPainter, runTooLong } from './run-painter.ts';

// The character codes of 0, 9, b, o and $.
const ZERO = 48;
const NINE = 57;
const DEAD = 98;
const ALIVE = 111;
const NEXT_ROW = 36;
const NO_COUNT = -1;
const LETTERS_PER_PREFIX = 24;
const PREFIXES = 'pqrstuvwxy';

/** Reads `[count]tag` items line by line. A count or a two-letter tag may be cut by a line break. */
export class RleBody {
  /** Whether the final `!` has been read. */
  closed = false;
  /** The length of the longest row so far. */
  columns = 0;
  private x = 0;
  private y = 0;
  private count = NO_COUNT;
  /** What the first letter of a two-letter tag adds to its state; 0 outside one. */
  private prefix = 0;
  /** The first `B` or `O` under a two-state rule: a fault unless the whole body is in capitals. */
  private firstCapital: Refusal | null = null;
  private hasCapitalO = false;
  private hasOtherTags = false;
  private readonly runs: RunPainter;

  constructor(
    private readonly lines: Lines,
    private readonly draft: Draft,
    private readonly origin: Point,
    private readonly states: number,
  ) {
    this.runs = new RunPainter(draft);
  }

  /** How many rows have been started. */
  get rows(): number {
    return this.y + (this.x > 0 ? 1 : 0);
  }

  /** Drops from the line what it has read, which leaves the words after a final `!`. */
  readLine(): void {
    const { source, start, end } = this.lines;
    let at = start;
    for (; at < end && !this.closed; at++) {
      const code = source.charCodeAt(at);
      if (this.prefix > 0) {
        if (!isBlank(code)) this.readState(source[at]);
      } else if (code >= ZERO && code <= NINE) {
        this.count = Math.max(this.count, 0) * 10 + code - ZERO;
      } else if (code === DEAD || code === ALIVE) {
        this.hasOtherTags = true;
        this.addCells(Number(code === ALIVE));
      } else if (code === NEXT_ROW) {
        this.y += this.takeCount(this.y);
        this.x = 0;
      } else if (!isBlank(code)) {
        this.readRareTag(source[at], at + 1 < end ? source[at + 1] : '');
      }
    }
    this.lines.start = at;
  }

  finish(): void {
    if (!this.closed && (this.count !== NO_COUNT || this.prefix > 0)) {
      throw this.lines.refusal('The file is cut off in the middle of a run.');
    }
    if (this.firstCapital && (this.hasOtherTags || !this.hasCapitalO)) throw this.firstCapital;
    this.runs.finish();
  }

  private readRareTag(tag: string, following: string): void {
    const prefix = (PREFIXES.indexOf(tag) + 1) * LETTERS_PER_PREFIX;
    if (tag === '!') {
      this.closed = true;
      if (this.count !== NO_COUNT)
        this.draft.warn('A count before the final "!" has no tag, and was ignored.');
    } else if (prefix > 0 && prefix < this.states) {
      this.prefix = prefix;
    } else if (this.states === 2 && (tag === 'B' || tag === 'O')) {
      this.firstCapital ??= this.badTag(tag);
      this.hasCapitalO ||= tag === 'O';
      this.addCells(Number(tag === 'O'));
    } else if (tag === '.' || ('xyz'.includes(tag) && !isStateLetter(following))) {
      this.hasOtherTags = true;
      this.addCells(Number(tag !== '.'));
    } else {
      this.hasOtherTags = true;
      this.readState(tag);
    }
  }

  private readState(tag: string): void {
    const state = tag.charCodeAt(0) - 64 + this.prefix;
    if (!isStateLetter(tag) || state >= this.states)
      throw this.badTag((PREFIXES[this.prefix / LETTERS_PER_PREFIX - 1] ?? '') + tag);
    this.prefix = 0;
    this.addCells(state);
  }

  private addCells(state: number): void {
    const length = this.takeCount(this.x);
    if (state > 0) this.runs.add(this.origin.x + this.x, this.origin.y + this.y, length, state);
    this.x += length;
    if (this.x > this.columns) this.columns = this.x;
  }

  private takeCount(from: number): number {
    const count = this.count === NO_COUNT ? 1 : this.count;
    this.count = NO_COUNT;
    if (count === 0) throw this.lines.refusal('A run has a count of 0. Is it the letter o?');
    if (from + count > FULL_SIDE) throw runTooLong(this.lines);
    return count;
  }

  private badTag(tag: string): Refusal {
    return this.lines.refusal(
      isStateLetter(tag.slice(-1))
        ? `${quoted(tag)} is a multi-state cell, but the rule has only ${this.states} states.`
        : `Unexpected ${quoted(tag)} in RLE, which is made of counts, "b", "o", "$" and a final "!".`,
    );
  }
}

function isStateLetter(tag: string): boolean {
  return tag >= 'A' && tag <= 'X';
}
