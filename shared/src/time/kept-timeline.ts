// The value of an automatic snapshot. A named one, and any of format 1, is a universe alone.
//
//   timeline     byte KEPT_TIMELINE, checkpoints end and start, the graph as JSON, the journal, the reverted edits
//   checkpoint   generation, sequence, the universe as a block
//   journal      count, then for each entry its generation and a block
//   reverted     count, then for each its id, generation, `at`, `by` as text and a block
import { ByteReader } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { peekState } from '../cells/universe-state.ts';
import { type Checkpoint, isSameMoment, type JournalEntry, type RevertedEdit } from '../moment.ts';
import type { PopulationGraph } from '../protocol/model.ts';

/** The first byte of a stored timeline. No stored universe starts with it, which tells the two apart. */
const KEPT_TIMELINE = 255;

export interface KeptTimeline {
  start: Checkpoint;
  end: Checkpoint;
  journal: JournalEntry[];
  reverted: RevertedEdit[];
  graph: PopulationGraph;
}

export function encodeTimeline({ start, end, journal, reverted, graph }: KeptTimeline): Uint8Array {
  const writer = new ByteWriter(start.state.length + end.state.length + 4096);
  writer.byte(KEPT_TIMELINE);
  for (const { generation, sequence, state } of [end, start]) {
    writer.unsigned(generation);
    writer.unsigned(sequence);
    writer.block(state);
  }
  writer.text(JSON.stringify(graph));
  writer.unsigned(journal.length);
  for (const { generation, edit } of journal) {
    writer.unsigned(generation);
    writer.block(edit);
  }
  writer.unsigned(reverted.length);
  for (const { id, generation, at, by, edit } of reverted) {
    for (const value of [id, generation, at]) writer.unsigned(value);
    writer.text(by);
    writer.block(edit);
  }
  return writer.finish();
}

/** A universe alone is a timeline with no past. Each part is a copy, so that it can cross threads by itself. */
export function timelineOf(bytes: Uint8Array): KeptTimeline {
  const reader = new ByteReader(bytes);
  if (reader.byte() !== KEPT_TIMELINE) {
    const start = { generation: peekState(bytes).generation, sequence: 0, state: bytes };
    return { start, end: start, journal: [], reverted: [], graph: { points: [], edits: [] } };
  }
  const [end, start] = [readCheckpoint(reader), readCheckpoint(reader)];
  const graph = JSON.parse(reader.text());
  const journal = Array.from({ length: reader.unsigned() }, (_, index) => ({
    sequence: start.sequence + index + 1,
    generation: reader.unsigned(),
    edit: new Uint8Array(reader.block()),
  }));
  const reverted = Array.from({ length: reader.unsigned() }, () => ({
    id: reader.unsigned(),
    generation: reader.unsigned(),
    at: reader.unsigned(),
    by: reader.text(),
    edit: new Uint8Array(reader.block()),
  }));
  return { start, end, journal, reverted, graph };
}

export function checkpointsOf({ start, end }: KeptTimeline): Checkpoint[] {
  return isSameMoment(start, end) ? [end] : [start, end];
}

/** The universe at the end of any snapshot. */
export function endStateOf(bytes: Uint8Array): Uint8Array {
  const reader = new ByteReader(bytes);
  return reader.byte() === KEPT_TIMELINE ? readCheckpoint(reader).state : bytes;
}

function readCheckpoint(reader: ByteReader): Checkpoint {
  return {
    generation: reader.unsigned(),
    sequence: reader.unsigned(),
    state: new Uint8Array(reader.block()),
  };
}
