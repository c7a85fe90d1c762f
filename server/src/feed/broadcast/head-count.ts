import { TICKET_RANKS, TICKETS_A_RANK } from '@colife/shared/protocol/broadcast.ts';

/** About this many viewers report in a round, however many there are. */
const REPORTS_A_ROUND = 64;

interface Round {
  number: number;
  share: number;
  tickets: Set<number>;
}

/**
 * Estimates an audience that a cache hides. A share of the viewers each draw a ticket and ask for its address. The
 * cache passes each address on once, and the number of different tickets tells how many were drawn.
 */
export class HeadCount {
  current: Round = { number: 0, share: 1, tickets: new Set() };
  private previous = this.current;

  /** A round that has just begun has heard from few. */
  get viewers(): number {
    return Math.max(estimate(this.previous), estimate(this.current));
  }

  beginRound(number: number): void {
    if (number === this.current.number) return;
    const share = Math.min(1, Number((REPORTS_A_ROUND / estimate(this.current)).toPrecision(3)));
    [this.previous, this.current] = [this.current, { number, share, tickets: new Set() }];
  }

  /** False for a ticket that nobody can have drawn. */
  report(number: number, ticket: number): boolean {
    const round = [this.current, this.previous].find((each) => each.number === number);
    if (!round || ticket >= TICKET_RANKS * TICKETS_A_RANK) return false;
    round.tickets.add(ticket);
    return true;
  }
}

function estimate({ share, tickets }: Round): number {
  let [fewest, most] = [0, 2 ** TICKET_RANKS];
  while (most - fewest > 0.01) {
    const draws = (fewest + most) / 2;
    if (differentTickets(draws) < tickets.size) fewest = draws;
    else most = draws;
  }
  return Math.round(fewest / share);
}

/** The number to expect after so many draws. */
function differentTickets(draws: number): number {
  let tickets = 0;
  for (let rank = 0; rank < TICKET_RANKS; rank++)
    tickets -= TICKETS_A_RANK * Math.expm1(-draws / (TICKETS_A_RANK * 2 ** (rank + 1)));
  return tickets;
}
