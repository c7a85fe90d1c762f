import { timelineOf } from '@colife/shared/time/kept-timeline.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import { RENEWAL } from './keeping.ts';
import type { Ledger, Plan } from './ledger.ts';
import { DEFAULT_SPEED } from './new-room.ts';
import { planNewTimeline } from './plans.ts';

/** The demo's return to its start. Its visitors' work is kept as after a load, and their chat goes. */
export async function planRenewal(ledger: Ledger, { state, notes, summary }: Seed): Promise<Plan> {
  const next = { timeline: timelineOf(state), notes, summary };
  const { changes = [], standing, ...plan } = await planNewTimeline(ledger, next, 'starting afresh', RENEWAL);
  const ids = ledger.records.chat.map(({ id }) => id);
  return {
    ...plan,
    changes: [...changes, { kind: 'drop-chat', ids }],
    standing: { ...standing, running: true, speed: DEFAULT_SPEED },
  };
}
