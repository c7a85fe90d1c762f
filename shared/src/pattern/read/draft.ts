import { Cells, lowestBit } from '../../cells/cells.ts';
import { bitsOfState } from '../../cells/states.ts';
import { FULL_SIDE, FULL_SIZE, type Point, type Size } from '../../cells/torus.ts';
import { CellTree, MAX_CHUNKS } from '../../cells/tree/cell-tree.ts';
import { printable, quoted } from '../../quoted.ts';
import { grouped, Refusal } from '../../refusal.ts';
import { MissingRule } from '../../rule/bad-rule.ts';
import { cellFormatOf } from '../../rule/cell-format.ts';
import { type Rule, splitRule } from '../../rule/rule-facts.ts';
import { COLOUR_LINE } from '../colour-lines.ts';
import { topLeftOf } from '../contents.ts';
import { gollyOrigin, gridSuffix } from '../golly-grid.ts';
import { fromFileTree } from '../macrocell-tree.ts';
import { type Pattern, plainPattern } from '../pattern.ts';
import { checkChunkCount } from '../pattern-limits.ts';
import { doesNotFit } from '../placement.ts';
import { parseRuleField, type RuleField } from '../rule-field.ts';
import { addBits, translate } from '../transform.ts';
import { type Lines, lineRefusal } from './lines.ts';
import { refuseXlifeInclude } from './unheeded.ts';

const MAX_COMMENT_CHARACTERS = 250_000;
const MAX_NOTE_LINES = 100_000;
const MAX_NAME_LENGTH = 1000;
const MAX_COORDINATE = 2 ** 52;

/** A pattern while it is being read. Cells arrive in Golly's coordinates, and limits are checked as they do. */
export class Draft {
  readonly pattern: Pattern & { cells: Cells } = plainPattern(new Cells());
  /** The most chunks that are held one by one. */
  readonly maxChunks: number;
  /** Set for a file that stays a tree, whose leaves are then the cells. */
  tree: Pick<CellTree, 'level' | 'leafCount' | 'branches'> | null = null;
  /** Of an RLE's body, alive or not, in Golly's coordinates. */
  firstCell: Point | null = null;
  /** Without their prefix. */
  readonly colourLines: string[] = [];
  private left = Number.POSITIVE_INFINITY;
  private right = Number.NEGATIVE_INFINITY;
  private top = Number.POSITIVE_INFINITY;
  private bottom = Number.NEGATIVE_INFINITY;
  private commentCharacters = 0;
  private noteLines = 0;
  private field: RuleField | null = null;

  constructor(
    readonly maxTreeChunks: number,
    readonly ruleOf?: (name: string) => Rule,
  ) {
    this.maxChunks = Math.min(maxTreeChunks, MAX_CHUNKS);
  }

  /** Adds up to 32 cells, at least one, with bit 0 at (x, y). The rule must have that state. */
  addBits(x: number, y: number, bits: number, state = 1): void {
    const { cells } = this.pattern;
    if (state === 1) addBits(cells, x, y, bits);
    else this.addStateBits(x, y, bits, state);
    checkChunkCount(cells.count, this.maxChunks);
    const first = x + lowestBit(bits);
    const last = x + 31 - Math.clz32(bits);
    if (first < this.left) this.left = first;
    if (last > this.right) this.right = last;
    if (y < this.top) this.top = y;
    if (y > this.bottom) this.bottom = y;
  }

  get states(): number {
    return this.field?.rule.states ?? 2;
  }

  /** Moves cells that start at (0, 0) to the middle of the grid, as Golly does with an MCell file. */
  centreOn(size: Size): void {
    if (this.left > this.right) return;
    const [dx, dy] = [this.right - this.left + 1, this.bottom - this.top + 1].map(
      (extent, axis) => Math.floor(size[axis] / 2) - Math.ceil((size[axis] - extent) / 2),
    );
    this.pattern.cells = translate(this.pattern.cells, -dx, -dy);
    [this.left, this.right, this.top, this.bottom] = [
      this.left - dx,
      this.right - dx,
      this.top - dy,
      this.bottom - dy,
    ];
  }

  setRule(line: number, text: string): RuleField {
    this.countNoteLine();
    try {
      const field = parseRuleField(text, this.ruleOf);
      delete this.pattern.ruleFile;
      Object.assign(this.pattern, splitRule(field.rule.name));
      this.pattern.size = field.size;
      if (field.unbounded) this.pattern.unbounded = true;
      if (field.wrap) delete this.pattern.wrap;
      else this.pattern.wrap = false;
      this.field = field;
      this.pattern.cells.kind = cellFormatOf(field.rule).kind;
      return field;
    } catch (error) {
      if (error instanceof MissingRule) throw new MissingRule(error.title, line);
      throw error instanceof Refusal ? lineRefusal(line, error.message, error.code) : error;
    }
  }

  /** Takes the rule from the `#R` line of Life 1.05 or macrocell. False for any other line, `#RANDOM` too. */
  readRuleLine(lines: Lines, line: string): boolean {
    const isRule = /^#R(\s|[BbSs]?[\d/]|[A-Z][a-z])/.test(line) && !/^#R\s*[-+]?\d+\s+[-+]?\d+$/.test(line);
    if (isRule) this.setRule(lines.number, line.slice(2));
    return isRule;
  }

  setGeneration(lines: Lines, text: string): void {
    this.countNoteLine();
    if (!/^\+?\d[\d,]*$/.test(text)) throw lines.refusal(`The generation ${quoted(text)} is not a count.`);
    const generation = Number(text.replaceAll(',', ''));
    if (!Number.isSafeInteger(generation)) {
      const limit = grouped(Number.MAX_SAFE_INTEGER);
      throw lines.refusal(`The generation ${quoted(text)} is too large: the limit is ${limit}.`, 'too-large');
    }
    this.pattern.generation = generation;
  }

  /** A second name or author becomes a comment. A comment keeps its indentation, for tables and diagrams. */
  addNote(kind: 'name' | 'author' | 'comment', text: string): void {
    this.countNoteLine();
    const { pattern } = this;
    const note = printable(text).replace(/^ /, '').trimEnd();
    if (kind !== 'comment' && pattern[kind] === null && note.length <= MAX_NAME_LENGTH) {
      pattern[kind] = note.trimStart() || null;
      return;
    }
    this.commentCharacters += note.length + 1;
    if (this.commentCharacters <= MAX_COMMENT_CHARACTERS) pattern.comments.push(note);
    else this.warn(`Only the first ${grouped(MAX_COMMENT_CHARACTERS)} characters of comments were kept.`);
  }

  /** Keeps a `#N`, `#O`, `#C` or `#D` line, or a `#` followed by plain words. */
  addHashNote(line: string): void {
    if (line.startsWith(COLOUR_LINE)) {
      this.colourLines.push(line.slice(COLOUR_LINE.length));
      return;
    }
    refuseXlifeInclude(line);
    const [, tag, text] = /^#([NOCcD](?![a-z]))?(.*)$/s.exec(line) ?? [];
    this.addNote(tag === 'N' ? 'name' : tag === 'O' ? 'author' : 'comment', text);
  }

  warn(warning: string | null): void {
    if (warning && !this.pattern.warnings.includes(warning)) this.pattern.warnings.push(warning);
  }

  /** The pattern in our coordinates. Refuses cells that would wrap onto others, or that Golly would drop. */
  finish(): Pattern {
    const { tree } = this;
    if (this.pattern.cells.count === 0) this.warn('The file holds no live cells.');
    if (!tree && this.left <= this.right) this.place();
    const pattern: Pattern = this.pattern;
    if (tree) {
      const inFile = new CellTree(tree.level, tree.leafCount, this.pattern.cells, tree.branches);
      pattern.cells = fromFileTree(inFile, pattern.size ?? FULL_SIZE);
    }
    if (pattern.comments.some((comment) => comment.includes('LABEL'))) pattern.corner = this.corner();
    return pattern;
  }

  private corner(): Point {
    const { firstCell, pattern } = this;
    const [x, y] = (pattern.size ?? FULL_SIZE).map(gollyOrigin);
    const first = firstCell ?? topLeftOf(pattern);
    return { x: first.x + x, y: first.y + y };
  }

  private addStateBits(x: number, y: number, bits: number, state: number): void {
    const { cells } = this.pattern;
    for (let planes = bitsOfState(cells.kind, state); planes !== 0; planes &= planes - 1) {
      addBits(cells.plane(lowestBit(planes)), x, y, bits);
    }
    checkChunkCount(
      cells.further.reduce((sum, { count }) => sum + count, cells.count),
      this.maxChunks,
    );
  }

  private place(): void {
    const { pattern, left, top } = this;
    const extent: Size = [this.right - left + 1, this.bottom - top + 1];
    const size = pattern.size ?? [FULL_SIDE, FULL_SIDE];
    if (extent[0] > size[0] || extent[1] > size[1]) throw doesNotFit(extent, size, pattern.wrap);
    for (const [axis, start] of [left, top].entries()) this.checkPosition(start, extent[axis], size[axis]);
    if (pattern.size) {
      pattern.cells = translate(pattern.cells, -left, -top);
      pattern.cells = translate(pattern.cells, left + gollyOrigin(size[0]), top + gollyOrigin(size[1]), size);
      checkChunkCount(pattern.cells.count, this.maxChunks);
    }
  }

  private countNoteLine(): void {
    if (++this.noteLines <= MAX_NOTE_LINES) return;
    throw new Refusal(
      'too-large',
      `The file has too many comment lines: the limit is ${grouped(MAX_NOTE_LINES)}.`,
    );
  }

  private checkPosition(start: number, length: number, side: number): void {
    if (side === FULL_SIDE) {
      if (start < -FULL_SIDE / 2 || start >= FULL_SIDE / 2) {
        this.warn('The position is more than 2^31 cells from the origin, and was wrapped round the torus.');
      }
    } else if (start < -gollyOrigin(side) || start + length > side - gollyOrigin(side)) {
      const torus = gridSuffix(this.pattern);
      throw new Refusal(
        'bad-pattern',
        `Some cells lie outside the ${this.pattern.wrap === false ? 'plane' : 'torus'} "${torus}", which is centred on (0, 0). Mend the position or the header's size.`,
      );
    }
  }
}

/** The two whole numbers that are all of `text`. */
export function readCoordinates(lines: Lines, text: string): [x: number, y: number] {
  const match = /^([-+]?\d+)[\s,]+([-+]?\d+)$/.exec(text.trim().replaceAll('\u2212', '-'));
  if (!match) throw lines.refusal(`Expected two whole numbers, x and y, but found ${quoted(text.trim())}.`);
  const point: [number, number] = [Number(match[1]), Number(match[2])];
  if (Math.abs(point[0]) > MAX_COORDINATE || Math.abs(point[1]) > MAX_COORDINATE) {
    throw lines.refusal('A coordinate is too large: the limit is 2^52.', 'too-large');
  }
  return point;
}
