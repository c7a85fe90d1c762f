/** A place in a timeline: a generation, with the journal's edits up to `sequence`. */
export interface Moment {
  generation: number;
  sequence: number;
}

/** An edit and the moment that it makes. Sequences count from 1, and are used again after a rewind. */
export interface JournalEntry extends Moment {
  /** As `encodeEdit` writes it. */
  edit: Uint8Array;
}

export interface Checkpoint extends Moment {
  /** As `encodeState` writes it. */
  state: Uint8Array;
}

export function isUpTo(moment: Moment, limit: Moment): boolean {
  return moment.generation <= limit.generation && moment.sequence <= limit.sequence;
}

export function isSameMoment(a: Moment, b: Moment): boolean {
  return a.generation === b.generation && a.sequence === b.sequence;
}

/** Without whatever else the value holds. */
export function momentOf({ generation, sequence }: Moment): Moment {
  return { generation, sequence };
}
