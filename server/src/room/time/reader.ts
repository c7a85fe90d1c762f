import type { Box } from '@colife/shared/cells/torus.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import { bytesOfClip, type Clip } from '@colife/shared/pictures/clip.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import { type CopyRequest, cutToRequest } from '@colife/shared/protocol/copy-request.ts';
import type { Game } from '@colife/shared/protocol/game.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { creditOf } from '@colife/shared/time/credit.ts';
import { endStateOf } from '@colife/shared/time/kept-timeline.ts';
import { emptySeed } from '@colife/shared/time/moves.ts';
import { rewinding } from '@colife/shared/time/travels.ts';
import { Turns } from '@colife/shared/turns.ts';
import { onBehalfOf, type Requester } from '../../memory/requester.ts';
import { COPIES_IN_TRANSIT } from '../../memory/server-memory.ts';
import type { PatternJobs, Seed } from '../../patterns/pattern-jobs.ts';
import type { ExportOptions } from '../../patterns/pattern-work.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { KeyKind } from '../ledger/room-records.ts';

type Status = Ledger['engine']['status'];

const MOST_WAITING = 64;

/** Of the present, an earlier generation, or a snapshot. Its text is masked for `reader`, by default the weakest. */
export type Download = ExportOptions & { generation?: number; snapshot?: string; reader?: KeyKind };

/** Reads a room's universe, now or in the past, and changes nothing. */
export class Reader {
  /** Readers take turns slice by slice, so that none waits for the whole of another's replay. */
  private readonly slices = new Turns();
  private readonly queries = new Turns();
  private lastGraph: { stateNumber: number; graph: Promise<PopulationGraph> } | null = null;

  constructor(
    private readonly ledger: Ledger,
    private readonly jobs: PatternJobs,
  ) {}

  async export(
    { generation, snapshot, reader = 'view', ...options }: Download,
    requester: Requester,
  ): Promise<Uint8Array> {
    const { state, notes } =
      snapshot === undefined
        ? { notes: this.ledger.standing.notes, state: await this.stateAt(generation, requester) }
        : await this.snapshotEnd(snapshot, requester);
    const file = await this.jobs
      .workFor(requester)
      .format(state, this.ledger.records.mask.hide(notes, reader), options);
    requester.hold(file.length);
    return file;
  }

  /** Generations past the present are those that would come without another edit. A time-lapse keeps to the run so far. */
  async gif(asked: GifRequest, progress: Float32Array, requester: Requester): Promise<Uint8Array> {
    const { settings, engine } = this.ledger;
    const inRun = (generation: number): number =>
      Math.max(engine.status.start, Math.min(generation, engine.status.generation));
    const request = asked.timeLapse ? { ...asked, from: inRun(asked.from), to: inRun(asked.to) } : asked;
    const clip = await this.clip((present) => Math.min(request.from, present), request.to, requester);
    const file = await this.jobs.gif(clip, { request, progress, colours: settings.colours }, requester);
    requester.hold(file.length);
    return file;
  }

  async copy(request: CopyRequest, requester: Requester): Promise<Uint8Array> {
    const state = await this.stateAt(request.generation, requester, request.stateNumber);
    // Without a box, only the header is read.
    if (!request.box) return cutToRequest(state, request);
    const part = await this.jobs.workFor(requester).cut(state, request);
    requester.hold(part.length);
    return part;
  }

  async seedAt(generation: number | undefined, requester: Requester): Promise<Seed> {
    const { notes } = this.ledger.standing;
    const state = await this.stateAt(generation, requester);
    const summary = await this.jobs.workFor(requester).summarise(state);
    await requester.reserve((COPIES_IN_TRANSIT - 1) * state.length);
    return { state, notes, summary, warnings: [] };
  }

  /**
   * The timeline's start with only the hosts' drawing and labels. A start that took the place of a dropped past
   * holds people's work, so an empty one stands in for it.
   */
  async startSeed(isHost: (playerId: string) => boolean, requester: Requester): Promise<Seed> {
    const { records, standing, engine, settings } = this.ledger;
    const { state } =
      (await this.drawnStart(settings.game, requester)) ??
      (records.past.startsWithLife && !standing.pastDropped
        ? await this.slice(requester, () => this.ledger.readCheckpoint(records.past.moments[0]))
        : emptySeed({ ...engine.status, colours: settings.colours }));
    await requester.reserve(COPIES_IN_TRANSIT * state.length);
    const labels = standing.notes.labels
      ?.filter(({ by }) => !by || isHost(by))
      .map(({ by: _, ...label }) => label);
    const summary = await this.jobs.workFor(requester).summarise(state);
    return { state, notes: { ...standing.notes, labels }, summary, warnings: [] };
  }

  /**
   * The start with what hosts drew before its first step, or null if they drew nothing. A duel leaves that out, since
   * it would score for them.
   */
  async drawnStart(game: Game | null, requester: Requester): Promise<Pick<Seed, 'state' | 'summary'> | null> {
    const { records, standing, engine } = this.ledger;
    const [{ generation, sequence }] = records.past.moments;
    const isUntouched = records.edits.sequenceAt(generation) === sequence;
    if (isUntouched || standing.pastDropped || game?.goal.kind === 'duel') return null;
    const clip = await this.clip(
      () => generation,
      generation,
      requester,
      () => sequence,
    );
    const edits = clip.edits.filter((entry) => creditOf(entry, engine.status.size).author?.host);
    return edits.length > 0 ? this.jobs.workFor(requester).edited({ ...clip, edits }) : null;
  }

  /** As `writeCells` writes them. */
  read(box: Box): Promise<Uint8Array> {
    return inTurn(this.queries, () => this.ledger.engine.universe.read(box));
  }

  async identify(box: Box): Promise<Identity | null> {
    const chunks = await this.read(box);
    const { rule, size } = this.ledger.engine.status;
    return this.jobs.workFor(onBehalfOf(this.ledger.records.id)).identify(chunks, box, { rule, size });
  }

  graph(): Promise<PopulationGraph> {
    const { engine } = this.ledger;
    const { stateNumber } = engine.status;
    if (this.lastGraph?.stateNumber !== stateNumber)
      this.lastGraph = { stateNumber, graph: engine.universe.graph() };
    return this.lastGraph.graph;
  }

  private async snapshotEnd(id: string, requester: Requester): Promise<Pick<Seed, 'state' | 'notes'>> {
    const { ledger } = this;
    const { state, notes } = await ledger.readSnapshot(ledger.records.snapshots.find(id).id);
    await requester.reserve(state.length);
    return { state: endStateOf(state), notes };
  }

  private async stateAt(
    generation: number | undefined,
    requester: Requester,
    seen?: number,
  ): Promise<Uint8Array> {
    const lastSeen = (status: Status): number =>
      seen === undefined ? status.sequence : this.ledger.recent.sequenceIn(seen, status);
    if (generation !== undefined)
      return (await this.clip(() => generation, generation, requester, lastSeen)).state;
    const present = (): Promise<{ state: Uint8Array }> => this.ledger.engine.universe.checkpoint();
    return (await this.capture(present, ({ state }) => state.length, requester)).state;
  }

  /** The room has reserved for one copy of its state, and this one may then wait long. */
  private capture<Value>(
    take: () => Promise<Value>,
    bytesOf: (value: Value) => number,
    requester: Requester,
  ): Promise<Value> {
    return this.slice(requester, async () => {
      const value = await take();
      await requester.reserve(bytesOf(value));
      return value;
    });
  }

  private slice<Value>(requester: Requester, work: () => Promise<Value>): Promise<Value> {
    return inTurn(this.slices, () => {
      requester.signal.throwIfAborted();
      return work();
    });
  }

  /** From the generation that is chosen once the room stands still, and with its edits up to the sequence `lastSeen`. */
  private async clip(
    choose: (present: number) => number,
    to: number,
    requester: Requester,
    lastSeen = (status: Status): number => status.sequence,
  ): Promise<Clip> {
    const { engine, records } = this.ledger;
    const { id, work, drop } = await this.ledger.inTurn(() => {
      const { status } = engine;
      const travel = rewinding({ status, edits: records.edits }, choose(status.generation));
      const from = { ...travel.from, sequence: Math.min(travel.from.sequence, lastSeen(status)) };
      return engine.begin({ ...travel, from }, true);
    });
    try {
      while ((await requester.inTurn(() => this.slice(requester, work))) !== 'done');
      return await this.capture(() => engine.universe.clip(id, to), bytesOfClip, requester);
    } finally {
      drop();
    }
  }
}

async function inTurn<Value>(queue: Turns, job: () => Promise<Value>): Promise<Value> {
  if (queue.pending >= MOST_WAITING) throw new Refusal('busy', 'The room is busy with other readers.');
  return queue.take(job);
}
