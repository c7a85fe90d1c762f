import { ByteReader, damaged } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Cells } from './cells.ts';
import { readChunks, writeChunks } from './chunk-codec.ts';
import { hasPlanes, readPlanes, writePlanes } from './plane-codec.ts';

/**
 * Clears some cells to state 0, then gives those of `set` the state or colour that they have there, as
 * `convertCells` fits it to the universe. It never toggles, so applying it twice is harmless.
 */
export interface CellEdit {
  kind: 'cells';
  clear: Cells;
  set: Cells;
}

export interface RuleEdit {
  kind: 'rule';
  rule: string;
  /** Turns colours on or off. Without it they stay as they are. */
  colours?: boolean;
}

export type Edit = CellEdit | RuleEdit;

const CELLS = 0;
const RULE = 1;
const CELLS_WITH_PLANES = 2;
const RULE_WITH_COLOURS = 3;

/** This form is stored in journals: new kinds may be added, but these must stay readable. */
export function encodeEdit(edit: Edit): Uint8Array {
  const writer = new ByteWriter(64);
  if (edit.kind === 'cells') {
    const isPlain = !hasPlanes(edit.set);
    writer.byte(isPlain ? CELLS : CELLS_WITH_PLANES);
    writeChunks(writer, edit.clear.occupied());
    writeChunks(writer, edit.set);
    if (!isPlain) writePlanes(writer, edit.set);
  } else {
    writer.byte(edit.colours === undefined ? RULE : RULE_WITH_COLOURS);
    writer.text(edit.rule);
    if (edit.colours !== undefined) writer.byte(Number(edit.colours));
  }
  return writer.finish();
}

/** In a room's journal, this byte and a block that says who made the edit come before it. */
export const CREDITED = 255;

export function withoutCredit(bytes: Uint8Array): Uint8Array {
  const reader = new ByteReader(bytes);
  if (reader.byte() !== CREDITED) return bytes;
  reader.block();
  return bytes.subarray(reader.offset);
}

export function decodeEdit(bytes: Uint8Array, maxChunks?: number): Edit {
  const reader = new ByteReader(withoutCredit(bytes));
  const kind = reader.byte();
  if (kind === RULE) return { kind: 'rule', rule: reader.text() };
  if (kind === RULE_WITH_COLOURS) return { kind: 'rule', rule: reader.text(), colours: reader.byte() !== 0 };
  if (kind !== CELLS && kind !== CELLS_WITH_PLANES) throw damaged(`${kind} is no kind of edit`);
  const [clear, set] = [readChunks(reader, maxChunks), readChunks(reader, maxChunks)];
  if (kind === CELLS_WITH_PLANES) readPlanes(reader, set, maxChunks);
  return { kind: 'cells', clear, set };
}
