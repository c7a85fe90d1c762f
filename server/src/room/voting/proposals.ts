import type { DroppedWork, HistoryEntry, Outcome, Player, Proposal } from '@colife/shared/protocol/model.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import type { Admit, Driver } from '@colife/shared/time/driver.ts';
import { type PastChange, workOf } from '@colife/shared/time/edit-index.ts';
import { type Intent, interpret, type Move } from '@colife/shared/time/moves.ts';
import type { Stage } from '@colife/shared/time/stage.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Referee } from '../match/referee.ts';
import type { PastGuard } from '../time/past-guard.ts';
import type { Vandals } from '../time/vandals.ts';

/** People may take back their own edits without a ballot for this long. */
const OWN_EDIT_MS = 60_000;

/** A proposal that has been checked and can be carried out. */
export interface CheckedProposal {
  proposal: Proposal;
  title: string;
  /** What else it does, in sentences. */
  effect?: string;
  /** Two proposals are the same thing if they share a key. The first key names it, for repeating it. */
  keys: string[];
  /** What doing it again would be called, if its proposer may. */
  repeatTitle?: string;
  /** The room is already as it asks. */
  isRedundant(): boolean;
  /** Set if the proposer may decide alone. `quietly` also keeps it out of the chat. */
  needsNoVote?: 'quietly' | 'openly';
  /** What it would take out of the room as it is now. */
  loss?(): Loss;
  carryOut(): Promise<Outcome>;
}

export interface Loss {
  work: DroppedWork | null;
  /** True if a loaded pattern, which belongs to everyone, would be lost too. */
  start?: boolean;
}

/** What a room adds to a proposal: the proposer's rights, and what a ballot needs to know. */
export class Proposals {
  constructor(
    private readonly ledger: Ledger,
    private readonly stage: Stage,
    private readonly driver: Driver,
    private readonly vandals: Vandals,
    private readonly referee: Referee,
  ) {}

  /** Refuses what cannot be done before anyone is asked to vote on it. */
  check(asked: Proposal, proposer: Player, guard: PastGuard): CheckedProposal {
    const { driver, stage } = this;
    guard.checkKind(asked.kind);
    if (asked.kind === 'round') return this.checkMatch(proposer, guard);
    const intent = interpret(asked, stage, proposer.id);
    const { proposal, fixed = proposal, effect, move } = intent;
    const back =
      asked.kind === 'rewind' &&
      'generations' in asked &&
      `Rewind ${counted(asked.generations, 'generation')}`;
    // Behind other jumps, "one back" means one back from where they end, as when a key is held down.
    const floats = back && driver.jumping;
    if (!floats) guard.check(() => this.touchedBy(move));
    const title = floats ? back : intent.title;

    const isUndo = asked.kind === 'undo' || asked.kind === 'redo';
    const isOwn = this.isOwnBusiness(move, proposer.id);
    // By its turn a revert may mean more edits than those that needed no vote, and an undo another than was voted on.
    const floatsAtTurn = move.kind === 'revise' ? isUndo === isOwn : floats;
    const admit: Admit = (now) => {
      guard.checkKind(asked.kind);
      if (isUndo && isOwn && !this.isOwnBusiness(now, proposer.id))
        throw new Refusal('busy', `That ${asked.kind} now needs a vote. Propose it again.`);
      guard.spend(() => this.touchedBy(now));
    };
    const shown = isUndo ? fixed : proposal;
    return {
      proposal: shown.kind === 'rule' ? { ...shown, rule: ruleTitle(shown.rule) } : shown,
      title,
      ...(effect && { effect }),
      keys: [shown, ...(asked.kind === 'rewind' && !floats ? [fixed] : [])].map((key) => JSON.stringify(key)),
      repeatTitle: asked.kind === 'step' || asked.kind === 'rewind' ? back || title : undefined,
      needsNoVote: isOwn ? 'quietly' : move.kind === 'revise' && guard.moderates ? 'openly' : undefined,
      isRedundant: () => !driver.busy && asked.kind === (stage.pace.running ? 'run' : 'pause'),
      loss: this.lossOf(intent),
      carryOut: async () => {
        const outcome = await driver.carryOut(
          { proposal: floatsAtTurn ? proposal : fixed, title, move },
          proposer,
          admit,
        );
        if (asked.kind === 'restore') await this.vandals.takeBackAgain();
        return outcome;
      },
    };
  }

  private checkMatch(proposer: Player, guard: PastGuard): CheckedProposal {
    const { referee } = this;
    referee.checkGame();
    return {
      proposal: { kind: 'round' },
      title: 'Start a match',
      keys: ['round'],
      isRedundant: () => false,
      loss: () => ({ work: referee.board.holdsOnlyPlay ? null : this.ledger.records.edits.workAfter(-1) }),
      async carryOut() {
        guard.checkKind('round');
        await referee.begin(proposer);
        return { passed: true };
      },
    };
  }

  private touchedBy(move: Move): PastChange {
    return 'travel' in move && move.travel ? this.stage.edits.touchedBy(move.travel) : { out: [], back: [] };
  }

  private lossOf({ move, dropsAfter }: Intent): CheckedProposal['loss'] {
    const { edits, past } = this.ledger.records;
    if (dropsAfter !== undefined)
      return () => ({ work: edits.workAfter(dropsAfter), start: dropsAfter < 0 && past.startsWithLife });
    const work = move.kind === 'revise' ? workOf(this.touchedBy(move).out) : null;
    return () => ({ work });
  }

  /** Whether it only revises the player's own recent drawings, which nobody else has taken out. */
  private isOwnBusiness(move: Move, playerId: string): boolean {
    if (move.kind !== 'revise') return false;
    const { clock, status, edits } = this.stage;
    const { out, back } = this.touchedBy(move);
    const isOwn = ({ author, time, generation, rule }: HistoryEntry): boolean =>
      author?.id === playerId &&
      rule === undefined &&
      (generation === status.generation || clock.date() - (time ?? 0) <= OWN_EDIT_MS);
    return [...out, ...back].every(isOwn) && back.every(({ id }) => edits.findReverted(id)?.by === playerId);
  }
}
