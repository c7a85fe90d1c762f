// The journal's budget, which standing and reverted edits count against, and each person's share of it.

import { journalBytesOf } from '@colife/shared/journal-batch.ts';
import { isSameMoment, type Moment, momentOf } from '@colife/shared/moment.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { EditTest } from '@colife/shared/time/edit-index.ts';
import { dropRevertedWhere, keepOldestPast } from './keeping.ts';
import type { Ledger, Turn } from './ledger.ts';
import { areAllOwn, type Cause } from './ownership.ts';
import { planToDropFuture } from './plans.ts';

// Parts of the budget.
/** The share of the journal that one person may fill while it holds another's work, so that they cannot push it out. */
const SHARE = 1 / 2;
/** Whoever fills more than this keeps only `UNDONE_SHARE` of edits that they have undone themselves. */
const NEAR_SHARE = 3 / 8;
const UNDONE_SHARE = 1 / 8;
const WARNING_SHARE = 7 / 8;
/** The share of the journal's budget that is still used after its oldest past has moved to a snapshot. */
const KEPT_SHARE = 3 / 4;

/** A full journal's oldest past moves into a snapshot. If it cannot, it stays, and edits are refused. */
export class JournalSpace {
  /**
   * The authors for whom no snapshot could be made. Trying is costly, so they are refused until the snapshots change.
   */
  private readonly refused = new Map<string, Refusal>();
  private snapshotsVersion = 0;
  private hasWarned = false;

  constructor(private readonly ledger: Ledger) {}

  /** Called before an author's edit. Throws if the journal stays full. */
  async makeRoomFor(author: Cause, turn: Turn): Promise<void> {
    const { edits, snapshots } = this.ledger.records;
    const isNearShare = (): boolean => edits.bytesBy(author.id) > this.budget * NEAR_SHARE;
    // The edit would replace the future anyway, and what that frees may be enough.
    const dropping = (isNearShare() || edits.bytes > this.budget) && (await planToDropFuture(this.ledger));
    if (dropping) await turn.commit(dropping);
    if (isNearShare()) await this.dropUndone(author, turn);
    if (edits.bytes <= this.budget) return this.refused.clear();
    if (this.snapshotsVersion !== snapshots.version) this.refused.clear();
    this.snapshotsVersion = snapshots.version;
    if (this.refused.has(author.id)) throw this.refused.get(author.id);
    const moment = await this.newStart(turn);
    const isOld = this.isUpTo(moment);
    const base = await this.ledger.readCheckpoint(moment);
    const { changes, news, snapshot } = await keepOldestPast(this.ledger, base, isOld, author).catch(
      (error) => {
        if (!(error instanceof Refusal)) throw error;
        const refusal = new Refusal(
          error.code,
          `This room's history is full (--journal-mib). ${error.message}`,
        );
        this.refused.set(author.id, refusal);
        throw refusal;
      },
    );
    const kept =
      snapshot && `The snapshot "${snapshot.name}" keeps ${snapshot.past ? 'the rest' : 'those cells'}.`;
    const text = `The history was full, and now starts at generation ${grouped(moment.generation)}. ${kept ?? ''}`;
    await turn.commit({
      changes: [
        ...changes,
        { kind: 'drop-before', moment },
        ...dropRevertedWhere(this.ledger, ({ id, generation }) => isOld(id, generation)),
      ],
      standing: { pastDropped: true },
      progress: { summary: await this.ledger.engine.summary() },
      apply: async ({ universe }) => void (await universe.forget(base)),
      news: [...news, { text: text.trim() }],
    });
  }

  /** Why an author may not add so many bytes, or null if they may. */
  refusalOf(author: Cause, bytes: number): Refusal | null {
    const { records, standing } = this.ledger;
    const { edits, past, snapshots } = records;
    const share = this.budget * SHARE;
    if (author.host || edits.bytesBy(author.id) + bytes <= share) return null;
    // A start that is left of a dropped past is in a snapshot already.
    const startsWithOthers =
      past.startsWithLife && !standing.pastDropped && !areAllOwn(snapshots.origin.owners, author);
    const from = startsWithOthers ? 0 : edits.firstIdNotBy(author.id);
    if (from === undefined || edits.bytesSince(from, author.id) + bytes <= share) return null;
    return new Refusal(
      'full',
      "Your edits fill your share of this room's history (half of --journal-mib), and more would push out other people's work. To begin a new history, save a snapshot and restore it.",
    );
  }

  /** Called after edits have landed. */
  warnIfNearlyFull(): void {
    const isNearlyFull = this.ledger.records.edits.bytes > this.budget * WARNING_SHARE;
    if (isNearlyFull && !this.hasWarned) {
      const text =
        'The history is nearly full. Its oldest part will move into a snapshot, out of reach of rewinds and reverts.';
      this.ledger.listener.tell({ text });
    }
    this.hasWarned = isNearlyFull;
  }

  private get budget(): number {
    return this.ledger.limits.journalBytes;
  }

  /** Drops edits that the player undid, the longest ago first. The latest stays, so that it can be redone. */
  private async dropUndone({ id: playerId }: Cause, turn: Turn): Promise<void> {
    const undone = this.ledger.records.edits.reverted
      .filter(({ by, entry }) => by === playerId && entry.author?.id === playerId)
      .sort((a, b) => a.at - b.at);
    let surplus = journalBytesOf(undone) - this.budget * UNDONE_SHARE;
    const ids: number[] = [];
    for (const edit of undone.slice(0, -1)) {
      if (surplus <= 0) break;
      ids.push(edit.id);
      surplus -= journalBytesOf([edit]);
    }
    if (ids.length > 0) await turn.commit({ changes: [{ kind: 'drop-reverted', ids }] });
  }

  /** The earliest stored checkpoint after which the journal is small enough. If there is none, one is taken now. */
  private async newStart(turn: Turn): Promise<Moment> {
    const { engine, records } = this.ledger;
    const { past, edits } = records;
    const found = past.moments.find((moment) => {
      const isOld = this.isUpTo(moment);
      const reverted = edits.reverted.filter(({ id, generation }) => !isOld(id, generation));
      return past.journalBytesAfter(moment) + journalBytesOf(reverted) <= this.budget * KEPT_SHARE;
    });
    if (!found && !isSameMoment(past.latest, engine.status))
      await turn.commit({ changes: past.changesToAdd(await engine.universe.checkpoint()) });
    return momentOf(found ?? past.latest);
  }

  private isUpTo(moment: Moment): EditTest {
    const nextId = this.ledger.records.edits.idAfter(moment.sequence) ?? Number.POSITIVE_INFINITY;
    return (id, generation) => id < nextId && generation <= moment.generation;
  }
}
