// A tree as a stored state holds it:
//
//   tree   its level, the number of leaves, the number of branches,
//          then each child of each branch as the distance back to it, or 0 if it is empty,
//          then the leaves as a list of chunks with their planes
import { type ByteReader, damaged } from '../../binary/byte-reader.ts';
import type { ByteWriter } from '../../binary/byte-writer.ts';
import { readCells, writeCells } from '../plane-codec.ts';
import { CellTree, LEAF_LEVEL } from './cell-tree.ts';

export function writeTree(writer: ByteWriter, { level, leafCount, leaves, branches }: CellTree): void {
  for (const number of [level, leafCount, branches.length / 4]) writer.unsigned(number);
  branches.forEach((child, at) => {
    writer.unsigned(child && 1 + leafCount + (at >> 2) - child);
  });
  writeCells(writer, leaves);
}

/** How many nodes the tree that comes next has. */
export function readNodeCount(reader: ByteReader): number {
  reader.unsigned();
  return reader.unsigned() + reader.unsigned();
}

export function readTree(reader: ByteReader): CellTree {
  const [level, leafCount, branchCount] = [reader.unsigned(), reader.unsigned(), reader.unsigned()];
  if (branchCount * 4 > reader.remaining || leafCount > branchCount * 4) throw damaged('it ends too early');
  const branches = new Uint32Array(branchCount * 4);
  const levels = new Uint8Array(1 + leafCount + branchCount).fill(LEAF_LEVEL, 1, 1 + leafCount);
  for (let at = 0; at < branches.length; at++) {
    const [node, distance] = [1 + leafCount + (at >> 2), reader.unsigned()];
    if (distance === 0) continue;
    const above = distance < node ? levels[node - distance] + 1 : 0;
    if (above <= LEAF_LEVEL || above > level || above !== (levels[node] || above))
      throw damaged('a branch has a child of the wrong size');
    [branches[at], levels[node]] = [node - distance, above];
  }
  if (branchCount > 0 && levels.at(-1) !== level) throw damaged('its tree has no root');
  return new CellTree(level, leafCount, readCells(reader), branches);
}
