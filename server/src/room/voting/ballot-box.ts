import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Ballot, Player, Proposal } from '@colife/shared/protocol/model.ts';

const BALLOT_MS = 10_000;

export interface Question {
  proposal: Proposal;
  title: string;
  proposer: Player;
}

export interface Tally {
  passed: boolean;
  yes: number;
  no: number;
}

/** Counts the votes on one question. A voter's entry is null until they vote. */
export class BallotBox {
  private readonly votes = new Map<string, boolean | null>();
  private readonly deadline: number;
  private readonly alarm: Alarm;

  /** `voters` must hold someone besides the proposer. `decided` is called once, when the outcome is known. */
  constructor(
    private readonly id: number,
    readonly question: Question,
    voters: string[],
    private readonly clock: Clock,
    private readonly decided: (tally: Tally) => void,
  ) {
    for (const voter of voters) this.votes.set(voter, null);
    this.votes.set(question.proposer.id, true);
    this.deadline = clock.now() + BALLOT_MS;
    this.alarm = new Alarm(clock, () => this.close(this.count(true) > this.count(false)));
    this.alarm.set(BALLOT_MS);
  }

  /** Whoever votes is a voter from then on. A second vote replaces the first. */
  vote(voter: string, yes: boolean): void {
    this.votes.set(voter, yes);
    this.closeIfSettled();
  }

  remove(voter: string): void {
    if (this.votes.delete(voter)) this.closeIfSettled();
  }

  close(passed: boolean): void {
    this.alarm.clear();
    this.decided({ passed, yes: this.count(true), no: this.count(false) });
  }

  describe(): Ballot {
    const remainingMs = Math.max(0, Math.round(this.deadline - this.clock.now()));
    const counts = { yes: this.count(true), no: this.count(false), voters: this.votes.size };
    return { id: this.id, ...this.question, ...counts, remainingMs };
  }

  private closeIfSettled(): void {
    const half = this.votes.size / 2;
    if (this.count(true) > half) this.close(true);
    else if (this.count(false) >= half) this.close(false);
  }

  private count(answer: boolean): number {
    let count = 0;
    for (const vote of this.votes.values()) if (vote === answer) count++;
    return count;
  }
}
