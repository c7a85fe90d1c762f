// The plans that replace the present: each keeps what it would lose.
import type { Moment } from '@colife/shared/moment.ts';
import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import type { RoomChange } from '../../store/records.ts';
import type { Seek } from '../../universe/room-engine.ts';
import { randomKey } from '../keys.ts';
import type { Ledger, Plan } from './ledger.ts';

/** `seek` has arrived at `moment`. */
export async function planRewind(ledger: Ledger, seek: Seek, moment: Moment): Promise<Plan> {
  const { engine } = ledger;
  const { generation } = moment;
  const dropsEdits = moment.sequence < engine.status.sequence;
  return {
    changes: [
      ...(dropsEdits ? await keepPresent(ledger, `rewinding to ${grouped(generation)}`) : []),
      { kind: 'drop-after', moment },
    ],
    standing: { trouble: null },
    // The rest of the summary is put right by the next save.
    progress: { summary: { ...(await engine.summary()), generation, verdict: null } },
    apply: ({ universe }, query) => universe.rewind(seek.id, query),
  };
}

/** Load, restore and clear. `reason` ends the name of the snapshot that keeps the old timeline's end. */
export async function planNewTimeline(ledger: Ledger, seed: Seed, reason: string): Promise<Plan> {
  ledger.engine.checkFits(seed.state);
  const { notes, summary } = seed;
  const checkpoint = { generation: summary.generation, sequence: 0, state: seed.state };
  const graph = { points: [], edits: [] };
  return {
    changes: [
      ...(await keepPresent(ledger, reason)),
      { kind: 'new-timeline', notes },
      { kind: 'checkpoint', checkpoint },
      { kind: 'graph', graph },
    ],
    standing: {
      running: false,
      timeline: ledger.standing.timeline + 1,
      pastDropped: false,
      notes,
      trouble: null,
    },
    progress: { summary, runMs: 0 },
    apply: async (engine) => void (await engine.open({ checkpoints: [checkpoint], journal: [] }, graph)),
  };
}

export async function planSnapshot(
  { engine, records, standing, clock }: Ledger,
  name: string,
  automatic: boolean,
): Promise<{ info: SnapshotInfo; changes: RoomChange[] }> {
  const { state, generation } = await engine.universe.checkpoint();
  const { population } = engine.status;
  const info = { id: randomKey(), name, automatic, time: clock.date(), generation, population };
  return { info, changes: records.snapshots.changesToAdd(info, { state, notes: standing.notes }) };
}

async function keepPresent(ledger: Ledger, reason: string): Promise<RoomChange[]> {
  // An empty universe is no loss, and its snapshots would push out those that matter.
  if (ledger.engine.status.population === 0) return [];
  return (await planSnapshot(ledger, `Before ${reason}`, true)).changes;
}
