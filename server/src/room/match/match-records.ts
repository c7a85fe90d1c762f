// What is stored of a match. Entries are documents of their own, so that a class does not wait for each other's writes.
import type { Box } from '@colife/shared/cells/torus.ts';
import type {
  CellList,
  Game,
  PublicRound,
  ResultTable,
  RoundResult,
  Seat,
} from '@colife/shared/protocol/game.ts';
import type { Ledger } from '../ledger/ledger.ts';

/** The room's latest match. A phase is stored before anything is done in it, and all that is done in it can be done again. */
export interface Match {
  number: number;
  game: Game;
  seats: Seat[];
  arena: Box;
  timeline: number;
  round: number;
  phase: PublicRound['phase'];
  /** When the phase began, in milliseconds since 1970. */
  since: number;
  /** The generation at which this round's entries land. */
  from: number;
  /** The room's latest edit when the phase began. */
  lastEditId: number;
  /** Of each round that has been scored. */
  results: RoundResult[][];
  hasEnded: boolean;
}

export interface Entry {
  match: number;
  /** Counted from the zone's corner. */
  cells: CellList;
  /** A draft lands too, but the round waits for its player. */
  ready: boolean;
}

type Table = Omit<ResultTable, 'matches'>;

const KEPT_TABLES = 10;

export class MatchRecords {
  constructor(private readonly ledger: Ledger) {}

  get match(): Readonly<Match> | undefined {
    return this.ledger.records.documents.match as Match | undefined;
  }

  /** It begins a phase. */
  save(match: Omit<Match, 'since' | 'lastEditId' | 'timeline'>): Promise<void> {
    const { clock, records, standing } = this.ledger;
    const now = { since: clock.date(), lastEditId: records.edits.lastId, timeline: standing.timeline };
    return this.ledger.store({ kind: 'document', name: 'match', value: { ...match, ...now } });
  }

  /** By the seat's place in the list, which it keeps for the whole match. */
  entryOf(seat: number, round: number | undefined = this.match?.round): Entry | undefined {
    const entry = this.ledger.records.documents[`entry ${round} ${seat}`] as Entry | undefined;
    return entry?.match === this.match?.number ? entry : undefined;
  }

  saveEntry({ number, round }: Match, seat: number, cells: CellList, ready: boolean): Promise<void> {
    const value: Entry = { match: number, cells, ready };
    return this.ledger.store({ kind: 'document', name: `entry ${round} ${seat}`, value });
  }

  /** By default of the latest match that has scored a round. */
  table(number?: number): ResultTable | null {
    const { documents } = this.ledger.records;
    const kept = Array.from(
      { length: KEPT_TABLES },
      (_, at) => documents[`table ${at}`] as Table | undefined,
    );
    const tables = new Map(
      [...kept, this.latestTable()].flatMap((each) => (each ? [[each.match, each]] : [])),
    );
    const matches = [...tables.keys()].sort((a, b) => a - b);
    const table = tables.get(number ?? matches.at(-1) ?? 0);
    return table ? { ...table, matches } : null;
  }

  /** For before the next match, which takes the place of this one's entries. */
  async keepTable(): Promise<void> {
    const value = this.latestTable();
    if (value)
      await this.ledger.store({ kind: 'document', name: `table ${value.match % KEPT_TABLES}`, value });
  }

  private latestTable(): Table | undefined {
    const { match } = this;
    if (!match?.results.length) return undefined;
    const rows = match.results.flatMap((results, before) =>
      results.map((result, seat) => ({
        round: before + 1,
        name: match.seats[seat].name,
        entry: this.entryOf(seat, before + 1)?.cells ?? [],
        ...result,
      })),
    );
    return { match: match.number, game: match.game, rows };
  }
}
