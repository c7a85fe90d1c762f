import { TICKET_RANKS, TICKETS_A_RANK } from '@colife/shared/protocol/broadcast.ts';

/** About this many viewers report in a round, however many there are. */
const REPORTS_A_ROUND = 64;
/** One round's estimate is off by about 14%. Two that are further apart than this show a real change. */
const CHANCE_RATIO = 1.8;
/** While the audience is steady, this many finished rounds are counted together. */
const POOLED_ROUNDS = 4;

interface Round {
  number: number;
  share: number;
  tickets: Set<number>;
}

/**
 * Estimates an audience that a cache hides. A share of the viewers each draw a ticket and ask for its address. The
 * cache passes each address on once, and which tickets were seen tells how many were drawn.
 */
export class HeadCount {
  current: Round = { number: 0, share: 1, tickets: new Set() };
  /** The rounds since the audience last changed, latest first. */
  private finished: Round[] = [];

  /** The round under way has not heard from everyone, so it counts only if it already shows growth. */
  get viewers(): number {
    const [soFar, before] = [estimate([this.current]), estimate(this.finished)];
    return isChance(soFar, before) ? before : Math.max(soFar, before);
  }

  beginRound(number: number): void {
    if (number === this.current.number) return;
    const isSteady = isChance(estimate([this.current]), estimate(this.finished));
    this.finished = [this.current, ...(isSteady ? this.finished : [])].slice(0, POOLED_ROUNDS);
    const share = Math.min(1, Number((REPORTS_A_ROUND / estimate(this.finished)).toPrecision(3)));
    this.current = { number, share, tickets: new Set() };
  }

  /** False for a ticket that nobody can have drawn. */
  report(number: number, ticket: number): boolean {
    const round = [this.current, this.finished[0]].find((each) => each?.number === number);
    if (!round || ticket >= TICKET_RANKS * TICKETS_A_RANK) return false;
    round.tickets.add(ticket);
    return true;
  }
}

/** A few viewers seldom draw the same ticket, so their count is all but exact. */
function isChance(one: number, other: number): boolean {
  const [fewer, more] = [Math.min(one, other), Math.max(one, other)];
  return fewer >= TICKETS_A_RANK && more < fewer * CHANCE_RATIO;
}

/** The audience that was most likely to draw just these tickets. */
function estimate(rounds: Round[]): number {
  const ranks = rounds.flatMap(({ share, tickets }) => {
    const seen: number[] = Array(TICKET_RANKS).fill(0);
    for (const ticket of tickets) seen[Math.floor(ticket / TICKETS_A_RANK)]++;
    // `chance` is that of one viewer to report one particular ticket of the rank.
    return seen.map((count, rank) => ({ count, chance: share / (TICKETS_A_RANK * 2 ** (rank + 1)) }));
  });
  let [fewest, most] = [0, 2 ** TICKET_RANKS];
  while (most - fewest > 0.01) {
    const viewers = (fewest + most) / 2;
    // The slope of the log-likelihood: each seen ticket speaks for more viewers, and each unseen one for fewer.
    let slope = 0;
    for (const { count, chance } of ranks)
      slope += chance * (count / Math.expm1(viewers * chance) - (TICKETS_A_RANK - count));
    if (slope > 0) fewest = viewers;
    else most = viewers;
  }
  return Math.round(fewest);
}
