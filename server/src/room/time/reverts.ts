import type { HistoryEntry, Landing, Outcome, Proposal } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Reverted } from '../ledger/edit-index.ts';
import type { EditQueue } from '../ledger/edit-queue.ts';
import type { Ledger, Turn } from '../ledger/ledger.ts';
import type { PastChange, PastGuard } from './past-guard.ts';
import type { Rewrites } from './rewrites.ts';

/** People may take back their own edits of this last while without asking anyone. */
const OWN_EDIT_MS = 60_000;

export type RevertProposal = Extract<Proposal, { kind: 'revert' | 'reinstate' }>;

/** The edits that a proposal would change. One of the lists is empty. */
export interface Choice {
  leaveOut: HistoryEntry[];
  putIn: Reverted[];
}

export function changeOf({ leaveOut, putIn }: Choice): () => PastChange {
  return () => ({ out: leaveOut, back: putIn.map(({ entry }) => entry) });
}

/** Which edits a revert, a reinstatement, an undo or a redo means. */
export class Reverts {
  constructor(
    private readonly ledger: Ledger,
    private readonly queue: EditQueue,
    private readonly rewrites: Rewrites,
  ) {}

  /** Edits that are already as it asks are left out of the choice. */
  choose(proposal: RevertProposal): Choice {
    const { edits } = this.ledger.records;
    if ('playerId' in proposal) {
      const { playerId } = proposal;
      if (proposal.kind === 'revert') return { leaveOut: edits.standingBy(playerId), putIn: [] };
      const isMeant = ({ entry, by }: Reverted): boolean => entry.author?.id === playerId && by !== playerId;
      return { leaveOut: [], putIn: edits.reverted.filter(isMeant) };
    }
    const entries = [...new Set(proposal.edits)].map((id) => {
      const entry = edits.find(id);
      if (!entry) throw new Refusal('not-found', `This timeline has no edit number ${grouped(id)}.`);
      return entry;
    });
    return proposal.kind === 'revert'
      ? { leaveOut: entries.filter(({ reverted }) => !reverted), putIn: [] }
      : { leaveOut: [], putIn: entries.flatMap(({ id }) => edits.findReverted(id) ?? []) };
  }

  /** Whether these are only the player's own recent edits, which nobody else has taken out. */
  isOwnBusiness({ leaveOut, putIn }: Choice, playerId: string): boolean {
    const { clock, engine } = this.ledger;
    const isOwn = ({ author, time, generation, rule }: HistoryEntry): boolean =>
      author?.id === playerId &&
      rule === undefined &&
      (generation === engine.status.generation || clock.date() - (time ?? 0) <= OWN_EDIT_MS);
    return leaveOut.every(isOwn) && putIn.every(({ entry, by }) => by === playerId && isOwn(entry));
  }

  /** The edit that the player's undo or redo means. */
  next(move: 'undo' | 'redo', playerId: string): HistoryEntry {
    const { edits } = this.ledger.records;
    const latest = edits.latestDrawnBy(playerId);
    const own = edits.reverted.filter(({ entry }) => entry.author?.id === playerId && !entry.rule);
    // A new edit ends the redos of what was undone before it.
    const lastId = Math.max(latest?.id ?? 0, own.at(-1)?.id ?? 0);
    const isRedo = ({ id, by, at }: Reverted): boolean =>
      by === playerId && at >= lastId && id > (latest?.id ?? 0);
    const entry = move === 'undo' ? latest : own.find(isRedo)?.entry;
    if (!entry) throw new Refusal('nothing-to-undo', `You have nothing to ${move}.`);
    return entry;
  }

  /** It takes its place among the edits that wait, and chooses again when its turn comes. */
  carryOut(proposal: RevertProposal, title: string, guard: PastGuard): Promise<Outcome> {
    return this.queue.alone((turn) => this.revise(turn, proposal, title, guard));
  }

  /** Reverts all that a person drew, and reinstates what they reverted of others. Resolves with how many edits. */
  takeBackAllOf(playerId: string, title: string, by: string): Promise<number> {
    return this.queue.alone(async (turn) => {
      const { edits } = this.ledger.records;
      const leaveOut = edits.standingBy(playerId);
      const putIn = edits.reverted.filter(
        (edit) => edit.by === playerId && edit.entry.author?.id !== playerId,
      );
      const { stopped } = await this.rewrites.revise(turn, { leaveOut, putIn }, title, by);
      if (stopped) throw new Refusal('busy', 'A pause stopped the revert of their edits. Try again.');
      return leaveOut.length;
    });
  }

  /** The commands `undo` and `redo`, which never reach back to an earlier generation. */
  withinGeneration(move: 'undo' | 'redo', guard: PastGuard): Promise<Landing> {
    return this.queue.alone(async (turn) => {
      const { id, generation } = this.next(move, guard.playerId);
      if (generation !== this.ledger.engine.status.generation) {
        throw move === 'redo'
          ? new Refusal('nothing-to-undo', 'You have nothing to redo.')
          : new Refusal(
              'time-passed',
              `You last edited at generation ${grouped(generation)}. Revert that edit instead.`,
            );
      }
      const proposal: RevertProposal = { kind: move === 'undo' ? 'revert' : 'reinstate', edits: [id] };
      const { stopped } = await this.revise(turn, proposal, move === 'undo' ? 'Undo' : 'Redo', guard);
      if (stopped) throw new Refusal('busy', `A pause stopped the ${move}.`);
      return { generation, id };
    });
  }

  private async revise(
    turn: Turn,
    proposal: RevertProposal,
    title: string,
    guard: PastGuard,
  ): Promise<Outcome> {
    const choice = this.choose(proposal);
    guard.checkKind(proposal.kind);
    guard.spend(changeOf(choice));
    return this.rewrites.revise(turn, choice, title, guard.playerId);
  }
}
