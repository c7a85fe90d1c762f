// How what leaves a room is kept. Each function gives the changes and the news that a plan must add, or refuses.
//
// A rewind that drops edits keeps the whole timeline at once. One that drops none only leaves a checkpoint at the
// future's end, since most such futures are run through again. That timeline is kept if an edit replaces it.

import type { Checkpoint, RevertedEdit } from '@colife/shared/moment.ts';
import type { Label } from '@colife/shared/pattern/labels.ts';
import type { DroppedWork, SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { workInWords } from '@colife/shared/protocol/wording.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { EditTest } from '@colife/shared/time/edit-index.ts';
import type { Travel } from '@colife/shared/time/journey.ts';
import { endStateOf } from '@colife/shared/time/kept-timeline.ts';
import type { RoomChange } from '../../store/records.ts';
import { randomKey } from '../keys.ts';
import type { Ledger, News } from './ledger.ts';
import { areAllOwn, type Cause, HOSTS, type Origin, ownerOf, THE_ROOM, union } from './ownership.ts';

export interface Kept {
  /** Absent if there was no work to keep and no space to spare. */
  snapshot?: SnapshotInfo;
  changes: RoomChange[];
  news: News[];
}

interface Keeping {
  name: string;
  by: Cause;
  /** The owners of the work that leaves the room. */
  keeps: string[];
  /** The edits in that work, which the chat names. */
  work?: DroppedWork | null;
  /** The timeline's origin from then on. */
  origin?: Origin;
}

/** The cause of a snapshot that only saves computing. It counts against nobody's share. */
const NOBODY: Cause = { id: '', name: '', host: false };
/** The cause when the demo returns to its start. The start itself needs no snapshot. */
export const RENEWAL: Cause = { id: '', name: 'The demo', host: true };

/** Keeps the timeline that a load, clear or restore replaces. `snapshotId` is the snapshot that is restored. */
export async function keepReplaced(
  ledger: Ledger,
  name: string,
  by: Cause,
  snapshotId?: string,
): Promise<Kept> {
  const { records, standing } = ledger;
  const origin =
    snapshotId === undefined
      ? { owners: by === THE_ROOM ? [] : [ownerOf(by)] }
      : originIn(ledger, snapshotId);
  const { edits, snapshots } = records;
  const nothingKept = { changes: [snapshots.noting({}, origin)], news: [] };
  // What the room put on by itself can be had again, from its seed or its snapshot.
  const isRerun =
    by === THE_ROOM && snapshots.origin.owners.length + edits.size + edits.reverted.length === 0;
  if (
    isRerun
      ? !standing.notes.labels?.some((label) => label.by)
      : !records.holdsWork && !standing.notes.labels?.length
  )
    return nothingKept;
  const keeps = union(
    ownersOf(ledger, () => true, true),
    ownersOfLabels(ledger, standing.notes.labels ?? []),
  );
  if (by === RENEWAL && areAllOwn(keeps, by)) return nothingKept;
  return keepTimeline(ledger, { name, by, keeps, work: records.edits.workAfter(-1), origin });
}

/** Keeps a timeline that holds nobody's work, such as a scored match. Such a snapshot is dropped first. */
export function keepSpare(ledger: Ledger, name: string, by: Cause): Promise<Kept> {
  return keepTimeline(ledger, { name, by, keeps: [] });
}

/** Keeps the timeline that a rewind leaves. If it drops no edit, it needs no new snapshot. */
export async function keepRewound(
  ledger: Ledger,
  { generation, future, keepsFuture }: Travel,
  by: Cause,
): Promise<Kept> {
  const { edits, snapshots } = ledger.records;
  const work = edits.workAfter(generation);
  const keeps = ownersOfEdits(ledger, (_, at) => at > generation);
  const earlier = keepsFuture && ledger.standing.future?.snapshotId;
  const snapshot = snapshots.list().find((info) => info.id === earlier && info.generation === future?.end);
  if (snapshot) {
    const claim = snapshots.claimOn(snapshot);
    const changes = [snapshots.noting({ [snapshot.id]: { ...claim, keeps: union(claim.keeps, keeps) } })];
    return { snapshot, changes, news: newsOf(snapshot, work) };
  }
  if (keeps.length === 0) return { changes: [], news: [] };
  const name = `Before rewinding to ${grouped(generation)}`;
  return keepTimeline(ledger, { name, by, keeps, work }, await endOfRun(ledger));
}

/** Keeps the future that an edit or revert replaces, unless a snapshot has it already. */
export async function keepRun(ledger: Ledger): Promise<Kept> {
  const name = `Before changing generation ${grouped(ledger.engine.status.generation)}`;
  try {
    const end = await endOfRun(ledger);
    if (end) return await keepTimeline(ledger, { name, by: NOBODY, keeps: [] }, end);
  } catch (error) {
    // It can be computed again, so its loss must not keep anyone from drawing.
    if (!(error instanceof Refusal)) throw error;
  }
  return { changes: [], news: [] };
}

/** Keeps a full journal's past up to `end`, which holds the edits that pass `isOld`. */
export async function keepOldestPast(
  ledger: Ledger,
  end: Checkpoint,
  isOld: EditTest,
  by: Cause,
): Promise<Kept> {
  const { records, standing } = ledger;
  // Once a past has been dropped, the start is the end of what was kept then.
  const keeps = ownersOf(ledger, isOld, !standing.pastDropped);
  const origin = { owners: union(records.past.startsWithLife ? records.snapshots.origin.owners : [], keeps) };
  const name = `The past up to generation ${grouped(end.generation)}`;
  return keepTimeline(ledger, { name, by, keeps, origin }, end, isOld);
}

/** A snapshot of the present alone: a named one, or an automatic one that `keeps` these owners' labels. */
export async function keepPresent(ledger: Ledger, name: string, by: Cause, keeps?: string[]): Promise<Kept> {
  const { state, generation } = await ledger.engine.universe.checkpoint();
  const info = { automatic: keeps !== undefined, generation, population: ledger.engine.status.population };
  return keep(ledger, { name, by, keeps: keeps ?? [ownerOf(by)] }, info, state);
}

export function dropRevertedWhere({ records }: Ledger, test: (edit: RevertedEdit) => boolean): RoomChange[] {
  const ids = records.edits.reverted.filter(test).map(({ id }) => id);
  return ids.length > 0 ? [{ kind: 'drop-reverted', ids }] : [];
}

/** Keeps the timeline up to the present, or up to `end` with the reverted edits that pass the test. */
async function keepTimeline(
  ledger: Ledger,
  keeping: Keeping,
  end?: Checkpoint,
  test: EditTest = () => true,
): Promise<Kept> {
  const { engine, records } = ledger;
  const { by, keeps } = keeping;
  const reverted = records.edits.reverted
    .filter(({ id, generation }) => test(id, generation))
    .map(({ entry: _, ...edit }) => edit);
  const whole = await engine.universe.wholeTimeline(reverted, end);
  const { generation, sequence } = end ?? engine.status;
  const population = end ? await engine.universe.populationOf(end.state) : engine.status.population;
  const info = { automatic: true, generation, population };
  if (records.snapshots.takesWhole(whole.length)) {
    const edits = records.edits.size - (engine.status.sequence - sequence);
    const past = { start: engine.status.start, edits, ...(by === NOBODY && { isRunOnly: true }) };
    return keep(ledger, keeping, { ...info, past }, whole);
  }
  if (!by.host && !areAllOwn(keeps, by)) {
    throw new Refusal(
      'too-large',
      "This would drop other people's work, and the room's past is too large to be kept whole. Ask the host.",
    );
  }
  return keep(ledger, keeping, info, endStateOf(whole));
}

function keep(
  { records: { snapshots }, standing, clock }: Ledger,
  { name, by, keeps, work, origin }: Keeping,
  facts: Omit<SnapshotInfo, 'id' | 'name' | 'time'>,
  state: Uint8Array,
): Kept {
  const candidate = { automatic: facts.automatic, bytes: state.length, by, keeps };
  const dropped = snapshots.givingWayTo(candidate);
  if (!dropped && keeps.length > 0) throw snapshots.refusalOf(candidate);
  if (!dropped) return { changes: [snapshots.noting({}, origin)], news: [] };
  const snapshot = { id: randomKey(), name, time: clock.date(), ...facts };
  const lost = dropped.filter((info) => snapshots.claimOn(info).keeps.length > 0);
  const gaveWay = ({ name: old }: SnapshotInfo): News => ({
    text: `${by.name}'s share of the snapshots is full, so "${old}", which held only their own work, is gone.`,
    concerns: [by.id],
  });
  return {
    snapshot,
    changes: [
      ...dropped.map(({ id }): RoomChange => ({ kind: 'drop-snapshot', id })),
      { kind: 'snapshot', info: snapshot, state, notes: standing.notes },
      snapshots.noting({ [snapshot.id]: { by: ownerOf(by), keeps } }, origin),
    ],
    news: [...lost.map(gaveWay), ...newsOf(snapshot, work)],
  };
}

function newsOf({ name, past }: SnapshotInfo, work?: DroppedWork | null): News[] {
  if (!work) return [];
  const text = past
    ? `The snapshot "${name}" keeps ${workInWords(work)}.`
    : `The snapshot "${name}" keeps the cells, but the past of ${workInWords(work)} was too large for it.`;
  return [{ text, concerns: work.authors.map(({ id }) => id) }];
}

/** Who owns the edits that pass the test, and the start. Work that a restored snapshot still keeps is left out. */
function ownersOf(ledger: Ledger, test: EditTest, withStart: boolean): string[] {
  const { past, snapshots } = ledger.records;
  const { owners, copyOf } = snapshots.origin;
  const all = union(withStart && past.startsWithLife ? owners : [], ownersOfEdits(ledger, test));
  if (!copyOf || !snapshots.has(copyOf.snapshotId)) return all;
  return union(
    all.filter((owner) => !owners.includes(owner)),
    ownersOfEdits(ledger, (id, generation) => id > copyOf.lastEditId && test(id, generation)),
  );
}

function ownersOfEdits({ records }: Ledger, test: EditTest): string[] {
  return union(records.edits.authorsOf(test).map(ownerOf));
}

/** A file's labels belong to whoever loaded it. */
export function ownersOfLabels({ records }: Ledger, labels: Label[]): string[] {
  const { owners } = records.snapshots.origin;
  return union(...labels.map(({ by }) => (by ? [by] : owners)));
}

function originIn({ records: { snapshots, edits } }: Ledger, snapshotId: string): Origin {
  const { keeps } = snapshots.claimOn(snapshots.find(snapshotId));
  // One that holds no work may go at any time, so nothing can rely on it.
  if (keeps.length === 0) return { owners: [HOSTS] };
  return { owners: keeps, copyOf: { snapshotId, lastEditId: edits.lastId } };
}

/** The end of a future that has no edits. */
async function endOfRun(ledger: Ledger): Promise<Checkpoint | undefined> {
  const { latest } = ledger.records.past;
  return latest.generation > ledger.engine.status.generation ? ledger.readCheckpoint(latest) : undefined;
}
