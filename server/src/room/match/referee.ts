import { isDeepStrictEqual } from 'node:util';
import { Alarm } from '@colife/shared/clock.ts';
import { type Entrant, winnersOf } from '@colife/shared/game/seating.ts';
import { checkedEntry, shifted } from '@colife/shared/game/zones.ts';
import type { Payload } from '@colife/shared/protocol/commands.ts';
import type { CellList, Game, PublicRound, Seat } from '@colife/shared/protocol/game.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import { namesInWords } from '@colife/shared/protocol/wording.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { isPlainRule } from '@colife/shared/rule/rule-facts.ts';
import type { Driver } from '@colife/shared/time/driver.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import type { EditQueue } from '../ledger/edit-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { People } from '../people/people.ts';
import type { Reader } from '../time/reader.ts';
import { ROOM } from '../time/vandals.ts';
import { MatchBoard } from './match-board.ts';
import { type Match, MatchRecords } from './match-records.ts';
import { RoundClock } from './round-clock.ts';

/** After the store or the memory has refused a step of the match. */
const RETRY_MS = 2000;

export interface RefereeHooks {
  roundChanged(): void;
  /** From here on, only the referee moves time. */
  matchBegins(): void;
}

/**
 * Runs a room's matches: place, run, score, again. Whenever something happens, it looks at the stored match and does
 * what is due. So a room that is loaded after a crash goes on in the same way as one that never stopped.
 */
export class Referee {
  readonly records: MatchRecords;
  readonly board: MatchBoard;
  private readonly clock: RoundClock;
  private readonly alarm: Alarm;
  private readonly queue = new Turns();
  /** No more entries are taken, though the store may not say so yet. */
  private isClosing = false;
  /** The phase whose run has been set going since the room was loaded. */
  private launched: Match | null = null;
  private wasShown = false;
  private stopped = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly people: People,
    private readonly driver: Driver,
    edits: EditQueue,
    reader: Reader,
    jobs: PatternJobs,
    private readonly hooks: RefereeHooks,
  ) {
    this.records = new MatchRecords(ledger);
    this.board = new MatchBoard(ledger, this.records, driver, edits, reader, jobs);
    this.clock = new RoundClock(ledger.clock, this.records, people);
    this.alarm = new Alarm(ledger.clock, () => this.reconsider());
    people.rights.isMatchOn = this.playing !== null;
    this.wasShown = this.shown !== null;
    driver.runner.observers.add({
      stopAt: () => this.lastGeneration,
      advanced: () => {
        const { lastGeneration } = this;
        if (lastGeneration === null) return;
        if (ledger.engine.status.generation >= lastGeneration || !ledger.standing.running) this.reconsider();
      },
    });
    if (this.playing) this.alarm.set(0);
  }

  get round(): PublicRound | null {
    const match = this.shown;
    if (!match) return null;
    const { seats, round, phase } = match;
    return {
      match: match.number,
      number: round,
      phase,
      remainingMs: this.clock.remainingMs(match),
      ready: seats.filter((_, seat) => this.records.entryOf(seat)?.ready).map(({ playerId }) => playerId),
      results: match.results[round - 1] ?? null,
      seats,
      arena: match.arena,
      winners: match.hasEnded ? winnersOf(seats) : null,
    };
  }

  /** The game that a match would be of. It refuses if there can be none. */
  checkGame(): Game {
    const { game } = this.ledger.settings;
    if (!game) throw new Refusal('bad-request', 'This room has no game. Its host can set one.');
    if (!isPlainRule(parseRule(this.ledger.engine.status.rule)))
      throw new Refusal('bad-rule', 'A match needs a rule that allows colours: two states, and no B0.');
    return game;
  }

  async begin(by: Player): Promise<void> {
    const { rights } = this.people;
    rights.checkNoMatch();
    const game = this.checkGame();
    rights.isMatchOn = true;
    this.hooks.matchBegins();
    await this.act(async () => {
      await this.records.keepTable();
      const first = { number: (this.records.match?.number ?? 0) + 1, game, round: 1, results: [] };
      await this.openRound(first, this.newcomersTo(game, []), by);
    });
  }

  async enter(playerId: string, { cells, ready, round }: Payload<'enter'>): Promise<void> {
    const match = this.playing;
    if (match?.phase !== 'placing' || this.isClosing || (round ?? match.round) !== match.round)
      throw new Refusal('time-passed', 'No round is open for that entry.');
    const seat = match.seats.findIndex((each) => each.playerId === playerId);
    if (seat < 0) throw new Refusal('forbidden', 'You are watching this round. You can play in a later one.');
    const entry = checkedEntry(cells, match.seats[seat], this.ledger.engine.status.size);
    const wasReady = this.records.entryOf(seat)?.ready ?? false;
    this.people.members.touch(playerId);
    await this.records.saveEntry(match, seat, entry, ready);
    // That a draft has changed is nobody else's business.
    if (ready || wasReady) this.hooks.roundChanged();
    this.reconsider();
  }

  /** A player's own entry for the present round. */
  entryOf(playerId: string): CellList {
    const seats = this.records.match?.seats ?? [];
    const seat = seats.findIndex((each) => each.playerId === playerId);
    return seat < 0 ? [] : shifted(this.records.entryOf(seat)?.cells ?? [], seats[seat].zone);
  }

  closeRound(): Promise<void> {
    return this.act(async () => {
      if (this.playing?.phase === 'placing') await this.close(this.playing);
    });
  }

  /** The rounds that have been scored decide it. Entries that have not landed stay secret. */
  stopMatch(): Promise<void> {
    return this.act(async () => {
      if (this.playing) await this.end(this.playing, 'The match was stopped.');
    });
  }

  /** A player's last connection has ended. */
  left(playerId: string, onPurpose: boolean): void {
    this.clock.left(playerId, onPurpose);
    this.reconsider();
  }

  /** A match that has ended is no longer shown once the room has another game or timeline. */
  stateChanged(): void {
    if (!this.people.rights.isMatchOn && this.wasShown !== (this.shown !== null)) this.announce();
  }

  reconsider(): void {
    if (this.stopped || !this.playing || this.queue.pending > 1) return;
    this.queue
      .take(() => this.proceed())
      .catch((error) => {
        if (this.stopped) return;
        if (error instanceof Refusal) this.alarm.set(RETRY_MS);
        else this.ledger.fail(error);
      });
  }

  /** The room is closing. The match goes on when it is loaded again. */
  stop(): void {
    this.stopped = true;
    this.alarm.clear();
  }

  private get playing(): Match | null {
    const { match } = this.records;
    return match && !match.hasEnded ? match : null;
  }

  private get shown(): Match | null {
    const { match } = this.records;
    const { standing, settings } = this.ledger;
    const isCurrent = match?.timeline === standing.timeline && isDeepStrictEqual(match.game, settings.game);
    return isCurrent ? match : this.playing;
  }

  private get lastGeneration(): number | null {
    const match = this.playing;
    return match?.phase === 'running' ? match.from + match.game.generations : null;
  }

  /** For what a person asks. They hear of its failure. */
  private async act(job: () => Promise<void>): Promise<void> {
    try {
      await this.queue.take(job);
    } finally {
      this.people.rights.isMatchOn = this.playing !== null;
      this.wakeIn(0);
    }
  }

  private async proceed(): Promise<void> {
    const match = this.playing;
    if (!match || this.stopped) return;
    if (match.phase === 'running') return this.followRun(match);
    if (match.phase === 'placing') await this.enterComputers(match);
    const waitMs = match.phase === 'placing' ? this.clock.msToClose(match) : this.clock.remainingMs(match);
    if (waitMs > 0) return this.wakeIn(waitMs);
    await (match.phase === 'placing' ? this.close(match) : this.nextRound(match));
  }

  private async enterComputers(match: Match): Promise<void> {
    for (const [seat, { computer }] of match.seats.entries()) {
      if (!computer || this.records.entryOf(seat)) continue;
      await this.records.saveEntry(match, seat, await this.board.computerEntry(match, seat), true);
      this.hooks.roundChanged();
    }
  }

  /** The store keeps the order of commits, so every entry that was taken is stored before this is. */
  private async close(match: Match): Promise<void> {
    this.isClosing = true;
    try {
      await this.save({ ...match, phase: 'running' });
    } finally {
      this.isClosing = false;
    }
  }

  private async followRun(match: Match): Promise<void> {
    const { engine, standing } = this.ledger;
    if (engine.status.generation >= match.from + match.game.generations) return this.score(match);
    if (standing.running) return;
    if (this.launched === match)
      return this.end(match, 'The match has ended, since the room could not run on.');
    await this.board.run(match);
    this.launched = match;
  }

  /** The totals are stored along with the phase, so no round counts twice. */
  private async score(match: Match): Promise<void> {
    await this.driver.pause();
    const results = await this.board.results(match);
    const seats = match.seats.map((seat, at) => ({ ...seat, total: seat.total + results[at].score }));
    const hasEnded = match.round === match.game.rounds;
    await this.save({ ...match, phase: 'over', seats, results: [...match.results, results], hasEnded });
    if (!hasEnded || match.game.goal.kind !== 'duel') return;
    const winners = seats
      .filter(({ playerId }) => winnersOf(seats).includes(playerId))
      .map(({ name }) => name);
    await this.people.chat.record(`${namesInWords(winners, winners.length) || 'Nobody'} won the match.`);
  }

  private async nextRound(match: Match): Promise<void> {
    const { game, seats } = match;
    const takesPart = ({ playerId, computer }: Seat, seat: number): boolean =>
      !computer && (this.people.members.has(playerId) || this.records.entryOf(seat) !== undefined);
    if (!seats.some(takesPart)) return this.end(match, 'The match has ended, since its players have left.');
    const next = { ...match, round: match.round + 1 };
    if (game.goal.kind === 'duel')
      return this.save({ ...next, phase: 'placing', from: this.ledger.engine.status.generation });
    // Where the board has no space for those who came late, they go on watching.
    await this.openRound(next, [...seats, ...this.newcomersTo(game, seats)], ROOM).catch((error) =>
      error?.code === 'too-large' ? this.openRound(next, seats, ROOM) : Promise.reject(error),
    );
  }

  private async openRound(
    match: Pick<Match, 'number' | 'game' | 'round' | 'results'>,
    entrants: Entrant[],
    by: Player,
  ): Promise<void> {
    const { seats, arena } = await this.board.setUp(match.game, entrants, by);
    const from = this.ledger.engine.status.generation;
    await this.save({ ...match, seats, arena, from, phase: 'placing', hasEnded: false });
  }

  private newcomersTo({ hostPlays = true }: Game, seats: Seat[]): Entrant[] {
    const isSeated = (id: string): boolean => seats.some(({ playerId }) => playerId === id);
    return this.people.members.players
      .filter(({ id, host, role }) => role !== 'muted' && (hostPlays || !host) && !isSeated(id))
      .map(({ id, name, colour }) => ({ playerId: id, name, colour }));
  }

  private async end(match: Match, news: string): Promise<void> {
    await this.driver.pause();
    await this.save({ ...match, phase: 'over', hasEnded: true });
    await this.people.chat.record(news);
  }

  /** Players' names are brought up to date on the way. */
  private async save(match: Parameters<MatchRecords['save']>[0]): Promise<void> {
    const { members, rights } = this.people;
    const seats = match.seats.map((seat) => ({
      ...seat,
      name: members.latestName(seat.playerId) ?? seat.name,
    }));
    await this.records.save({ ...match, seats });
    rights.isMatchOn = !match.hasEnded;
    this.announce();
    this.wakeIn(0);
  }

  private wakeIn(ms: number): void {
    if (!this.stopped) this.alarm.set(ms);
  }

  private announce(): void {
    this.wasShown = this.shown !== null;
    this.hooks.roundChanged();
  }
}
