import type { Replay, Timeline } from '../engine/timeline.ts';
import type { JournalEntry } from '../moment.ts';

/** A stretch of a timeline that can be played anywhere: a state, and the edits that follow it. */
export interface Clip {
  /** As `encodeState` writes it. */
  state: Uint8Array;
  edits: JournalEntry[];
}

/** From where a replay has arrived, up to a generation. */
export function clipOf(timeline: Timeline, replay: Replay, to: number): Clip {
  const edits = timeline.entriesAfter(replay.sequence).filter(({ generation }) => generation <= to);
  // Each is a part of a batch, all of which would be sent along to another thread.
  return {
    state: replay.checkpoint().state,
    edits: edits.map((entry) => ({ ...entry, edit: new Uint8Array(entry.edit) })),
  };
}

export function bytesOfClip({ state, edits }: Clip): number {
  return edits.reduce((sum, { edit }) => sum + edit.length, state.length);
}
