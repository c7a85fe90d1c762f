import type { Box } from '@colife/shared/cells/torus.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import type { PopulationGraph } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { PatternJobs, Seed } from '../../patterns/pattern-jobs.ts';
import type { ExportOptions } from '../../patterns/pattern-work.ts';
import { endStateOf } from '../../universe/kept-timeline.ts';
import type { Ledger } from '../ledger/ledger.ts';

const MOST_WAITING = 64;

/** Of the present, an earlier generation, or a snapshot. */
export type Download = ExportOptions & { generation?: number; snapshot?: string };

/** Reads a room's universe, now or in the past, and changes nothing. */
export class Reader {
  /** One at a time, so that readers take only a fair share of the room's worker and of the pattern workers. */
  private readonly exports = new Turns();
  private readonly queries = new Turns();
  private lastGraph: { stateNumber: number; graph: Promise<PopulationGraph> } | null = null;

  constructor(
    private readonly ledger: Ledger,
    private readonly jobs: PatternJobs,
  ) {}

  export({ generation, snapshot, ...options }: Download): Promise<Uint8Array> {
    return inTurn(this.exports, async () => {
      if (snapshot !== undefined) {
        const { state, notes } = await this.ledger.readSnapshot(
          this.ledger.records.snapshots.find(snapshot).id,
        );
        return this.jobs.work.format(endStateOf(state), notes, options);
      }
      const { notes } = this.ledger.standing;
      return this.jobs.work.format(await this.stateAt(generation), notes, options);
    });
  }

  seedAt(generation?: number): Promise<Seed> {
    return inTurn(this.exports, async () => {
      const { notes } = this.ledger.standing;
      const state = await this.stateAt(generation);
      return { state, notes, summary: await this.jobs.work.summarise(state), warnings: [] };
    });
  }

  /** A list of chunks. */
  read(box: Box): Promise<Uint8Array> {
    return inTurn(this.queries, () => this.ledger.engine.universe.read(box));
  }

  async identify(box: Box): Promise<Identity | null> {
    const chunks = await this.read(box);
    const { rule, size } = this.ledger.engine.status;
    return this.jobs.identify(chunks, box, { rule, size });
  }

  async graph(): Promise<PopulationGraph> {
    const { engine } = this.ledger;
    const { stateNumber } = engine.status;
    if (this.lastGraph?.stateNumber !== stateNumber)
      this.lastGraph = { stateNumber, graph: engine.universe.graph() };
    const { future, ...graph } = await this.lastGraph.graph;
    const end = this.ledger.future?.end ?? -1;
    const points = future?.points.filter(([at]) => at <= end) ?? [];
    return future && points.length > 0 ? { ...graph, future: { ...future, points } } : graph;
  }

  private async stateAt(generation: number | undefined): Promise<Uint8Array> {
    const { engine } = this.ledger;
    if (generation === undefined) return (await engine.universe.checkpoint()).state;
    const seek = await this.ledger.inTurn(() => {
      const { start, generation: now } = engine.status;
      if (generation >= start && generation <= now) return engine.seek(generation);
      const range = `${grouped(start)} to ${grouped(now)}`;
      throw new Refusal(
        'bad-request',
        `Generation ${grouped(generation)} is out of reach: the room holds ${range}.`,
      );
    });
    try {
      while (!(await seek.proceed()).arrived);
      return (await engine.universe.seekResult(seek.id)).state;
    } finally {
      seek.end();
    }
  }
}

async function inTurn<Value>(queue: Turns, job: () => Promise<Value>): Promise<Value> {
  if (queue.pending >= MOST_WAITING) throw new Refusal('busy', 'The room is busy with other readers.');
  return queue.take(job);
}
