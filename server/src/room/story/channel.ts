import { encodeState } from '@colife/shared/cells/universe-state.ts';
import { CLASSICS } from '@colife/shared/pattern/classics.ts';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import type { Pattern, PatternNotes } from '@colife/shared/pattern/pattern.ts';
import { patternToState } from '@colife/shared/pattern/placement.ts';
import { soup } from '@colife/shared/pattern/seeded-soup.ts';
import { STARTS } from '@colife/shared/pattern/starts.ts';
import type { SoupCensus } from '@colife/shared/protocol/chronicle.ts';
import { timelineOf } from '@colife/shared/time/kept-timeline.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import { randomKey } from '../keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { HOSTS, THE_ROOM } from '../ledger/ownership.ts';
import { planNewTimeline } from '../ledger/plans.ts';
import type { Chronicle, Note } from './chronicle.ts';
import type { RoomFate } from './settling.ts';
import { emptyCensus, withSoup } from './soup-census.ts';

/** The document `channel`. It is stored in the same commit as the timeline that it describes. */
interface Played {
  /** The last timeline that the room started by itself, with its soup's seed or its place in the list. */
  latest?: { timeline: number; seed?: string; place?: string };
  /** The latest first. A change of rule starts another, and loses none at once. */
  censuses: SoupCensus[];
}

interface Programme {
  state: Uint8Array;
  notes: PatternNotes;
  seed?: string;
  place?: string;
}

const KEPT_CENSUSES = 4;
const SEED_LENGTH = 10;

/** Replaces a run that is over with a fresh soup, or with the next pattern of the room's list. */
export class Channel {
  constructor(
    private readonly ledger: Ledger,
    private readonly jobs: PatternJobs,
    private readonly chronicle: Chronicle,
  ) {}

  get census(): SoupCensus | null {
    return this.played.censuses[0] ?? null;
  }

  /** What the room has put on by itself, while nobody has changed it. */
  get onShow(): Played['latest'] {
    const { latest } = this.played;
    const { standing, engine } = this.ledger;
    return latest?.timeline === standing.timeline && engine.status.sequence === 0 ? latest : undefined;
  }

  /** `isDue` is asked again when the change has its turn. Resolves with whether there was one. */
  async goOn(fate: RoomFate | null, isDue: () => boolean): Promise<boolean> {
    const { ledger } = this;
    const { state, notes, ...which } =
      ledger.settings.whenSettled === 'next' ? await this.nextOfList() : this.freshSoup();
    const timeline = timelineOf(state);
    const summary = await this.jobs.work.summarise(timeline.end.state);
    return ledger.inTurn(async (turn) => {
      if (!isDue()) return false;
      const ended = ledger.standing.timeline;
      const { censuses, news } = this.counted(fate);
      const played: Played = { latest: { timeline: ended + 1, ...which }, censuses };
      const plan = await planNewTimeline(ledger, { timeline, notes, summary }, 'the room went on', THE_ROOM);
      await turn.commit({
        ...plan,
        changes: [...(plan.changes ?? []), { kind: 'document', name: 'channel', value: played }],
        standing: { ...plan.standing, running: true },
      });
      void this.chronicle.note(news, ended);
      return true;
    });
  }

  private get played(): Played {
    return (this.ledger.records.documents.channel as Played | undefined) ?? { censuses: [] };
  }

  /** A soup counts as it leaves, and so exactly once. */
  private counted(fate: RoomFate | null): { censuses: SoupCensus[]; news: Note[] } {
    const [{ censuses }, seed] = [this.played, this.onShow?.seed];
    if (!fate || !seed) return { censuses, news: [] };
    const empty = emptyCensus(this.ledger.engine.status);
    const keyOf = ({ rule, size, wrap }: SoupCensus): string => [rule, size, wrap].join();
    const before = censuses.find((each) => keyOf(each) === keyOf(empty)) ?? empty;
    const { census, news } = withSoup(before, seed, fate);
    return {
      censuses: [census, ...censuses.filter((each) => each !== before)].slice(0, KEPT_CENSUSES),
      news,
    };
  }

  private freshSoup(): Programme {
    const seed = randomKey(SEED_LENGTH);
    const pattern = { ...soup(seed, this.ledger.engine.status.size), comments: [STARTS.soups.description] };
    return { ...this.inRoom(pattern), seed };
  }

  /** The list is the snapshots that hosts have named, oldest first. Without any, it is the classic methuselahs. */
  private async nextOfList(): Promise<Programme> {
    const { snapshots, removed } = this.ledger.records;
    const after = (places: string[]): string =>
      places[(places.indexOf(this.played.latest?.place ?? '') + 1) % places.length];
    const named = snapshots.list().filter((info) => !info.automatic && snapshots.claimOn(info).by === HOSTS);
    if (named.length > 0) {
      const place = after(named.map(({ id }) => id).reverse());
      const { state, notes } = await this.ledger.readSnapshot(place);
      // The snapshot keeps its labels. With their authors, they would count as new work in every turn of the list.
      const labels = notes.labels?.flatMap(({ by, ...label }) => (by && removed.has(by) ? [] : [label]));
      return { state, notes: { ...notes, ...(labels && { labels }) }, place };
    }
    const classics = CLASSICS.filter(({ category }) => category === 'Methuselahs');
    const place = after(classics.map(({ name }) => name));
    const { rle, description } = classics.find(({ name }) => name === place) ?? classics[0];
    return { ...this.inRoom({ ...parsePattern(rle), name: place, comments: [description] }), place };
  }

  private inRoom(pattern: Pattern): Programme {
    const { engine, settings } = this.ledger;
    const { rule, size, wrap } = engine.status;
    const state = encodeState(
      patternToState(pattern, { overrides: { rule, size, wrap, colours: settings.colours } }),
    );
    return { state, notes: { name: pattern.name, author: null, comments: pattern.comments } };
  }
}
