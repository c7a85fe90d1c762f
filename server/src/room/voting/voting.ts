import type { Clock } from '@colife/shared/clock.ts';
import { alternativesTo } from '@colife/shared/protocol/alternatives.ts';
import type { CastVote } from '@colife/shared/protocol/events.ts';
import type {
  Ballot,
  ChatLine,
  Outcome,
  Player,
  RepeatRight,
  RoomSettings,
} from '@colife/shared/protocol/model.ts';
import { refusalToPropose } from '@colife/shared/protocol/permissions.ts';
import { Refusal, toFault, waitInWords } from '@colife/shared/refusal.ts';
import type { Members } from '../people/members.ts';
import type { Session } from '../people/session.ts';
import { BallotBox, harmsOthers, type Tally } from './ballot-box.ts';
import type { CheckedProposal } from './proposals.ts';
import { RepeatPermit } from './repeat-permit.ts';

const COOLDOWN_MS = 5000;
/** Ballots count on from the room's age when it was loaded, so that no id comes twice. */
const ID_STEP_MS = 10;
const IDS_A_STEP = 1000;

export interface VotingHooks {
  settings(): RoomSettings;
  /** Stops time, or lets it go on, while a pause is asked for. */
  hold(held: boolean): void;
  announce(topic: 'ballot' | 'state'): void;
  tellVote(playerId: string, vote: CastVote): void;
  record(text: string, ballot: ChatLine['ballot']): Promise<void>;
}

/** A proposal that has not been decided. */
interface Pending {
  session: Session;
  proposer: Player;
  checked: CheckedProposal;
  /** Those who proposed the same while it waited. */
  seconders: Set<string>;
  outcome: Promise<Outcome>;
  settle(outcome: Outcome | Promise<Outcome>): void;
}

/** The ballot that a proposal has won, and its count in words. */
interface Won {
  id: number;
  votes: string;
}

/** Decides on proposals by the room's policy. */
export class Voting {
  private open: (Pending & { box: BallotBox }) | null = null;
  /** A pause that was asked for during another ballot. It holds the room, and is voted on next. */
  private waitingPause: Pending | null = null;
  private holding = false;
  private lastBallotId: number;
  private readonly cooldowns = new Map<string, number>();
  private readonly permit: RepeatPermit;

  constructor(
    private readonly members: Members,
    private readonly clock: Clock,
    createdAt: number,
    private readonly hooks: VotingHooks,
  ) {
    this.permit = new RepeatPermit(clock, () => hooks.announce('state'));
    this.lastBallotId = Math.floor(Math.max(0, clock.date() - createdAt) / ID_STEP_MS) * IDS_A_STEP;
  }

  get ballot(): Ballot | null {
    const pauseAskedBy = this.waitingPause?.proposer;
    return this.open && { ...this.open.box.describe(), ...(pauseAskedBy && { pauseAskedBy }) };
  }

  get repeat(): RepeatRight | null {
    return this.permit.right;
  }

  voteOf(playerId: string): boolean | null {
    return this.open?.box.voteOf(playerId) ?? null;
  }

  async propose(session: Session, checked: CheckedProposal): Promise<Outcome> {
    const player = this.members.present(session.playerId);
    const settings = this.hooks.settings();
    const rules = checked.needsNoVote ? { ...settings, policy: 'anyone' as const } : settings;
    const refusal = refusalToPropose(session, rules, checked.proposal.kind);
    if (refusal) throw refusal;
    this.members.touch(player.id);
    if (checked.needsNoVote === 'quietly') return checked.carryOut();
    if (checked.needsNoVote && !(this.open && isSame(this.open, checked)))
      return this.carryOut(player, checked);
    const { open, waitingPause } = this;
    if (open && isSame(open, checked)) {
      this.vote(player.id, true, open.box.id);
      if (checked.needsNoVote && this.open === open) open.box.close('passed');
      return open.outcome;
    }
    if (waitingPause && isSame(waitingPause, checked)) {
      waitingPause.seconders.add(player.id);
      return waitingPause.outcome;
    }
    if (checked.isRedundant() && !this.holding) {
      this.permit.withdrawUnlessFor(checked);
      return { passed: true };
    }
    if (
      open &&
      !waitingPause &&
      alternativesTo(open.box.describe()).some(({ kind }) => kind === checked.proposal.kind)
    ) {
      this.checkCooldown(player.id);
      open.box.close('withdrawn');
      return this.propose(session, checked);
    }
    if (open && checked.proposal.kind !== 'pause')
      throw new Refusal('ballot-open', `A ballot is open: ${open.checked.title}. Vote on it first.`);
    if (this.permit.covers(player, checked) && !harmsOthers(checked.loss?.(), player))
      return this.carryOut(player, checked);
    this.checkCooldown(player.id);
    this.permit.withdrawUnlessFor(checked);
    const pending = pendingOf(session, player, checked);
    if (open) {
      this.waitingPause = pending;
      this.hooks.announce('ballot');
    } else this.decide(pending);
    this.holdForPause();
    return pending.outcome;
  }

  /** `ballotId` is the ballot that the voter saw, or null if they saw none. */
  vote(playerId: string, yes: boolean, ballotId: number | null): void {
    this.members.touch(playerId);
    const open = ballotId === null ? null : this.open;
    if (open && ballotId !== open.box.id)
      throw new Refusal('no-ballot', 'That ballot had closed. Your vote does not count on the next one.');
    if (!open && (yes || !this.repeat)) throw new Refusal('no-ballot', 'No ballot is open.');
    if (open && !this.mayVote(playerId, open.box))
      throw new Refusal('forbidden', 'You came after this ballot opened. You can vote on the next one.');
    if (!yes) this.permit.withdraw();
    if (open) this.cast(playerId, yes);
  }

  veto(): void {
    if (!this.open) throw new Refusal('no-ballot', 'No ballot is open.');
    this.open.box.close('vetoed');
  }

  joined(playerId: string): void {
    this.open?.box.returned(playerId);
  }

  /** The player's last connection has ended. Unless it was `onPurpose`, they may be back in a moment. */
  left(playerId: string, onPurpose: boolean): void {
    if (onPurpose && this.waitingPause?.proposer.id === playerId) this.dropWaitingPause();
    this.changeBallot((box) => (onPurpose ? box.left(playerId) : box.dropped(playerId)));
  }

  /** A ballot ends if its proposer could not open it now. */
  rightsChanged(): void {
    const { open } = this;
    if (open && refusalToPropose(open.session, this.hooks.settings(), open.checked.proposal.kind))
      open.box.close('interrupted');
  }

  /** The policy changed or the room is closing: what was open ends, and nobody is made to wait. */
  cancel(): void {
    this.dropWaitingPause();
    this.open?.box.close('interrupted');
    this.cooldowns.clear();
    this.permit.withdraw();
  }

  /** Anyone can make a token, so one that is newer than the ballot has no vote. */
  private mayVote(playerId: string, box: BallotBox): boolean {
    const { members } = this;
    return (
      box.has(playerId) ||
      members.moderates(playerId) ||
      !members.newcomers.isNewSince(playerId, box.openedAt)
    );
  }

  /** Where others' work is at stake, moderators who only look on are asked too. */
  private votersOn({ proposer, checked }: Pending): string[] {
    const { members } = this;
    if (this.hooks.settings().policy !== 'vote') return [];
    const isGuarded = !members.moderates(proposer.id) && harmsOthers(checked.loss?.(), proposer);
    const guards = isGuarded ? members.players.filter(({ role }) => role === 'moderator') : [];
    return [...members.active(), ...guards.map(({ id }) => id)];
  }

  private cast(playerId: string, yes: boolean): void {
    this.changeBallot((box) => {
      this.hooks.tellVote(playerId, { ballotId: box.id, yes });
      box.vote(playerId, yes);
    });
  }

  private changeBallot(act: (box: BallotBox) => void): void {
    const { open } = this;
    if (!open) return;
    const { yes, no, voters } = open.box.describe();
    act(open.box);
    const after = open.box.describe();
    const differs = after.yes !== yes || after.no !== no || after.voters !== voters;
    if (this.open === open && differs) this.hooks.announce('ballot');
  }

  private checkCooldown(playerId: string): void {
    const now = this.clock.now();
    for (const [id, until] of this.cooldowns) if (until <= now) this.cooldowns.delete(id);
    const until = this.cooldowns.get(playerId);
    if (until === undefined) return;
    throw new Refusal('cooldown', `Your last proposal failed. Wait ${waitInWords((until - now) / 1000)}.`);
  }

  private decide(pending: Pending): void {
    const { proposer, checked, seconders } = pending;
    const voters = this.votersOn(pending);
    if (voters.every((id) => id === proposer.id)) {
      pending.settle(this.pass(proposer, checked));
      return;
    }
    const { proposal, title, effect, loss } = checked;
    const moderates = (voter: string): boolean => this.members.moderates(voter);
    const question = { proposal, title, ...(effect && { effect }), proposer, loss, moderates };
    const decided = (tally: Tally): void => this.conclude(pending, tally);
    const box = new BallotBox(
      ++this.lastBallotId,
      question,
      voters,
      this.hooks.settings().ballotSeconds * 1000,
      this.clock,
      decided,
    );
    this.open = { ...pending, box };
    this.hooks.announce('ballot');
    if (!this.members.has(proposer.id)) box.dropped(proposer.id);
    for (const id of seconders) this.cast(id, true);
  }

  private conclude({ proposer, checked, settle, outcome }: Pending, { id, decision, yes, no }: Tally): void {
    const next = this.waitingPause;
    this.open = this.waitingPause = null;
    this.hooks.announce('ballot');
    if (decision === 'failed' || decision === 'vetoed')
      this.cooldowns.set(proposer.id, this.clock.now() + COOLDOWN_MS);
    if (decision === 'passed') settle(this.pass(proposer, checked, { id, votes: `${yes} to ${no}` }));
    else {
      const remark = decision === 'failed' ? `failed, ${yes} to ${no}` : decision;
      settle(this.record(proposer, checked, remark, id).then(() => ({ passed: false })));
    }
    if (next) {
      this.decide(next);
      // What passed may leave the room paused, and then there is nothing to vote on.
      const closeIfMoot = (): void => {
        if (this.open?.checked === next.checked && next.checked.isRedundant()) this.open.box.close('passed');
      };
      outcome.then(closeIfMoot, closeIfMoot);
    }
    // A pause takes effect as it starts, so no generation slips in between it and the end of the hold.
    this.holdForPause();
  }

  private pass(player: Player, checked: CheckedProposal, won?: Won): Promise<Outcome> {
    if (this.hooks.settings().policy === 'vote') this.permit.grant(player, checked);
    return this.carryOut(player, checked, won);
  }

  /** The chat hears of it only afterwards, so that it says what really happened. */
  private async carryOut(player: Player, checked: CheckedProposal, won?: Won): Promise<Outcome> {
    const { id, votes } = won ?? {};
    try {
      const outcome = await checked.carryOut();
      const remarks = [votes && `passed, ${votes}`, outcome.stopped && 'stopped before its end'];
      await this.record(player, checked, remarks.filter(Boolean).join(', '), id);
      return outcome;
    } catch (error) {
      const agreed = votes ? `agreed ${votes}, but ` : '';
      await this.record(player, checked, `${agreed}failed: ${toFault(error).message}`, id);
      throw error;
    }
  }

  private record(
    { name }: Player,
    { title }: CheckedProposal,
    remark: string,
    ballotId?: number,
  ): Promise<void> {
    const ballot = ballotId === undefined ? undefined : { id: ballotId, result: remark };
    return this.hooks.record(`${name}: ${title}${remark && ` (${remark})`}`, ballot);
  }

  private dropWaitingPause(): void {
    if (!this.waitingPause) return;
    this.waitingPause.settle({ passed: false });
    this.waitingPause = null;
    this.hooks.announce('ballot');
    this.holdForPause();
  }

  private holdForPause(): void {
    const holding = this.waitingPause !== null || this.open?.checked.proposal.kind === 'pause';
    if (holding === this.holding) return;
    this.holding = holding;
    this.hooks.hold(holding);
  }
}

function pendingOf(session: Session, proposer: Player, checked: CheckedProposal): Pending {
  let settle: Pending['settle'] = () => {};
  const outcome = new Promise<Outcome>((resolve) => {
    settle = resolve;
  });
  return { session, proposer, checked, seconders: new Set(), outcome, settle };
}

function isSame({ checked }: Pending, { keys }: CheckedProposal): boolean {
  return checked.keys.some((key) => keys.includes(key));
}
