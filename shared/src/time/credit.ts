// A journal entry is an edit with a credit in front, which `decodeEdit` passes over:
//
//   entry    byte CREDITED, the credit as a block, the edit
//   credit   id, time, added, removed, box, the new rule or no text, then the author as JSON or no text
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { CREDITED, decodeEdit, type Edit } from '../cells/edit.ts';
import { readBox, writeBox } from '../cells/field-codec.ts';
import { type Box, readable, type Size } from '../cells/torus.ts';
import type { JournalEntry } from '../moment.ts';
import { cellBounds } from '../pattern/bounds.ts';
import type { HistoryEntry, Player } from '../protocol/model.ts';
import { ruleTitle } from '../rule/rule-facts.ts';

/** Who made an edit, when and where, and what it changed as it first landed. */
export type Credit = Omit<HistoryEntry, 'generation' | 'reverted'>;

export function withCredit(
  { id, time, added, removed, box, rule, author }: Credit,
  edit: Uint8Array,
): Uint8Array {
  const credit = new ByteWriter();
  for (const value of [id, time ?? 0, added, removed]) credit.unsigned(value);
  writeBox(credit, box);
  credit.text(rule ?? '');
  credit.text(author ? JSON.stringify([author.id, author.name, author.colour, Number(author.host)]) : '');
  const entry = new ByteWriter(credit.length + edit.length + 16);
  entry.byte(CREDITED);
  entry.block(credit.finish());
  entry.bytes(edit);
  return entry.finish();
}

/** Format 1 stored no credit. Such an edit has no author, and counts every cell that it asked for. */
export function creditOf({ edit: bytes, sequence }: JournalEntry, size: Size): Credit {
  if (bytes[0] !== CREDITED) {
    const edit = decodeEdit(bytes);
    const [added, removed] =
      edit.kind === 'cells' ? [edit.set.population(), edit.clear.population()] : [0, 0];
    return { id: sequence, author: null, time: null, added, removed, ...placeOf(edit, size) };
  }
  const reader = creditReader(bytes);
  const [id, time, added, removed] = [
    reader.unsigned(),
    reader.unsigned(),
    reader.unsigned(),
    reader.unsigned(),
  ];
  const [box, rule, author] = [readBox(reader), reader.text(), reader.text()];
  return {
    id,
    time: time || null,
    added,
    removed,
    box,
    ...(rule && { rule }),
    author: author ? playerOf(author) : null,
  };
}

export function idOf({ edit, sequence }: JournalEntry): number {
  return edit[0] === CREDITED ? creditReader(edit).unsigned() : sequence;
}

/** The entry's bytes with a credit, so that the edit keeps its id when a revert renumbers the journal. */
export function credited(entry: JournalEntry, size: Size): Uint8Array {
  return entry.edit[0] === CREDITED ? entry.edit : withCredit(creditOf(entry, size), entry.edit);
}

/** The box of all the cells that an edit asks for, or the rule that it sets. */
export function placeOf(edit: Edit, size: Size): { box: Box | null; rule?: string } {
  if (edit.kind === 'rule') return { box: null, rule: ruleTitle(edit.rule) };
  const box = cellBounds(edit.clear.count === 0 ? edit.set : edit.clear.copy().addAll(edit.set), size);
  return { box: box && { ...box, x: readable(box.x, size[0]), y: readable(box.y, size[1]) } };
}

function creditReader(bytes: Uint8Array): ByteReader {
  const reader = new ByteReader(bytes);
  reader.byte();
  return new ByteReader(reader.block());
}

function playerOf(json: string): Player {
  const [id, name, colour, host] = JSON.parse(json);
  return { id, name, colour, host: host === 1 };
}
