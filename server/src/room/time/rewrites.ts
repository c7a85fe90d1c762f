import type { Outcome } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { idOf } from '@colife/shared/time/credit.ts';
import { decodeTimeline } from '@colife/shared/time/kept-timeline.ts';
import type { LooseEdit, RewriteRequest, Rewritten } from '@colife/shared/time/rewrite.ts';
import type { Ledger, Plan, Turn } from '../ledger/ledger.ts';
import { planRewrite } from '../ledger/plans.ts';
import type { Saver } from '../ledger/saver.ts';
import { journalBytesOf } from '../ledger/stored-past.ts';
import type { Tasks } from './tasks.ts';

export interface Revision {
  leaveOut: { id: number; generation: number }[];
  putIn: LooseEdit[];
}

/** Gives the timeline other edits, and computes it again. It is one long turn and one commit: all or nothing. */
export class Rewrites {
  constructor(
    private readonly ledger: Ledger,
    private readonly saver: Saver,
    private readonly tasks: Tasks,
  ) {}

  /** The room stays at its generation. */
  async revise(turn: Turn, revision: Revision, title: string, by: string): Promise<Outcome> {
    if (revision.leaveOut.length + revision.putIn.length === 0) return { passed: true };
    const request = this.requestFor(revision, this.ledger.engine.status.generation);
    return this.rewrite(turn, request, title, (rewritten) =>
      planRewrite(this.ledger, request, rewritten, by),
    );
  }

  /** Goes to a generation of the future that a rewind left, with its edits. Null if it has none on the way. */
  async followFuture(turn: Turn, generation: number, title: string): Promise<Outcome | null> {
    const { ledger } = this;
    const snapshotId = ledger.future?.snapshotId;
    const kept = snapshotId && decodeTimeline((await ledger.readSnapshot(snapshotId)).state);
    if (!kept) return null;
    const { sequence, start } = ledger.engine.status;
    const isMissing = ({ id, generation: at }: LooseEdit): boolean =>
      at >= start && at <= generation && !ledger.records.edits.find(id);
    const putIn = kept.journal
      .filter((entry) => entry.sequence > sequence)
      .map((entry) => ({ ...entry, id: idOf(entry) }))
      .filter(isMissing);
    if (putIn.length === 0) return null;
    const request = { ...this.requestFor({ leaveOut: [], putIn }, generation), keepsFuture: true };
    return this.rewrite(turn, request, title, async (rewritten) => {
      const plan = await planRewrite(ledger, request, rewritten, '');
      plan.changes?.push({ kind: 'revert', edits: kept.reverted.filter(isMissing) });
      return plan;
    });
  }

  private requestFor({ leaveOut, putIn }: Revision, generation: number): RewriteRequest {
    const { engine, records } = this.ledger;
    const first = [...leaveOut, ...putIn].reduce((a, b) => (b.id < a.id ? b : a));
    if (first.generation < engine.status.start)
      throw new Refusal('not-found', 'That edit lies in a past that the room no longer holds.');
    const from = {
      generation: Math.min(first.generation, engine.status.generation),
      sequence: records.edits.sequenceBefore(first.id),
    };
    const loose = putIn.map(({ id, generation: at, edit }) => ({ id, generation: at, edit }));
    return { from, leaveOut: leaveOut.map(({ id }) => id), putIn: loose, generation };
  }

  private rewrite(
    turn: Turn,
    request: RewriteRequest,
    title: string,
    plan: (rewritten: Rewritten) => Promise<Plan>,
  ): Promise<Outcome> {
    const { engine, records } = this.ledger;
    const bytes = records.past.journalBytesAfter(request.from) + journalBytesOf(request.putIn);
    return this.ledger.inTransit(bytes, async () => {
      await engine.universe.startRewrite(request);
      try {
        const outcome = await this.tasks.run(title, () => engine.proceedWithRewrite());
        if (outcome.stopped) return outcome;
        this.saver.droppingAfter(request.from);
        await turn.commit(await plan(await engine.universe.rewritten()));
        return outcome;
      } finally {
        // If the worker is gone, so is the rewrite.
        engine.universe.endRewrite().catch(() => {});
      }
    });
  }
}
