import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Ballot, Player, Proposal } from '@colife/shared/protocol/model.ts';
import type { Loss } from './proposals.ts';

/** Long enough for a reload. A proposer who is away for longer, or at the time-out, has gone. */
const PROPOSER_AWAY_MS = 5000;

export interface Question {
  proposal: Proposal;
  title: string;
  effect?: string;
  proposer: Player;
  loss?(): Loss;
  moderates(voter: string): boolean;
}

export function harmsOthers({ work, start }: Loss = { work: null }, { id }: Player): boolean {
  return start === true || (work !== null && (work.people > 1 || work.authors[0]?.id !== id));
}

/** `withdrawn`: its proposer has gone. `interrupted`: the room restarted, or changed its rules. */
export type Decision = 'passed' | 'failed' | 'vetoed' | 'withdrawn' | 'interrupted';

export interface Tally {
  id: number;
  decision: Decision;
  yes: number;
  no: number;
}

/** Counts the votes on one question. A voter's entry is null until they vote. */
export class BallotBox {
  private readonly votes = new Map<string, boolean | null>();
  readonly openedAt: number;
  private readonly deadline: number;
  private readonly timeOut: Alarm;
  private readonly proposerAway: Alarm;

  /** `voters` must hold someone besides the proposer. `decided` is called once, when the outcome is known. */
  constructor(
    readonly id: number,
    readonly question: Question,
    voters: string[],
    lengthMs: number,
    private readonly clock: Clock,
    private readonly decided: (tally: Tally) => void,
  ) {
    for (const voter of voters) this.votes.set(voter, null);
    this.votes.set(question.proposer.id, true);
    this.openedAt = clock.date();
    this.deadline = clock.now() + lengthMs;
    this.proposerAway = new Alarm(clock, () => this.close('withdrawn'));
    this.timeOut = new Alarm(clock, () => this.close(this.decisionAtTimeOut()));
    this.timeOut.set(lengthMs);
  }

  has(voter: string): boolean {
    return this.votes.has(voter);
  }

  voteOf(voter: string): boolean | null {
    return this.votes.get(voter) ?? null;
  }

  /** Records a vote, in place of that voter's earlier one. A moderator's no defeats a ballot that would drop work. */
  vote(voter: string, yes: boolean): void {
    this.votes.set(voter, yes);
    const loss = !yes && this.question.moderates(voter) ? this.question.loss?.() : undefined;
    if (loss?.work || loss?.start) this.close('vetoed');
    else this.closeIfSettled();
  }

  /** A vote once cast counts to the end. */
  left(voter: string): void {
    if (voter === this.question.proposer.id) this.close('withdrawn');
    else if (this.voteOf(voter) === null && this.votes.delete(voter)) this.closeIfSettled();
  }

  /** A voter whose connection dropped keeps their place. */
  dropped(voter: string): void {
    if (voter === this.question.proposer.id) this.proposerAway.set(PROPOSER_AWAY_MS);
  }

  returned(voter: string): void {
    if (voter === this.question.proposer.id) this.proposerAway.clear();
  }

  close(decision: Decision): void {
    this.timeOut.clear();
    this.proposerAway.clear();
    this.decided({ id: this.id, decision, yes: this.count(true), no: this.count(false) });
  }

  describe(): Ballot {
    const remainingMs = Math.max(0, Math.round(this.deadline - this.clock.now()));
    const counts = { yes: this.count(true), no: this.count(false), voters: this.votes.size };
    const { loss, moderates: _, ...question } = this.question;
    const lost = loss?.();
    const quorum = this.quorumFor(lost);
    const stakes = { ...(lost?.work && { drops: lost.work }), ...(quorum > 0 && { quorum }) };
    return { id: this.id, ...question, ...counts, remainingMs, ...stakes };
  }

  private quorumFor(loss: Loss | undefined): number {
    return harmsOthers(loss, this.question.proposer) ? Math.ceil(this.votes.size / 3) : 0;
  }

  private decisionAtTimeOut(): Decision {
    if (this.proposerAway.isSet) return 'withdrawn';
    const yes = this.count(true);
    return yes > this.count(false) && yes >= this.quorumFor(this.question.loss?.()) ? 'passed' : 'failed';
  }

  private closeIfSettled(): void {
    const half = this.votes.size / 2;
    if (this.count(true) > half && !this.awaitsModerator()) this.close('passed');
    else if (this.count(false) >= half) this.close('failed');
  }

  /**
   * Whether a yes must wait for a moderator. Otherwise one person with several tokens could drop others' work unseen.
   */
  private awaitsModerator(): boolean {
    const { loss, moderates, proposer } = this.question;
    const votes = [...this.votes].filter(([voter]) => moderates(voter)).map(([, vote]) => vote);
    return votes.includes(null) && !votes.includes(true) && harmsOthers(loss?.(), proposer);
  }

  private count(answer: boolean): number {
    let count = 0;
    for (const vote of this.votes.values()) if (vote === answer) count++;
    return count;
  }
}
