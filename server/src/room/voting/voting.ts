import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Ballot, Outcome, Player, RepeatRight, RoomSettings } from '@colife/shared/protocol/model.ts';
import { mayPropose } from '@colife/shared/protocol/permissions.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Members } from '../people/members.ts';
import type { Session } from '../people/session.ts';
import { BallotBox, type Tally } from './ballot-box.ts';
import type { CheckedProposal } from './proposals.ts';

const COOLDOWN_MS = 5000;
const REPEAT_MS = 30_000;

export interface VotingHooks {
  settings(): RoomSettings;
  /** Stops time, or lets it go on, while a pause is voted on. */
  hold(held: boolean): void;
  announce(topic: 'ballot' | 'state'): void;
  record(text: string): void;
}

interface OpenBallot {
  box: BallotBox;
  checked: CheckedProposal;
  outcome: Promise<Outcome>;
}

/** Decides on proposals by the room's policy. */
export class Voting {
  private open: OpenBallot | null = null;
  private lastBallotId = 0;
  private readonly cooldowns = new Map<string, number>();
  private right: (RepeatRight & { key: string }) | null = null;
  private readonly rightExpiry: Alarm;

  constructor(
    private readonly members: Members,
    private readonly clock: Clock,
    private readonly hooks: VotingHooks,
  ) {
    this.rightExpiry = new Alarm(clock, () => this.withdrawRight());
  }

  get ballot(): Ballot | null {
    return this.open?.box.describe() ?? null;
  }

  get repeat(): RepeatRight | null {
    return this.right && { player: this.right.player, title: this.right.title };
  }

  async propose(session: Session, checked: CheckedProposal): Promise<Outcome> {
    const player = this.members.present(session.playerId);
    const { policy } = this.hooks.settings();
    if (!mayPropose(session, { policy }))
      throw new Refusal('forbidden', 'In this room only the host decides.');
    this.members.touch(player.id);
    const { open } = this;
    if (open?.checked.keys.some((key) => checked.keys.includes(key))) {
      this.vote(player.id, true);
      return open.outcome;
    }
    if (checked.redundant && open?.checked.proposal.kind !== 'pause') {
      if (this.right?.key !== checked.keys[0]) this.withdrawRight();
      return { passed: true };
    }
    if (open) throw new Refusal('ballot-open', `A ballot is open: ${open.checked.title}. Vote on it first.`);
    if (this.right?.key === checked.keys[0] && this.right.player.id === player.id) return checked.carryOut();
    this.checkCooldown(player.id);
    if (this.right?.key !== checked.keys[0]) this.withdrawRight();
    const voters = policy === 'vote' ? this.members.active() : [];
    if (voters.length > 1) return this.openBallot(player, checked, voters);
    this.hooks.record(`${player.name}: ${checked.title}`);
    return this.pass(player, checked);
  }

  vote(playerId: string, yes: boolean): void {
    this.members.touch(playerId);
    if (this.open) {
      if (!yes) this.withdrawRight();
      this.change(this.open, (box) => box.vote(playerId, yes));
    } else if (this.right && !yes) this.withdrawRight();
    else throw new Refusal('no-ballot', 'No ballot is open.');
  }

  left(playerId: string): void {
    if (this.open) this.change(this.open, (box) => box.remove(playerId));
  }

  /** The policy changed or the room is closing: what was open fails, and nobody is made to wait. */
  cancel(): void {
    this.open?.box.close(false);
    this.cooldowns.clear();
    this.withdrawRight();
  }

  private change(open: OpenBallot, act: (box: BallotBox) => void): void {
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
    throw new Refusal('cooldown', `Your last proposal failed. Wait ${Math.ceil((until - now) / 1000)} s.`);
  }

  private openBallot(proposer: Player, checked: CheckedProposal, voters: string[]): Promise<Outcome> {
    let settle: (outcome: Promise<Outcome>) => void;
    const outcome = new Promise<Outcome>((resolve) => {
      settle = resolve;
    });
    const question = { proposal: checked.proposal, title: checked.title, proposer };
    const decided = (tally: Tally): void => settle(this.conclude(proposer, checked, tally));
    this.open = {
      box: new BallotBox(++this.lastBallotId, question, voters, this.clock, decided),
      checked,
      outcome,
    };
    if (checked.proposal.kind === 'pause') this.hooks.hold(true);
    this.hooks.announce('ballot');
    return outcome;
  }

  private conclude(proposer: Player, checked: CheckedProposal, { passed, yes, no }: Tally): Promise<Outcome> {
    this.open = null;
    if (!passed) this.cooldowns.set(proposer.id, this.clock.now() + COOLDOWN_MS);
    this.hooks.announce('ballot');
    this.hooks.record(
      `${proposer.name}: ${checked.title} (${passed ? 'passed' : 'failed'}, ${yes} to ${no})`,
    );
    // A pause takes effect as it starts, so no generation slips in between it and the end of the hold.
    const outcome = passed ? this.pass(proposer, checked) : Promise.resolve({ passed });
    if (checked.proposal.kind === 'pause') this.hooks.hold(false);
    return outcome;
  }

  private pass(player: Player, checked: CheckedProposal): Promise<Outcome> {
    const { kind } = checked.proposal;
    if ((kind === 'step' || kind === 'rewind') && this.hooks.settings().policy === 'vote') {
      this.right = { player, title: checked.title, key: checked.keys[0] };
      this.rightExpiry.set(REPEAT_MS);
      this.hooks.announce('state');
    }
    return checked.carryOut();
  }

  private withdrawRight(): void {
    if (!this.right) return;
    this.right = null;
    this.rightExpiry.clear();
    this.hooks.announce('state');
  }
}
