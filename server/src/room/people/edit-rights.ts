import { type Box, boxesOverlap, type Size, wrap } from '@colife/shared/cells/torus.ts';
import type { HistoryEntry, Proposal } from '@colife/shared/protocol/model.ts';
import {
  moderates,
  REPLACING,
  refusalToDraw,
  refusalToPropose,
} from '@colife/shared/protocol/permissions.ts';
import { fromFault, Refusal } from '@colife/shared/refusal.ts';
import type { PastChange } from '@colife/shared/time/edit-index.ts';
import { checkBudget, type EditLimits, type Fence, fencedOff } from '../../universe/edit-limits.ts';
import type { EditGuard } from '../ledger/edit-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { PastGuard } from '../time/past-guard.ts';
import { Budgets } from './budgets.ts';
import type { ProtectedAreas } from './protected-areas.ts';
import { REMOVED, type Session } from './session.ts';

/** Comparing more edits than this with every area would hold up the server. */
const MOST_COMPARED_EDITS = 2000;

/**
 * What roles and areas allow a player to change, be it by an edit or by changing the past. Each guard asks
 * again when the change has its turn, since rights may have been taken away while it waited.
 */
export class EditRights {
  readonly budgets: Budgets;
  /** The referee sets this while a match is on. */
  isMatchOn = false;
  /** Whoever edited after this time had the rights that they have at present. */
  private unchangedSince: number;

  constructor(
    private readonly ledger: Ledger,
    private readonly areas: ProtectedAreas,
    private readonly spent: (playerId: string) => void,
  ) {
    this.budgets = new Budgets(ledger);
    this.unchangedSince = ledger.clock.date();
  }

  /** A role or an area has changed. */
  changed(): void {
    this.unchangedSince = this.ledger.clock.date();
  }

  /** Refuses any change during a match, even the host's. */
  checkNoMatch(): void {
    if (this.isMatchOn)
      throw new Refusal(
        'locked',
        'A match is on, so only the referee changes the board. The host can stop it.',
      );
  }

  editGuard(session: Session): EditGuard {
    return {
      limits: () => {
        const refusal = refusalToDraw(session, this.ledger.settings);
        if (refusal) throw refusal;
        this.checkNoMatch();
        return this.limitsOf(session);
      },
      charge: (cells) => this.charge(session, cells),
    };
  }

  pastGuard(session: Session): PastGuard {
    return {
      playerId: session.playerId,
      moderates: moderates(session),
      check: (change) => void this.costOf(session, change),
      spend: (change) => this.charge(session, this.costOf(session, change)),
      checkKind: (kind) => this.checkKind(session, kind),
    };
  }

  /** Undefined for a player whom nothing limits. */
  private limitsOf(session: Session): EditLimits | undefined {
    const { playerId } = session;
    if (session.host) return undefined;
    if (this.ledger.records.removed.has(playerId)) throw fromFault(REMOVED);
    const fences = moderates(session) ? [] : this.areas.fencesFor(playerId);
    const budget = session.role === 'guest' ? this.budgets.of(playerId) : null;
    return budget || fences.length > 0 ? { fences, budget } : undefined;
  }

  private charge({ playerId, role }: Session, cells: number): void {
    if (role !== 'guest' || cells === 0) return;
    this.budgets.spend(playerId, cells);
    this.spent(playerId);
  }

  private checkKind(session: Session, kind: Proposal['kind']): void {
    const refusal = refusalToPropose(session, { ...this.ledger.settings, policy: 'anyone' }, kind);
    if (refusal) throw refusal;
    this.checkNoMatch();
    if (this.limitsOf(session)?.fences.length && REPLACING.has(kind))
      throw new Refusal('protected', 'That would change protected areas. Ask the host or a moderator.');
  }

  /** Taking back one's own edits is free, up to a full budget. */
  private costOf(session: Session, change: () => PastChange): number {
    const limits = this.limitsOf(session);
    const refusal = refusalToDraw(session, this.ledger.settings);
    if (!limits && !refusal) return 0;
    const { out, back } = change();
    const entries = [...out, ...back];
    // A rewind that drops no edit only moves time.
    if (refusal && entries.length > 0) throw refusal;
    if (!limits) return 0;
    if (entries.some(({ rule }) => rule)) this.checkKind(session, 'rule');
    this.checkFences(session.playerId, entries, limits.fences);
    const { budget } = limits;
    if (!budget) return 0;
    checkBudget(cellsOf(entries), { ...budget, cells: budget.most });
    const cost = cellsOf([...out.filter(({ author }) => author?.id !== session.playerId), ...back]);
    checkBudget(cost, budget);
    return cost;
  }

  /** Checks edits against protected areas by their boxes, unless they have passed the same check cell by cell. */
  private checkFences(playerId: string, entries: HistoryEntry[], fences: Fence[]): void {
    if (fences.length === 0) return;
    const { size } = this.ledger.engine.status;
    const doubtful = entries.filter(
      ({ author, time }) => author?.id !== playerId || (time ?? 0) <= this.unchangedSince,
    );
    if (doubtful.length > MOST_COMPARED_EDITS)
      throw new Refusal(
        'protected',
        'In a room with protected areas, only the host and moderators take back so many edits.',
      );
    for (const { box } of doubtful) {
      const met = box && fences.find((fence) => (fence.own ? holds : boxesOverlap)(fence.box, box, size));
      if (met && !met.own) throw fencedOff(met);
    }
  }
}

function cellsOf(entries: HistoryEntry[]): number {
  return entries.reduce((sum, { added, removed }) => sum + added + removed, 0);
}

function holds(outer: Box, inner: Box, [width, height]: Size): boolean {
  return (
    (outer.width >= width || wrap(inner.x - outer.x, width) + inner.width <= outer.width) &&
    (outer.height >= height || wrap(inner.y - outer.y, height) + inner.height <= outer.height)
  );
}
