import { ByteReader, damaged } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Cells } from './cells.ts';
import { readChunks, writeChunks } from './chunk-codec.ts';
import { hasPlanes, readPlanes, writePlanes } from './plane-codec.ts';
import { type CellFormat, withColour } from './states.ts';
import { inOtherMapOrder } from './stored-rule.ts';

/**
 * Clears some cells to state 0, then gives those of `set` the state or colour that they have there, as
 * `convertCells` fits it to the universe. It never toggles, so applying it twice is harmless.
 */
export interface CellEdit {
  kind: 'cells';
  clear: Cells;
  set: Cells;
  /** Turns colours on first, if `set` has any. That changes no cell, so each such edit can stand alone. */
  colours?: true;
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
const CELLS_WITH_COLOURS_ON = 4;

/** The edit as someone of that colour makes it in a universe with colours. States that the universe holds stay. */
export function inColour(edit: CellEdit, colour: number, { states }: CellFormat): CellEdit {
  const { set } = edit;
  const keepsStates = states > 2 && set.kind !== 'colours' && hasPlanes(set);
  const coloured = keepsStates ? set : withColour(set, colour);
  return keepsStates || !hasPlanes(coloured) ? edit : { ...edit, set: coloured, colours: true };
}

/** This form is stored in journals: new kinds may be added, but these must stay readable. */
export function encodeEdit(edit: Edit): Uint8Array {
  const writer = new ByteWriter(64);
  if (edit.kind === 'cells') {
    const isPlain = !hasPlanes(edit.set);
    writer.byte(isPlain ? CELLS : edit.colours ? CELLS_WITH_COLOURS_ON : CELLS_WITH_PLANES);
    writeChunks(writer, edit.clear.occupied());
    writeChunks(writer, edit.set);
    if (!isPlain) writePlanes(writer, edit.set);
  } else {
    writer.byte(edit.colours === undefined ? RULE : RULE_WITH_COLOURS);
    writer.text(inOtherMapOrder(edit.rule));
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

export function isRuleEdit(bytes: Uint8Array): boolean {
  return [RULE, RULE_WITH_COLOURS].includes(withoutCredit(bytes)[0]);
}

export function decodeEdit(bytes: Uint8Array, maxChunks?: number): Edit {
  const reader = new ByteReader(withoutCredit(bytes));
  const kind = reader.byte();
  if (kind === RULE || kind === RULE_WITH_COLOURS) {
    const rule = inOtherMapOrder(reader.text());
    return { kind: 'rule', rule, ...(kind === RULE_WITH_COLOURS && { colours: reader.byte() !== 0 }) };
  }
  if (kind > CELLS_WITH_COLOURS_ON) throw damaged(`${kind} is no kind of edit`);
  const [clear, set] = [readChunks(reader, maxChunks), readChunks(reader, maxChunks)];
  if (kind !== CELLS) readPlanes(reader, set, maxChunks);
  return { kind: 'cells', clear, set, ...(kind === CELLS_WITH_COLOURS_ON && { colours: true }) };
}
