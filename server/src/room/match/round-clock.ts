import type { Clock } from '@colife/shared/clock.ts';
import type { People } from '../people/people.ts';
import { DROP_MS } from '../people/session.ts';
import type { Match, MatchRecords } from './match-records.ts';

/** The standings show for so long before the next round. A challenge's results take longer to read. */
const STANDINGS_MS = { duel: 3500, challenge: 8000 };
/** Someone who made no entry in the last round is waited for only so long, unless they begin one. */
const IDLER_MS = 10_000;

/** How long a phase has left, and whom a round still waits for. */
export class RoundClock {
  /** Everyone's connection is lost with the room, so all count as having dropped when it was loaded. */
  private readonly loadedAt: number;
  private readonly awaitedUntil = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly records: MatchRecords,
    private readonly people: People,
  ) {
    this.loadedAt = clock.date();
  }

  left(playerId: string, onPurpose: boolean): void {
    if (this.records.match?.seats.some((seat) => seat.playerId === playerId))
      this.awaitedUntil.set(playerId, this.clock.date() + (onPurpose ? 0 : DROP_MS));
  }

  /** As the players' clocks show it. */
  remainingMs({ phase, since, game, hasEnded }: Match): number {
    if (phase === 'running' || hasEnded) return 0;
    const length =
      phase === 'placing'
        ? game.seconds * 1000
        : STANDINGS_MS[game.goal.kind === 'duel' ? 'duel' : 'challenge'];
    // A restart does not cost anyone their turn.
    const end = Math.max(since + length, this.loadedAt + Math.min(length, DROP_MS));
    return Math.max(0, end - this.clock.date());
  }

  /** Sooner than the clock, once someone is ready and nobody else is worth waiting for. */
  msToClose(match: Match): number {
    const people = [...match.seats.keys()].filter((seat) => !match.seats[seat].computer);
    const unready = people.filter((seat) => !this.records.entryOf(seat)?.ready);
    const remaining = this.remainingMs(match);
    if (unready.length === people.length) return remaining;
    const last = Math.max(...unready.map((seat) => this.patienceFor(match, seat)));
    return Math.min(remaining, Math.max(0, last - this.clock.date()));
  }

  /** Until when. */
  private patienceFor({ seats, round, since }: Match, seat: number): number {
    const { playerId } = seats[seat];
    const player = this.people.members.player(playerId);
    if (!player) return this.awaitedUntil.get(playerId) ?? this.loadedAt + DROP_MS;
    if (player.role === 'muted') return 0;
    const hadSeat = this.records.match?.results[round - 2]?.[seat] !== undefined;
    const idles = hadSeat && !this.records.entryOf(seat, round - 1) && !this.records.entryOf(seat);
    return idles ? Math.max(since, this.loadedAt) + IDLER_MS : Number.POSITIVE_INFINITY;
  }
}
