import { ByteReader, damaged } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Cells } from './cells.ts';
import { readBox, readVerdict, writeBox, writeVerdict } from './field-codec.ts';
import { readCells, writeCells } from './plane-codec.ts';
import { inOtherMapOrder } from './stored-rule.ts';
import type { Verdict } from './summary.ts';
import type { Box, Size } from './torus.ts';
import { CellTree, rootLevel } from './tree/cell-tree.ts';
import { readNodeCount, readTree, writeTree } from './tree/tree-codec.ts';

export interface StateHeader {
  size: Size;
  /** False for a bounded plane, beyond whose edges all cells are dead. A torus by default. */
  wrap?: boolean;
  rule: string;
  /** Whether live cells have colours, while the rule allows them. Off by default. */
  colours?: boolean;
  generation: number;
  /** The box of all cells that ever lived; null to start it afresh from the cells. */
  areal: Box | null;
  verdict: Verdict | null;
}

/** A whole universe at one generation: what a checkpoint, a snapshot and a mirror's start hold. */
export interface UniverseState extends StateHeader {
  cells: Cells | CellTree;
}

/** This form is stored: a new layout takes a new number, and the old ones must stay readable. */
const LAYOUT = 1;
/** The same with a byte of flags in front. It is used only where one of them is set. */
const LAYOUT_WITH_FLAGS = 2;
const BOUNDED = 1;
const COLOURED = 2;
/** After the number of chunks with life comes a tree, in place of their list. */
const TREE = 4;

/** The header is followed by the list of chunks of plane 0, and then by the other planes if any has a cell. */
export function writeStateHeader(writer: ByteWriter, header: StateHeader, isTree = false): void {
  const flags = (header.wrap === false ? BOUNDED : 0) | (header.colours ? COLOURED : 0) | (isTree ? TREE : 0);
  writer.bytes(flags === 0 ? Uint8Array.of(LAYOUT) : Uint8Array.of(LAYOUT_WITH_FLAGS, flags));
  writer.unsigned(header.size[0]);
  writer.unsigned(header.size[1]);
  writer.text(inOtherMapOrder(header.rule));
  writer.unsigned(header.generation);
  writeBox(writer, header.areal);
  writeVerdict(writer, header.verdict);
}

export function readStateHeader(reader: ByteReader): StateHeader {
  const layout = reader.byte();
  if (layout !== LAYOUT && layout !== LAYOUT_WITH_FLAGS) throw damaged(`layout ${layout} is unknown`);
  const flags = layout === LAYOUT ? 0 : reader.byte();
  return {
    ...(flags & BOUNDED ? { wrap: false } : {}),
    ...(flags & COLOURED ? { colours: true } : {}),
    size: [reader.unsigned(), reader.unsigned()],
    rule: inOtherMapOrder(reader.text()),
    generation: reader.unsigned(),
    areal: readBox(reader),
    verdict: readVerdict(reader),
  };
}

export function encodeState(state: UniverseState): Uint8Array {
  const { cells } = state;
  const isTree = cells instanceof CellTree;
  const writer = new ByteWriter(64 + (isTree ? cells.nodeCount : cells.count) * 24);
  writeStateHeader(writer, state, isTree);
  if (isTree) {
    writer.unsigned(cells.liveChunks());
    writeTree(writer, cells);
  } else writeCells(writer, cells);
  return writer.finish();
}

/** About the most that one plane of a state takes. A live cell costs at most a byte and a half, however it lies. */
export function mostStateBytes(chunkCount: number, population: number): number {
  return 256 + chunkCount * 8 + Math.min(chunkCount * 144, Math.ceil(population * 1.5));
}

function holdsTree([layout, flags]: Uint8Array): boolean {
  return layout === LAYOUT_WITH_FLAGS && (flags & TREE) !== 0;
}

export function decodeState(bytes: Uint8Array): UniverseState {
  const reader = new ByteReader(bytes);
  const header = readStateHeader(reader);
  if (!holdsTree(bytes)) return { ...header, cells: readCells(reader) };
  reader.unsigned();
  const cells = readTree(reader);
  if (cells.level !== rootLevel(header.size)) throw damaged('its tree is not the size of its torus');
  return { ...header, cells };
}

export interface StateSize {
  /** The chunks with life. */
  chunkCount: number;
  isTree: boolean;
  /** The different leaves and branches of a tree; otherwise 0. */
  nodeCount: number;
}

/** The header and the size, without decoding the cells. */
export function peekState(bytes: Uint8Array): StateHeader & StateSize {
  const reader = new ByteReader(bytes);
  const isTree = holdsTree(bytes);
  const header = readStateHeader(reader);
  return { ...header, chunkCount: reader.unsigned(), isTree, nodeCount: isTree ? readNodeCount(reader) : 0 };
}
