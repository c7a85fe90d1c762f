import type { HistoryEntry, Player, Proposal } from '@colife/shared/protocol/model.ts';
import { counted, workInWords } from '@colife/shared/protocol/wording.ts';
import { workOf } from '../ledger/edit-index.ts';
import type { RevertProposal, Reverts } from '../time/reverts.ts';
import type { CheckedProposal } from './proposals.ts';

/** The proposals that take edits out of the past, or put them back. */
export class RevertProposals {
  constructor(private readonly reverts: Reverts) {}

  check(
    asked: RevertProposal | Extract<Proposal, { kind: 'undo' | 'redo' }>,
    proposer: Player,
  ): CheckedProposal {
    const { reverts } = this;
    const proposal: RevertProposal =
      asked.kind === 'undo' || asked.kind === 'redo'
        ? {
            kind: asked.kind === 'undo' ? 'revert' : 'reinstate',
            edits: [reverts.next(asked.kind, proposer.id).id],
          }
        : asked;
    const choice = reverts.choose(proposal);
    const entries: HistoryEntry[] = [...choice.leaveOut, ...choice.putIn.map(({ entry }) => entry)];
    const work = workOf(
      entries.length,
      entries.map(({ author }) => author),
    );
    const title = `${proposal.kind === 'revert' ? 'Revert' : 'Reinstate'} ${work ? workInWords(work) : counted(0, 'edit')}`;
    const isOwn = reverts.isOwnBusiness(choice, proposer.id);
    return {
      proposal,
      title,
      keys: [JSON.stringify(proposal)],
      needsNoVote: isOwn ? 'quietly' : proposer.host ? 'openly' : undefined,
      loss: () => ({ work: proposal.kind === 'revert' ? work : null }),
      isRedundant: () => false,
      carryOut: () => reverts.carryOut(proposal, title, proposer.id),
    };
  }
}
