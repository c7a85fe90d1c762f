/** A place in a timeline: a generation, with the journal's edits up to `sequence`. */
export interface Moment {
  generation: number;
  sequence: number;
}

/** An edit and the moment that it makes. Sequences count from 1, and are used again after a rewind or a revert. */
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

/** An edit that a revert has taken out of the journal. Its id says where it would go back in. */
export interface RevertedEdit {
  id: number;
  generation: number;
  edit: Uint8Array;
  /** The player who reverted it, and the room's latest edit id at that time. */
  by: string;
  at: number;
}
