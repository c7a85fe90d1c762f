import { boxesOverlap } from '@colife/shared/cells/torus.ts';
import { type Label, type LabelChange, relabelled } from '@colife/shared/pattern/labels.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { moderates, refusalToDraw } from '@colife/shared/protocol/permissions.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { fencedOff } from '../../universe/edit-limits.ts';
import { type Kept, keepPresent, ownersOfLabels } from '../ledger/keeping.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { areAllOwn, type Cause } from '../ledger/ownership.ts';
import type { ProtectedAreas } from './protected-areas.ts';
import { readerOf, type Session } from './session.ts';

const NONE: Label[] = [];

/** A room's labels. They are among its timeline's notes, and so go into snapshots and forks, and leave with a load. */
export class Labelling {
  /** The latest snapshot that was saved for its labels. */
  private kept: { snapshotId?: string; labels: Label[] } = { labels: NONE };

  constructor(
    private readonly ledger: Ledger,
    private readonly areas: ProtectedAreas,
  ) {}

  /** The labels. It is the same array for as long as none changes. */
  get current(): Label[] {
    return this.ledger.standing.notes.labels ?? NONE;
  }

  change(session: Session, by: Cause, { add = [], remove = [] }: LabelChange): Promise<void> {
    return this.update(moderates(session) ? null : by, () => {
      // Rights may have been taken away while it waited for its turn.
      const refusal = refusalToDraw(session, this.ledger.settings);
      if (refusal) throw refusal;
      const fences = moderates(session) ? [] : this.areas.fencesFor(session.playerId);
      for (const label of [...add, ...remove]) {
        const corner = { ...label, width: 1, height: 1 };
        const fence = fences.find(({ box }) => boxesOverlap(box, corner, this.ledger.engine.status.size));
        if (fence && !fence.own) throw fencedOff(fence);
      }
      const change = {
        add: add.map((label) => ({ ...label, by: session.playerId })),
        remove: this.asStored(session, remove),
      };
      if (session.role === 'guest') this.checkGuest(session.playerId, change);
      return change;
    });
  }

  removeAllBy(playerId: string): Promise<void> {
    return this.update(null, () => ({ remove: this.current.filter(({ by }) => by === playerId) }));
  }

  /** Finds the stored labels that a player means. The player may have seen their text with a link masked. */
  private asStored(session: Session, labels: Label[]): Label[] {
    const { mask } = this.ledger.records;
    return this.current.reduce((all, { text }) => {
      const shown = mask.hide(text, readerOf(session));
      const meant = shown === text ? [] : labels.filter((label) => label.text === shown);
      return all.concat(meant.map((label) => ({ ...label, text })));
    }, labels);
  }

  /** Limits what a guest does to labels, since no revert brings one back and no budget counts them. */
  private checkGuest(playerId: string, change: LabelChange): void {
    const after = relabelled(this.current, change, this.ledger.engine.status.size);
    const countOwn = (labels: Label[]): number => labels.filter(({ by }) => by === playerId).length;
    const [had, has] = [this.current, after].map(countOwn);
    if (after.length - has < this.current.length - had)
      throw new Refusal('forbidden', "A guest cannot remove other people's labels.");
    if (has > Math.max(had, LIMITS.labelsPerGuest))
      throw new Refusal('full', `A guest may have at most ${LIMITS.labelsPerGuest} labels.`);
  }

  /** No revert brings a label back, so a snapshot keeps those that one player takes from another. */
  private async keepTaken(after: Label[], by: Cause): Promise<Kept | null> {
    const { ledger, current, kept } = this;
    const isStillKept = kept.snapshotId !== undefined && ledger.records.snapshots.has(kept.snapshotId);
    const taken = current.filter(
      (label) => !after.includes(label) && !(isStillKept && kept.labels.includes(label)),
    );
    if (areAllOwn(ownersOfLabels(ledger, taken), by)) return null;
    const name = 'Before changing labels';
    const { snapshot, changes, news } = await keepPresent(ledger, name, by, ownersOfLabels(ledger, current));
    this.kept = { snapshotId: snapshot?.id, labels: current };
    const text = `${by.name} moved or removed other people's labels. The snapshot "${name}" keeps them.`;
    return { changes, news: [...news, { text, concerns: ownersOfLabels(ledger, taken) }] };
  }

  /** Changes the labels. Those that `by` takes from others are kept in a snapshot. `by` is null for a moderator. */
  private update(by: Cause | null, plan: () => LabelChange): Promise<void> {
    const { ledger } = this;
    return ledger.inEditTurn(async (turn) => {
      const change = plan();
      if (!change.add?.length && !change.remove?.length) return;
      const labels = relabelled(this.current, change, ledger.engine.status.size);
      const notes = { ...ledger.standing.notes, labels };
      const kept = by && (await this.keepTaken(labels, by));
      await turn.commit({
        changes: [...(kept?.changes ?? []), { kind: 'document', name: 'notes', value: notes }],
        news: kept?.news,
        standing: { notes },
      });
    });
  }
}
