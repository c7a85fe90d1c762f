// The plans that replace the present or the past. Each keeps what it would lose.
import { isSameMoment, type Moment } from '@colife/shared/moment.ts';
import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { KeptTimeline } from '@colife/shared/time/kept-timeline.ts';
import type { RewriteRequest, Rewritten } from '@colife/shared/time/rewrite.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import type { RoomChange } from '../../store/records.ts';
import type { Seek } from '../../universe/room-engine.ts';
import { randomKey } from '../keys.ts';
import { dropRevertedWhere, forgetFutureEnd, keepFutureEnd, keepTimeline, leaveFuture } from './keeping.ts';
import type { Ledger, Plan } from './ledger.ts';

/** `seek` has arrived at `moment`. */
export async function planRewind(ledger: Ledger, seek: Seek, moment: Moment): Promise<Plan> {
  const { engine, records } = ledger;
  const { generation } = moment;
  const dropReverted = dropRevertedWhere(ledger, (edit) => edit.generation > generation);
  const work = records.edits.workAfter(generation);
  const changes: RoomChange[] = [{ kind: 'drop-after', moment }, ...dropReverted];
  const end = ledger.future?.end ?? engine.status.generation;
  let snapshotId = ledger.future?.snapshotId ?? null;
  let snapshot = snapshotId === null ? undefined : records.snapshots.find(snapshotId);
  if (!snapshot && (work || dropReverted.length > 0)) {
    const kept = await keepTimeline(ledger, `Before rewinding to ${grouped(generation)}`);
    changes.unshift(...forgetFutureEnd(ledger), ...kept.changes);
    snapshot = kept.info;
    snapshotId = snapshot.id;
  } else if (!ledger.future && generation < end) changes.unshift(...(await keepFutureEnd(ledger)));
  return {
    changes,
    standing: { trouble: null, future: generation < end ? { end, snapshotId } : null },
    // The rest of the summary is put right by the next save.
    progress: { summary: { ...(await engine.summary()), generation, verdict: null } },
    apply: ({ universe }, query) => universe.rewind(seek.id, query),
    kept: snapshot && work ? { snapshot, work } : undefined,
  };
}

/**
 * Load, restore and clear. `reason` ends the name of the snapshot that keeps the old timeline. Without a
 * `past`, the new one starts at its seed.
 */
export async function planNewTimeline(
  ledger: Ledger,
  seed: Seed,
  reason: string,
  past: KeptTimeline | null,
): Promise<Plan> {
  ledger.engine.checkFits(seed.state);
  const { notes, summary } = seed;
  const end = past?.end ?? { generation: summary.generation, sequence: 0, state: seed.state };
  const checkpoints = past && !isSameMoment(past.start, end) ? [past.start, end] : [end];
  const { journal = [], reverted = [], graph = { points: [], edits: [] } } = past ?? {};
  // An empty timeline is no loss, and its snapshots would push out those that matter.
  const holdsWork = ledger.records.holdsWork || ledger.standing.notes.labels?.length;
  const kept = holdsWork ? await keepTimeline(ledger, `Before ${reason}`) : null;
  const work = ledger.records.edits.workAfter(-1);
  const [start, ...later] = checkpoints.map((checkpoint): RoomChange => ({ kind: 'checkpoint', checkpoint }));
  const timeline = ledger.standing.timeline + 1;
  return {
    changes: [
      ...forgetFutureEnd(ledger),
      ...(kept?.changes ?? []),
      { kind: 'new-timeline', notes },
      start,
      { kind: 'edits', edits: journal },
      { kind: 'revert', edits: reverted },
      ...later,
      { kind: 'graph', graph },
    ],
    standing: { running: false, timeline, pastDropped: false, future: null, notes, trouble: null },
    progress: { summary, runMs: 0 },
    apply: async (engine) => void (await engine.open({ checkpoints, journal }, graph)),
    kept: kept && work ? { snapshot: kept.info, work } : undefined,
  };
}

/** The engine's rewrite has arrived. `by` is the player who asked for it. */
export async function planRewrite(
  ledger: Ledger,
  { from, putIn, keepsFuture }: RewriteRequest,
  { journal, leftOut, summary, graph }: Rewritten,
  by: string,
): Promise<Plan> {
  const { edits } = ledger.records;
  const putBack = new Set(putIn.map(({ id }) => id));
  const left = keepsFuture ? {} : await leaveFuture(ledger);
  return {
    changes: [
      ...(left.changes ?? []),
      { kind: 'drop-after', moment: from },
      ...dropRevertedWhere(ledger, ({ id }) => putBack.has(id)),
      { kind: 'edits', edits: journal },
      { kind: 'revert', edits: leftOut.map((edit) => ({ ...edit, by, at: edits.lastId })) },
      { kind: 'graph', graph },
    ],
    standing: { ...left.standing },
    progress: { summary },
    apply: ({ universe }, query) => universe.adoptRewrite(query),
  };
}

/** A named snapshot holds the present alone. */
export async function planSnapshot(
  { engine, records, standing, clock }: Ledger,
  name: string,
): Promise<{ info: SnapshotInfo; changes: RoomChange[] }> {
  const { state, generation } = await engine.universe.checkpoint();
  const { population } = engine.status;
  const info = { id: randomKey(), name, automatic: false, time: clock.date(), generation, population };
  return { info, changes: records.snapshots.changesToAdd(info, { state, notes: standing.notes }) };
}
