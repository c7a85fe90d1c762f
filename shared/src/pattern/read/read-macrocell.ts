import { CHUNK_SIDE, countBits } from '../../cells/cells.ts';
import { MAX_CHUNKS, tooPopulous } from '../../cells/tree/cell-tree.ts';
import { mostStateBytes } from '../../cells/universe-state.ts';
import { noteDemand } from '../../demand.ts';
import { quoted } from '../../quoted.ts';
import { Refusal } from '../../refusal.ts';
import { checkChunkCount, checkNodeCount, tooManyChunks } from '../pattern-limits.ts';
import { skipToSignature } from './detect.ts';
import type { Draft } from './draft.ts';
import type { Lines, Passage } from './lines.ts';

const LEAF_LEVEL = 3;
const CHUNK_LEVEL = 5;
/** Coordinates below this level are exact as numbers. */
const MAX_EXACT_LEVEL = 52;
const MAX_LEVEL = 1000;
/** A file stays a tree if it has so many chunks, and this many more for each of its nodes from a chunk up. */
const LEAST_TREE_CHUNKS = 2 ** 14;
const TREE_SAVING = 2;

/** The quadtree of a file. Node 0 is empty at every level. */
interface Tree {
  /** 3, or 1 in the multi-state variant. The first node decides. */
  leafLevel: number;
  /** Whether states are numbered as lifelib does. */
  isLifelib?: boolean;
  levels: number[];
  /** Four numbers a node: its children, or for a leaf four states, or two rows each, the upper in the low byte. */
  parts: number[];
  /** How many chunks with life a node spans. Beyond 2^53 the sum is inexact, but far past any limit. */
  chunks: number[];
  /** Likewise, how many cells that are not empty. */
  cells: number[];
}

export function readMacrocell(passage: Passage, draft: Draft): void {
  const lines = skipToSignature(passage);
  const tree: Tree = { leafLevel: LEAF_LEVEL, levels: [0], parts: [0, 0, 0, 0], chunks: [0], cells: [0] };
  draft.pattern.positioned = true;
  while (lines.nextFilled()) {
    const line = lines.text();
    if (lines.first === '#') readHashLine(lines, line, tree, draft);
    else if ('.*$'.includes(lines.first)) readLeaf(lines, line, tree);
    else readBranch(lines, line, tree, draft);
    checkNodeCount(tree.levels.length - 1);
  }
  const root = tree.levels.length - 1;
  if (tree.levels.some((level, node) => node < root && level >= tree.levels[root])) {
    throw lines.refusal('The macrocell file is cut off: its last node does not hold the others.');
  }
  const chunks = tree.chunks[root];
  const nodes = tree.levels.reduce((count, level) => count + Number(level >= CHUNK_LEVEL), 0);
  if (
    draft.maxTreeChunks > MAX_CHUNKS &&
    chunks > Math.min(MAX_CHUNKS, LEAST_TREE_CHUNKS + TREE_SAVING * nodes)
  ) {
    if (tree.cells[root] > Number.MAX_SAFE_INTEGER) throw tooPopulous('The pattern is');
    if (chunks > draft.maxTreeChunks) throw tooManyChunks(draft.maxTreeChunks);
    keepTree(tree, draft);
    return;
  }
  checkChunkCount(chunks, draft.maxChunks);
  noteDemand('stateBytes', mostStateBytes(tree.chunks[root], tree.cells[root]));
  expandRoot(tree, root, draft);
}

function readHashLine(lines: Lines, line: string, tree: Tree, draft: Draft): void {
  if (/^#FRAME \d+ \d+$/.test(line)) {
    throw lines.refusal('This macrocell file holds a timeline; save one generation of it in Golly.');
  }
  if (tree.leafLevel === 1 && /^#R\s/.test(line)) throw lines.refusal('The rule must stand above the nodes.');
  if (/^#CLL state-numbering/.test(line)) tree.isLifelib = line.endsWith('lifelib');
  else if (/^#G(?![a-zA-Z])/.test(line)) draft.setGeneration(lines, line.slice(2).trim());
  else if (!draft.readRuleLine(lines, line)) draft.addHashNote(line);
}

function readLeaf(lines: Lines, line: string, tree: Tree): void {
  if (tree.leafLevel !== LEAF_LEVEL)
    throw lines.refusal('A multi-state macrocell file has no leaves of 8 rows.');
  const parts = [0, 0, 0, 0];
  let x = 0;
  let y = 0;
  for (const symbol of line) {
    if (symbol === '$') {
      x = 0;
      y++;
      continue;
    }
    if (x >= 8 || y >= 8 || (symbol !== '.' && symbol !== '*')) {
      throw lines.refusal(
        `${quoted(line)} is no leaf: that is at most 8 rows of 8 "." or "*", parted by "$".`,
      );
    }
    if (symbol === '*') parts[y >> 1] |= 1 << ((y & 1) * 8 + x);
    x++;
  }
  addNode(tree, LEAF_LEVEL, parts, parts.some(Boolean) ? 1 : 0);
}

function readBranch(lines: Lines, line: string, tree: Tree, draft: Draft): void {
  const match = /^(\d{1,15})\s+(\d{1,15})\s+(\d{1,15})\s+(\d{1,15})\s+(\d{1,15})$/.exec(line);
  if (!match)
    throw lines.refusal(`${quoted(line)} is no macrocell node: expected a level and four node numbers.`);
  const level = Number(match[1]);
  const children = match.slice(2).map(Number);
  if (level === 1 && tree.levels.length === 1) tree.leafLevel = 1;
  if (level === 1 && tree.leafLevel === 1) {
    const states = tree.isLifelib ? children.map((each) => fromLifelib(lines, each, draft)) : children;
    const state = Math.max(...states);
    if (state >= draft.states)
      throw lines.refusal(`${state} is a multi-state cell, but the rule has only ${draft.states} states.`);
    addNode(tree, level, states, Math.min(state, 1));
    return;
  }
  if (level <= tree.leafLevel)
    throw lines.refusal(`A node's level is at least ${tree.leafLevel + 1}, not ${level}.`);
  if (level > MAX_LEVEL)
    throw lines.refusal(`A node's level is too large: the limit is ${MAX_LEVEL}.`, 'too-large');
  let chunks = 0;
  for (const child of children) {
    if (child >= tree.levels.length)
      throw lines.refusal(`A node refers to node ${child}, which is not an earlier one.`);
    if (child !== 0 && tree.levels[child] !== level - 1) {
      throw lines.refusal(
        `A node of level ${level} refers to node ${child}, which has level ${tree.levels[child]}.`,
      );
    }
    chunks += tree.chunks[child];
  }
  addNode(tree, level, children, level > CHUNK_LEVEL ? chunks : Math.min(chunks, 1));
}

/** lifelib writes the dying state s of n as 4(n - s) - 2. */
function fromLifelib(lines: Lines, written: number, { states, pattern }: Draft): number {
  if (written <= 1) return written;
  const state = states - (written + 2) / 4;
  if (pattern.cells.kind === 'generations' && Number.isInteger(state) && state >= 2) return state;
  throw lines.refusal(
    `In lifelib's numbering, ${written} is no state of a Generations rule with ${states} states.`,
  );
}

function addNode(tree: Tree, level: number, parts: number[], chunks: number): void {
  tree.levels.push(level);
  tree.parts.push(parts[0], parts[1], parts[2], parts[3]);
  tree.chunks.push(chunks);
  const cellsOf = (part: number): number =>
    level > tree.leafLevel ? tree.cells[part] : level === 1 ? Math.min(part, 1) : countBits(part);
  tree.cells.push(parts.reduce((sum, part) => sum + cellsOf(part), 0));
}

/** Only the nodes that are chunks are expanded, side by side. */
function keepTree(tree: Tree, draft: Draft): void {
  const numbers = new Uint32Array(tree.levels.length);
  const branches: number[] = [];
  let leafCount = 0;
  tree.levels.forEach((level, node) => {
    if (level !== CHUNK_LEVEL || tree.chunks[node] === 0) return;
    expand(tree, node, CHUNK_SIDE * leafCount, 0, draft);
    numbers[node] = ++leafCount;
  });
  tree.levels.forEach((level, node) => {
    if (level <= CHUNK_LEVEL || tree.chunks[node] === 0) return;
    const children = tree.parts.slice(node * 4, node * 4 + 4).map((child) => numbers[child]);
    numbers[node] = leafCount + branches.push(...children) / 4;
  });
  draft.tree = {
    level: tree.levels[tree.levels.length - 1],
    leafCount,
    branches: Uint32Array.from(branches),
  };
}

/** The root's centre is the corner between (-1, 0) and (0, 1). */
function expandRoot(tree: Tree, root: number, draft: Draft): void {
  let level = tree.levels[root];
  if (level <= MAX_EXACT_LEVEL) {
    expand(tree, root, -(2 ** (level - 1)), 1 - 2 ** (level - 1), draft);
    return;
  }
  let quarters = tree.parts.slice(root * 4, root * 4 + 4);
  for (level--; level >= MAX_EXACT_LEVEL; level--) {
    quarters = quarters.map((node, quarter) => innerChild(tree, node, quarter));
  }
  for (const [quarter, node] of quarters.entries()) {
    expand(tree, node, quarter & 1 ? 0 : -(2 ** level), quarter & 2 ? 1 : 1 - 2 ** level, draft);
  }
}

/** The child of a quarter that touches the centre. The other three must be empty. */
function innerChild(tree: Tree, node: number, quarter: number): number {
  const inner = tree.parts[node * 4 + 3 - quarter];
  if (tree.chunks[inner] === tree.chunks[node]) return inner;
  throw new Refusal(
    'too-large',
    'The pattern is too large, or too far from the origin: the limit is 2^51 cells.',
  );
}

function expand(tree: Tree, node: number, left: number, top: number, draft: Draft): void {
  if (tree.chunks[node] === 0) return;
  const level = tree.levels[node];
  if (level === 1) {
    for (let quarter = 0; quarter < 4; quarter++) {
      const state = tree.parts[node * 4 + quarter];
      if (state !== 0) draft.addBits(left + (quarter & 1), top + (quarter >> 1), 1, state);
    }
    return;
  }
  if (level === tree.leafLevel) {
    for (let row = 0; row < 8; row++) {
      const bits = (tree.parts[node * 4 + (row >> 1)] >> ((row & 1) * 8)) & 0xff;
      if (bits !== 0) draft.addBits(left, top + row, bits);
    }
    return;
  }
  const half = level < 31 ? 1 << (level - 1) : 2 ** (level - 1);
  for (let quarter = 0; quarter < 4; quarter++) {
    expand(
      tree,
      tree.parts[node * 4 + quarter],
      left + (quarter & 1) * half,
      top + (quarter >> 1) * half,
      draft,
    );
  }
}
