import { ByteReader, damaged } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Cells } from './cells.ts';
import { readChunks, writeChunks } from './chunk-codec.ts';

/** Clears some cells, then sets some. It never toggles, so applying it twice is harmless. */
export interface CellEdit {
  kind: 'cells';
  clear: Cells;
  set: Cells;
}

export interface RuleEdit {
  kind: 'rule';
  rule: string;
}

export type Edit = CellEdit | RuleEdit;

const CELLS = 0;
const RULE = 1;

/** This form is stored in journals: new kinds may be added, but these must stay readable. */
export function encodeEdit(edit: Edit): Uint8Array {
  const writer = new ByteWriter(64);
  if (edit.kind === 'cells') {
    writer.byte(CELLS);
    writeChunks(writer, edit.clear);
    writeChunks(writer, edit.set);
  } else {
    writer.byte(RULE);
    writer.text(edit.rule);
  }
  return writer.finish();
}

export function decodeEdit(bytes: Uint8Array, maxChunks?: number): Edit {
  const reader = new ByteReader(bytes);
  const kind = reader.byte();
  if (kind === RULE) return { kind: 'rule', rule: reader.text() };
  if (kind !== CELLS) throw damaged(`${kind} is no kind of edit`);
  return { kind: 'cells', clear: readChunks(reader, maxChunks), set: readChunks(reader, maxChunks) };
}
