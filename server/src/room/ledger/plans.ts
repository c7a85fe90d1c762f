// The plans that replace the present or the past. Each keeps what it would lose.
import { isSameMoment, type Moment } from '@colife/shared/moment.ts';
import type { KeptTimeline } from '@colife/shared/time/kept-timeline.ts';
import type { RewriteRequest, Rewritten } from '@colife/shared/time/rewrite.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import type { RoomChange } from '../../store/records.ts';
import type { Seek } from '../../universe/room-engine.ts';
import { dropRevertedWhere, forgetFutureEnd, keepReplaced, keepRewound, leaveFuture } from './keeping.ts';
import type { Ledger, Plan } from './ledger.ts';
import type { Cause } from './ownership.ts';

export interface Restored {
  snapshotId: string;
  past: KeptTimeline | null;
}

/** `seek` has arrived at `moment`. */
export async function planRewind(ledger: Ledger, seek: Seek, moment: Moment, by: Cause): Promise<Plan> {
  const { engine } = ledger;
  const { generation } = moment;
  const { snapshot, changes, news } = await keepRewound(ledger, generation, by);
  const end = ledger.future?.end ?? engine.status.generation;
  return {
    changes: [
      ...changes,
      { kind: 'drop-after', moment },
      ...dropRevertedWhere(ledger, (edit) => edit.generation > generation),
    ],
    standing: { trouble: null, future: generation < end ? { end, snapshotId: snapshot?.id ?? null } : null },
    // The rest of the summary is put right by the next save.
    progress: { summary: { ...(await engine.summary()), generation, verdict: null } },
    apply: ({ universe }, query) => universe.rewind(seek.id, query),
    news,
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
  by: Cause,
  restored?: Restored,
): Promise<Plan> {
  const past = restored?.past;
  ledger.engine.checkFits(seed.state);
  const { notes, summary } = seed;
  const end = past?.end ?? { generation: summary.generation, sequence: 0, state: seed.state };
  const checkpoints = past && !isSameMoment(past.start, end) ? [past.start, end] : [end];
  const { journal = [], reverted = [], graph = { points: [], edits: [] } } = past ?? {};
  const kept = await keepReplaced(ledger, `Before ${reason}`, by, restored?.snapshotId);
  const [start, ...later] = checkpoints.map((checkpoint): RoomChange => ({ kind: 'checkpoint', checkpoint }));
  const timeline = ledger.standing.timeline + 1;
  return {
    changes: [
      ...forgetFutureEnd(ledger),
      ...kept.changes,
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
    news: kept.news,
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
