// The plans that replace the present, the past or the future. Each keeps what it would lose.
import type { Summary } from '@colife/shared/cells/summary.ts';
import { isUpTo, type Moment, momentOf } from '@colife/shared/moment.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { Travel } from '@colife/shared/time/journey.ts';
import { checkpointsOf, type KeptTimeline } from '@colife/shared/time/kept-timeline.ts';
import type { RoomChange } from '../../store/records.ts';
import { type Kept, keepReplaced, keepRewound, keepRun, keepSpare } from './keeping.ts';
import type { Ledger, Plan } from './ledger.ts';
import type { Cause } from './ownership.ts';

export interface NewTimeline {
  timeline: KeptTimeline;
  notes: PatternNotes;
  /** The summary of the timeline's end. */
  summary: Summary;
  /** The snapshot that is restored, if any. */
  snapshotId?: string;
  /** The timeline that it replaces is kept only while there is space. */
  isSpare?: boolean;
}

/** The plan that adopts the engine's travel of that id, once it has arrived. */
export async function planTravel(ledger: Ledger, id: number, travel: Travel, by: Cause): Promise<Plan> {
  const { engine, records, standing } = ledger;
  const { from, future, keepsFuture } = travel;
  const arrival = await engine.universe.result(id);
  const rewinds = travel.generation < engine.status.generation;
  let kept: Kept = { changes: [], news: [] };
  if (rewinds) kept = await keepRewound(ledger, travel, by);
  else if (!keepsFuture) kept = await keepRun(ledger);
  const snapshotId = kept.snapshot?.id ?? (keepsFuture ? standing.future?.snapshotId : null) ?? null;

  const isEndOfRun = ({ generation }: Moment): boolean =>
    rewinds && snapshotId === null && records.holdsWork && generation === future?.end;
  const passed = records.past.moments.filter((moment) => !isUpTo(moment, from) && !isEndOfRun(moment));
  const lacksEnd = isEndOfRun(engine.status) && !records.past.has(engine.status);
  return {
    changes: [
      ...kept.changes,
      ...records.edits.changesFor(travel, arrival, engine.status, by.id),
      ...(lacksEnd ? records.past.changesToAdd(await engine.universe.checkpoint()) : []),
      { kind: 'drop-checkpoints', moments: passed.map(momentOf) },
      { kind: 'graph', graph: arrival.graph },
    ],
    standing: { future: future && { ...future, snapshotId }, ...(rewinds && { trouble: null }) },
    progress: { summary: arrival.summary },
    apply: (writable) => writable.adopt(id),
    rewrites: true,
    news: kept.news,
  };
}

/** The plan that drops the future before an edit, which adds its own changes. Null if there is no future. */
export async function planToDropFuture(ledger: Ledger): Promise<Plan | null> {
  const { engine, records } = ledger;
  if (!records.edits.future) return null;
  return {
    changes: [...(await keepRun(ledger)).changes, ...records.edits.changesToDropFuture(engine.status)],
    standing: { future: null },
    progress: { summary: await engine.summary() },
    apply: async ({ universe }) => void (await universe.forgetFuture()),
  };
}

/** Load, restore and clear. `reason` ends the name of the snapshot that keeps the old timeline. */
export async function planNewTimeline(
  ledger: Ledger,
  { timeline: next, notes, summary, snapshotId, isSpare }: NewTimeline,
  reason: string,
  by: Cause,
): Promise<Plan> {
  ledger.engine.checkFits(next.end.state);
  const { journal, reverted, graph } = next;
  const checkpoints = checkpointsOf(next);
  const name = `Before ${reason}`;
  const kept = await (isSpare ? keepSpare(ledger, name, by) : keepReplaced(ledger, name, by, snapshotId));
  const [start, ...later] = checkpoints.map((checkpoint): RoomChange => ({ kind: 'checkpoint', checkpoint }));
  const timeline = ledger.standing.timeline + 1;
  return {
    changes: [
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
    rewrites: true,
    news: kept.news,
  };
}
