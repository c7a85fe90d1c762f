import { type Cells, CHUNK_SIDE } from '../../cells/cells.ts';
import { readChunkStates } from '../../cells/states.ts';
import { FULL_SIZE, wrap } from '../../cells/torus.ts';
import { CellTree } from '../../cells/tree/cell-tree.ts';
import { topLeftOf } from '../contents.ts';
import { gridSuffix } from '../golly-grid.ts';
import { toFileTree } from '../macrocell-tree.ts';
import type { Pattern } from '../pattern.ts';
import { checkNodeCount } from '../pattern-limits.ts';
import { RULE_LINE } from '../read/rule-texts.ts';
import { translate } from '../transform.ts';
import { type Frame, frameOf, hasStates } from './frame.ts';
import { commentsWithLabels } from './label-comments.ts';
import { hashNotes } from './note-lines.ts';
import { ruleLines } from './rule-lines.ts';
import { TextBuffer } from './text-buffer.ts';

const LEAF_LEVEL = 3;
const CHUNK_LEVEL = 5;

const LEAF_ROWS = Array.from({ length: 256 }, (_, bits) => {
  let row = '';
  for (let rest = bits; rest !== 0; rest >>= 1) row += rest & 1 ? '*' : '.';
  return `${row}$`;
});

export function writeMacrocell(pattern: Pattern): string {
  const hasLabels = pattern.corner || pattern.labels?.length;
  const rule = ruleLines(pattern, `${RULE_LINE} `);
  return [
    '[M2] (colife)\n',
    `#R ${rule.title}${pattern.unbounded ? ':T0,0' : gridSuffix(pattern)}\n`,
    pattern.generation ? `#G ${pattern.generation}\n` : '',
    hashNotes(
      hasLabels ? { ...pattern, comments: commentsWithLabels(pattern, topLeftOf(pattern)) } : pattern,
    ),
    pattern.cells instanceof CellTree
      ? writeTree(toFileTree(pattern.cells, pattern.size ?? FULL_SIZE), hasStates(pattern))
      : writeCells(frameOf(pattern), hasStates(pattern)),
    rule.file,
  ].join('');
}

function writeTree(tree: CellTree, withStates: boolean): string {
  const writer = new TreeWriter(tree.leaves, 0, 0, withStates);
  const numbers = new Map([[0, 0]]);
  const write = (node: number, level: number): number => {
    const below = (quarter: number): number => write(tree.child(node, quarter), level - 1);
    const number =
      numbers.get(node) ??
      (level === CHUNK_LEVEL
        ? writer.writeChunk(node - 1, 0)
        : writer.writeBranch(level, [0, 1, 2, 3].map(below)));
    numbers.set(node, number);
    return number;
  };
  write(tree.root, tree.level);
  return writer.text.toString();
}

function writeCells(frame: Frame, withStates: boolean): string {
  if (frame.box.width === 0) return '';
  // The root's centre lies between rows 0 and 1.
  const box = { ...frame.box, y: frame.box.y - 1 };
  const reach = Math.max(-box.x, -box.y, box.x + box.width, box.y + box.height);
  let level = CHUNK_LEVEL + 1;
  while (2 ** (level - 1) < reach) level++;
  const [left, top] = [box.x, box.y].map((start) => start + 2 ** (level - 1));
  const aligned = translate(frame.cells(), wrap(left, CHUNK_SIDE), wrap(top, CHUNK_SIDE));
  const tree = new TreeWriter(
    aligned,
    Math.floor(left / CHUNK_SIDE),
    Math.floor(top / CHUNK_SIDE),
    withStates,
  );
  tree.writeChunks(
    Array.from({ length: aligned.occupied().count }, (_, index) => index),
    level,
  );
  return tree.text.toString();
}

/** Writes each distinct node once, after its children. Its methods give the node's number, 0 if it is empty. */
class TreeWriter {
  readonly text = new TextBuffer();
  private readonly cells: Cells;
  /** Those of the chunk that is being written. */
  private readonly states = new Uint8Array(CHUNK_SIDE * CHUNK_SIDE);
  private nodeCount = 0;
  private readonly branches = new Map<string, number>();
  /** By the upper four rows, then the lower four. */
  private readonly leaves = new Map<number, Map<number, number>>();

  /** Chunk (0, 0) of `whole` is chunk (`left`, `top`) of the root. */
  constructor(
    private readonly whole: Cells,
    private readonly left: number,
    private readonly top: number,
    private readonly withStates: boolean,
  ) {
    this.cells = whole.occupied();
  }

  writeChunks(indices: number[], level: number): number {
    if (indices.length === 0) return 0;
    if (level === CHUNK_LEVEL) return this.writeChunk(this.cells.xs[indices[0]], this.cells.ys[indices[0]]);
    const bit = level - 1 - CHUNK_LEVEL;
    const quarters: number[][] = [[], [], [], []];
    for (const index of indices) {
      const east = ((this.left + this.cells.xs[index]) >>> bit) & 1;
      const south = ((this.top + this.cells.ys[index]) >>> bit) & 1;
      quarters[south * 2 + east].push(index);
    }
    return this.writeBranch(
      level,
      quarters.map((quarter) => this.writeChunks(quarter, level - 1)),
    );
  }

  writeChunk(x: number, y: number): number {
    if (!this.withStates) return this.writeSquare(this.cells.indexOf(x, y) * CHUNK_SIDE, 0, CHUNK_LEVEL);
    readChunkStates(this.whole, x, y, this.states);
    return this.writeStates(0, CHUNK_LEVEL);
  }

  private writeSquare(firstRow: number, column: number, level: number): number {
    if (level === LEAF_LEVEL)
      return this.writeLeaf(this.fourRows(firstRow, column), this.fourRows(firstRow + 4, column));
    const half = 1 << (level - 1);
    return this.writeBranch(level, [
      this.writeSquare(firstRow, column, level - 1),
      this.writeSquare(firstRow, column + half, level - 1),
      this.writeSquare(firstRow + half, column, level - 1),
      this.writeSquare(firstRow + half, column + half, level - 1),
    ]);
  }

  /** In the multi-state form, the children of level 1 are states. */
  private writeStates(corner: number, level: number): number {
    if (level === 0) return this.states[corner];
    const half = 1 << (level - 1);
    const corners = [0, half, half * CHUNK_SIDE, half * CHUNK_SIDE + half];
    return this.writeBranch(
      level,
      corners.map((offset) => this.writeStates(corner + offset, level - 1)),
    );
  }

  private fourRows(firstRow: number, column: number): number {
    let word = 0;
    for (let row = 0; row < 4; row++)
      word |= ((this.cells.rows[firstRow + row] >>> column) & 0xff) << (row * 8);
    return word;
  }

  private writeLeaf(upper: number, lower: number): number {
    if (upper === 0 && lower === 0) return 0;
    const known = this.leaves.get(upper) ?? new Map<number, number>();
    const number = known.get(lower);
    if (number !== undefined) return number;
    this.leaves.set(upper, known.set(lower, ++this.nodeCount));
    const rows = [upper, lower].flatMap((word) =>
      [0, 8, 16, 24].map((shift) => LEAF_ROWS[(word >>> shift) & 0xff]),
    );
    this.text.add(`${rows.join('').replace(/\$+$/, '$')}\n`);
    return this.nodeCount;
  }

  writeBranch(level: number, [nw, ne, sw, se]: number[]): number {
    if (nw + ne + sw + se === 0) return 0;
    const line = `${level} ${nw} ${ne} ${sw} ${se}\n`;
    const number = this.branches.get(line);
    if (number !== undefined) return number;
    this.branches.set(line, ++this.nodeCount);
    checkNodeCount(this.nodeCount);
    this.text.add(line);
    return this.nodeCount;
  }
}
