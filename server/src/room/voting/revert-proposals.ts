import type { HistoryEntry, Proposal } from '@colife/shared/protocol/model.ts';
import { counted, workInWords } from '@colife/shared/protocol/wording.ts';
import { workOf } from '../ledger/edit-index.ts';
import type { PastGuard } from '../time/past-guard.ts';
import { changeOf, type RevertProposal, type Reverts } from '../time/reverts.ts';
import type { CheckedProposal } from './proposals.ts';

/** The proposals that take edits out of the past, or put them back. */
export class RevertProposals {
  constructor(private readonly reverts: Reverts) {}

  check(
    asked: RevertProposal | Extract<Proposal, { kind: 'undo' | 'redo' }>,
    guard: PastGuard,
  ): CheckedProposal {
    const { reverts } = this;
    const proposal: RevertProposal =
      asked.kind === 'undo' || asked.kind === 'redo'
        ? {
            kind: asked.kind === 'undo' ? 'revert' : 'reinstate',
            edits: [reverts.next(asked.kind, guard.playerId).id],
          }
        : asked;
    const choice = reverts.choose(proposal);
    guard.check(changeOf(choice));
    const entries: HistoryEntry[] = [...choice.leaveOut, ...choice.putIn.map(({ entry }) => entry)];
    const work = workOf(
      entries.length,
      entries.map(({ author }) => author),
    );
    const title = `${proposal.kind === 'revert' ? 'Revert' : 'Reinstate'} ${work ? workInWords(work) : counted(0, 'edit')}`;
    const isOwn = reverts.isOwnBusiness(choice, guard.playerId);
    // By its turn the proposal may mean more edits than these, and nobody has agreed to that.
    const allowed = isOwn ? { kind: proposal.kind, edits: entries.map(({ id }) => id) } : proposal;
    return {
      proposal,
      title,
      keys: [JSON.stringify(proposal)],
      needsNoVote: isOwn ? 'quietly' : guard.moderates ? 'openly' : undefined,
      loss: () => ({ work: proposal.kind === 'revert' ? work : null }),
      isRedundant: () => false,
      carryOut: () => reverts.carryOut(allowed, title, guard),
    };
  }
}
