// How a timeline that the room leaves is kept.
//
// A rewind that drops edits keeps the whole timeline at once. One that drops none only notes the universe at the
// future's end, unlisted: most such futures are run through again. The timeline is kept if an edit replaces it.

import type { Checkpoint, RevertedEdit } from '@colife/shared/moment.ts';
import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { endStateOf } from '@colife/shared/time/kept-timeline.ts';
import type { RoomChange } from '../../store/records.ts';
import { randomKey } from '../keys.ts';
import type { Ledger, Plan } from './ledger.ts';
import { FUTURE_END } from './snapshot-list.ts';

/** Up to the present, or up to `end`, which no edit precedes that the present lacks. */
export async function keepTimeline(
  { engine, records, standing, clock }: Ledger,
  name: string,
  end?: Checkpoint & { population: number },
): Promise<{ info: SnapshotInfo; changes: RoomChange[] }> {
  const reverted = records.edits.reverted.map(({ entry: _, ...edit }) => edit);
  const whole = await engine.universe.wholeTimeline(reverted, end);
  const { generation, population } = end ?? engine.status;
  const past = { start: engine.status.start, edits: records.edits.size, ...(end && { isRunOnly: true }) };
  // If the past does not fit, the end alone may.
  const fits = !records.snapshots.isTooLarge(whole.length);
  const state = fits ? whole : endStateOf(whole);
  const info = {
    id: randomKey(),
    name,
    automatic: true,
    time: clock.date(),
    generation,
    population,
    ...(fits && { past }),
  };
  return { info, changes: records.snapshots.changesToAdd(info, { state, notes: standing.notes }) };
}

export async function keepFutureEnd(ledger: Ledger): Promise<RoomChange[]> {
  const { engine, records, standing, clock } = ledger;
  const changes = forgetFutureEnd(ledger);
  if (!records.holdsWork) return changes;
  const { state, generation } = await engine.universe.checkpoint();
  if (!records.snapshots.hasSpaceForFutureEnd(state.length)) return changes;
  const { population } = engine.status;
  const info = { id: FUTURE_END, name: '', automatic: true, time: clock.date(), generation, population };
  return [...changes, { kind: 'snapshot', info, state, notes: standing.notes }];
}

export function forgetFutureEnd({ records }: Ledger): RoomChange[] {
  return records.snapshots.futureEnd ? [{ kind: 'drop-snapshot', id: FUTURE_END }] : [];
}

/** What a plan must add if it gives the room another future. */
export async function leaveFuture(ledger: Ledger): Promise<Pick<Plan, 'changes' | 'standing'>> {
  if (!ledger.standing.future) return {};
  const kept = await keepUnlistedFuture(ledger).catch((error) => {
    // It can be computed again, so its loss must not keep anyone from drawing.
    if (error instanceof Refusal) return [];
    throw error;
  });
  return { changes: [...forgetFutureEnd(ledger), ...kept], standing: { future: null } };
}

export function dropRevertedWhere({ records }: Ledger, test: (edit: RevertedEdit) => boolean): RoomChange[] {
  const ids = records.edits.reverted.filter(test).map(({ id }) => id);
  return ids.length > 0 ? [{ kind: 'drop-reverted', ids }] : [];
}

async function keepUnlistedFuture(ledger: Ledger): Promise<RoomChange[]> {
  const { futureEnd } = ledger.records.snapshots;
  if (!futureEnd || !ledger.future) return [];
  const { generation, sequence } = ledger.engine.status;
  const { state } = await ledger.readSnapshot(FUTURE_END);
  const end = { generation: futureEnd.generation, population: futureEnd.population, sequence, state };
  return (await keepTimeline(ledger, `Before changing generation ${grouped(generation)}`, end)).changes;
}
