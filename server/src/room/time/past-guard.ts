import type { Proposal } from '@colife/shared/protocol/model.ts';
import type { PastChange } from '@colife/shared/time/edit-index.ts';

/** One player's rights over the past. Each call throws if they may not. Most players need no list of edits. */
export interface PastGuard {
  readonly playerId: string;
  /** A host's or moderator's revert needs no ballot. */
  readonly moderates: boolean;
  checkKind(kind: Proposal['kind']): void;
  check(change: () => PastChange): void;
  /** Checks, and takes the cost from a guest's budget. */
  spend(change: () => PastChange): void;
}
