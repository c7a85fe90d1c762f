// The travels that proposals mean, worked out from the edit index alone.
import type { HistoryEntry, Proposal } from '../protocol/model.ts';
import { grouped, Refusal } from '../refusal.ts';
import type { EditIndex, Reverted } from './edit-index.ts';
import type { Travel } from './journey.ts';
import type { MachineStatus } from './time-machine.ts';

/** What is known of a timeline without asking its machine. */
export interface Whereabouts {
  readonly status: MachineStatus;
  readonly edits: EditIndex;
}

export type Revision = Extract<Proposal, { kind: 'revert' | 'reinstate' }>;

export interface Choice {
  leaveOut: HistoryEntry[];
  putIn: Reverted[];
}

/** The travel back to a generation. The edits that it passes join the future. A look at the past uses it too. */
export function rewinding({ status, edits }: Whereabouts, generation: number): Travel {
  if (generation < status.start || generation > status.generation) {
    const range = `${grouped(status.start)} to ${grouped(status.generation)}`;
    throw new Refusal(
      'bad-request',
      `Generation ${grouped(generation)} is out of reach: the past runs from ${range}.`,
    );
  }
  const ahead = edits.future && edits.future.end >= status.generation ? edits.future : null;
  return {
    from: { generation, sequence: edits.sequenceAt(generation) },
    generation,
    leaveOut: [],
    putIn: [],
    keepsFuture: ahead !== null,
    future: { from: Math.min(generation, ahead?.from ?? generation), end: ahead?.end ?? status.generation },
  };
}

/** The travel forward that lands the future's edits, also those that steps have passed. Null if there are none. */
export function following(where: Whereabouts, generation: number): Travel | null {
  const { future, firstAhead } = where.edits;
  if (!future || future.end <= where.status.generation) return null;
  if (!firstAhead || firstAhead.generation > generation) return null;
  const from = momentBefore(where, firstAhead);
  return {
    from,
    generation,
    leaveOut: [],
    putIn: [],
    keepsFuture: true,
    future: { ...future, from: generation },
  };
}

/** The travel to the present as it would be with other edits. Null if the choice is empty. */
export function revising(where: Whereabouts, { leaveOut, putIn }: Choice): Travel | null {
  const chosen = [...leaveOut, ...putIn];
  if (chosen.length === 0) return null;
  const first = chosen.reduce((a, b) => (b.id < a.id ? b : a));
  return {
    from: momentBefore(where, first),
    generation: where.status.generation,
    leaveOut: leaveOut.map(({ id }) => id),
    putIn: putIn.map(({ id, generation, edit }) => ({ id, generation, edit })),
    keepsFuture: false,
    future: null,
  };
}

/** Reverts all that these people drew, and reinstates what they reverted. What others have in the future stays there. */
export function takingBack(where: Whereabouts, playerIds: string[]): Travel | null {
  const { edits } = where;
  const leaveOut = playerIds.flatMap((id) => edits.standingBy(id, 'with the future'));
  const putIn = edits.allReverted.filter(
    ({ by, entry }) => playerIds.includes(by) && !playerIds.includes(authorOf(entry)),
  );
  const travel = revising(where, { leaveOut, putIn });
  const hasEditsAhead = edits.firstAhead !== undefined || edits.allReverted.length > edits.reverted.length;
  return travel && hasEditsAhead ? { ...travel, keepsFuture: true, future: edits.future } : travel;
}

/** The edits that a revision changes. Those that are already reverted or reinstated as asked are left out. */
export function choose(edits: EditIndex, revision: Revision): Choice {
  if ('playerId' in revision) {
    const { playerId } = revision;
    if (revision.kind === 'revert') return { leaveOut: edits.standingBy(playerId), putIn: [] };
    const isMeant = ({ entry, by }: Reverted): boolean => authorOf(entry) === playerId && by !== playerId;
    return { leaveOut: [], putIn: edits.reverted.filter(isMeant) };
  }
  const entries = [...new Set(revision.edits)].map((id) => {
    const entry = edits.find(id);
    if (!entry) throw new Refusal('not-found', `This timeline has no edit number ${grouped(id)}.`);
    return entry;
  });
  return revision.kind === 'revert'
    ? { leaveOut: entries.filter(({ reverted }) => !reverted), putIn: [] }
    : { leaveOut: [], putIn: entries.flatMap(({ id }) => edits.findReverted(id) ?? []) };
}

/** Undo reverts the player's latest drawing that is in effect. It skips changes of rule, which belong to everyone. */
export function undoing(edits: EditIndex, playerId: string): Revision {
  const latest = edits.latestDrawnBy(playerId);
  if (!latest) throw new Refusal('nothing-to-undo', 'You have nothing to undo.');
  return { kind: 'revert', edits: [latest.id] };
}

/** Redo means the drawing of their own that the player reverted last, unless they have drawn since. */
export function redoing(edits: EditIndex, playerId: string): Revision {
  const isOwn = ({ entry }: Reverted): boolean => authorOf(entry) === playerId && !entry.rule;
  const standing = edits.latestDrawnBy(playerId, 'with the future');
  const lastDrawn = Math.max(standing?.id ?? 0, edits.allReverted.findLast(isOwn)?.id ?? 0);
  const [last] = edits.reverted
    .filter((edit) => isOwn(edit) && edit.by === playerId && edit.at >= lastDrawn)
    .sort((a, b) => b.at - a.at);
  if (!last) throw new Refusal('nothing-to-undo', 'You have nothing to redo.');
  return { kind: 'reinstate', edits: [last.id] };
}

function authorOf({ author }: HistoryEntry): string {
  return author?.id ?? '';
}

function momentBefore(
  { status, edits }: Whereabouts,
  edit: { id: number; generation: number },
): Travel['from'] {
  if (edit.generation < status.start)
    throw new Refusal('not-found', 'That edit lies in a past that the room no longer holds.');
  return {
    generation: Math.min(edit.generation, status.generation),
    sequence: edits.sequenceBefore(edit.id),
  };
}
