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
/** The History and Super state that kills its live neighbours. */
const BOUNDARY_STATE = 6;

/** Reads `[count]tag` items line by line. A count or a two-letter tag may be cut by a line break. */
export class RleBody {
  /** Whether the final `!` has been read. */
  closed = false;
  /** The length of the longest row so far. */
  columns = 0;
  private x = 0;
  private y = 0;
  private count = NO_COUNT;
  private hasPrefix = false;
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
      if (this.hasPrefix) {
        if (!isBlank(code)) this.readState(source[at]);
      } else if (code >= ZERO && code <= NINE) {
        this.count = Math.max(this.count, 0) * 10 + code - ZERO;
      } else if (code === DEAD || code === ALIVE) {
        this.hasOtherTags = true;
        this.addCells(code === ALIVE);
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
    if (!this.closed && (this.count !== NO_COUNT || this.hasPrefix)) {
      throw this.lines.refusal('The file is cut off in the middle of a run.');
    }
    if (this.firstCapital && (this.hasOtherTags || !this.hasCapitalO)) throw this.firstCapital;
    this.runs.finish();
  }

  private readRareTag(tag: string, following: string): void {
    if (tag === '!') {
      this.closed = true;
      if (this.count !== NO_COUNT)
        this.draft.warn('A count before the final "!" has no tag, and was ignored.');
    } else if (tag === 'p' && this.states > LETTERS_PER_PREFIX) {
      this.hasPrefix = true;
    } else if (this.states === 2 && (tag === 'B' || tag === 'O')) {
      this.firstCapital ??= this.badTag(tag);
      this.hasCapitalO ||= tag === 'O';
      this.addCells(tag === 'O');
    } else if (tag === '.' || ('xyz'.includes(tag) && !isStateLetter(following))) {
      this.hasOtherTags = true;
      this.addCells(tag !== '.');
    } else {
      this.hasOtherTags = true;
      this.readState(tag);
    }
  }

  private readState(tag: string): void {
    const state = tag.charCodeAt(0) - 64 + (this.hasPrefix ? LETTERS_PER_PREFIX : 0);
    if (!isStateLetter(tag) || state >= this.states) throw this.badTag(this.hasPrefix ? `p${tag}` : tag);
    if (state === BOUNDARY_STATE) {
      this.draft.warn(
        'Cells of state 6 (F) kill their neighbours in Golly. Here they are ordinary dead cells.',
      );
    }
    this.hasPrefix = false;
    this.addCells(state % 2 === 1);
  }

  private addCells(alive: boolean): void {
    const length = this.takeCount(this.x);
    if (alive) this.runs.add(this.origin.x + this.x, this.origin.y + this.y, length);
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
