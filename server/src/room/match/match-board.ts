import { Cells } from '@colife/shared/cells/cells.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { wrap } from '@colife/shared/cells/torus.ts';
import { duelResults, type Entrant, type Seating, seatPlayers } from '@colife/shared/game/seating.ts';
import { shifted } from '@colife/shared/game/zones.ts';
import type { CellList, Game, RoundResult } from '@colife/shared/protocol/game.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Driver } from '@colife/shared/time/driver.ts';
import { emptySeed } from '@colife/shared/time/moves.ts';
import { onBehalfOf } from '../../memory/requester.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import type { EditQueue } from '../ledger/edit-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Reader } from '../time/reader.ts';
import type { Match, MatchRecords } from './match-records.ts';

const TICK_MS = 50;
/** A longer run takes several generations a tick. */
const MOST_TICKS = 160;

/** What a match does to the room's universe, and what it reads from it. */
export class MatchBoard {
  private readonly work: PatternJobs['work'];

  constructor(
    private readonly ledger: Ledger,
    private readonly records: MatchRecords,
    private readonly driver: Driver,
    private readonly edits: EditQueue,
    private readonly reader: Reader,
    jobs: PatternJobs,
  ) {
    this.work = jobs.workFor(onBehalfOf(ledger.records.id));
  }

  /** Whether the timeline holds nothing but the latest match. */
  get holdsOnlyPlay(): boolean {
    const { match } = this.records;
    return (
      match?.timeline === this.ledger.standing.timeline &&
      this.ledger.records.edits.lastId <= match.lastEditId
    );
  }

  /** Seats the players, and puts the room back to its start, under its present rule. */
  async setUp(game: Game, entrants: Entrant[], by: Player): Promise<Seating> {
    const { ledger, driver } = this;
    await driver.pause();
    const { past, edits } = ledger.records;
    const { rule, size, wrap: wraps, generation, start } = ledger.engine.status;
    const drawn = await this.reader.drawnStart(game, onBehalfOf(ledger.records.id));
    const isEmpty = drawn ? drawn.summary.population === 0 : !past.startsWithLife;
    const seating = seatPlayers(game, entrants, { size, isEmpty });
    const isResized = seating.size.join() !== size.join();
    if (!isResized && generation === start && edits.size === 0 && !edits.future) return seating;
    const empty = emptySeed({ rule, size: seating.size, wrap: wraps || isResized, colours: true });
    const { state } = isEmpty ? empty : (drawn ?? (await ledger.readCheckpoint(past.moments[0])));
    const from = { ...empty, state, notes: ledger.standing.notes };
    const move = { kind: 'start', from, reason: 'a new round', isSpare: this.holdsOnlyPlay } as const;
    await driver.carryOut({ proposal: { kind: 'round' }, title: 'Set up the board', move }, by);
    if (ledger.engine.status.rule !== rule) await this.edits.submit({ intent: 'rule', rule, author: by });
    return seating;
  }

  async computerEntry({ arena, seats, game }: Match, seat: number): Promise<CellList> {
    const { rule, size, wrap: wraps } = this.ledger.engine.status;
    const cells = await this.ledger.engine.universe.read(arena);
    return this.work.computerEntry(cells, { rule, size, wrap: wraps }, seats[seat], game.generations);
  }

  /** Lands the entries that a crash has not seen landed already, in one commit, and lets the room run. */
  async run({ seats, game, from, lastEditId }: Match): Promise<void> {
    const { engine, records } = this.ledger;
    const [width, height] = engine.status.size;
    const landings = seats.map(({ playerId: id, name, colour, zone }, seat) => {
      const entry = this.entryAt(seat);
      const [latest] = records.edits.list({ playerId: id, limit: 1 });
      if (entry.length === 0 || engine.status.generation > from || latest?.id > lastEditId) return null;
      // A prediction is about the given cells, so only they run.
      const cells = shifted([...(game.given ?? []), ...(game.goal.kind === 'predict' ? [] : entry)], zone);
      const set = Cells.fromCells(cells.map(([x, y]) => [wrap(x, width), wrap(y, height)]));
      const change = encodeEdit({ kind: 'cells', set, clear: new Cells() });
      return this.edits.submit({
        intent: 'edit',
        author: { id, name, colour, host: false },
        change,
        coloured: true,
      });
    });
    await Promise.all(landings);
    const speed = { delayMs: TICK_MS, generationsPerStep: Math.ceil(game.generations / MOST_TICKS) };
    await this.driver.runner.setPace({ running: true, speed });
  }

  /** In the order of the seats. A duel's are those of the present. */
  async results({ game, seats }: Match): Promise<RoundResult[]> {
    const { universe, status } = this.ledger.engine;
    if (game.goal.kind === 'duel') return duelResults(seats, await universe.scores());
    const results: RoundResult[] = [];
    for (const [seat, { playerId }] of seats.entries())
      results.push({ playerId, ...(await this.work.judge(game, this.entryAt(seat), status.rule)) });
    return results;
  }

  /** Someone who has been removed takes their entry with them. */
  private entryAt(seat: number): CellList {
    const isRemoved = this.ledger.records.removed.has(this.records.match?.seats[seat].playerId ?? '');
    return isRemoved ? [] : (this.records.entryOf(seat)?.cells ?? []);
  }
}
