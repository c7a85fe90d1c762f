import type { Clock } from '@colife/shared/clock.ts';
import { journalBytesOf } from '@colife/shared/journal-batch.ts';
import type { Outcome, Player } from '@colife/shared/protocol/model.ts';
import type { Fault } from '@colife/shared/refusal.ts';
import type { EditIndex } from '@colife/shared/time/edit-index.ts';
import { revises, type Travel } from '@colife/shared/time/journey.ts';
import { timelineOf } from '@colife/shared/time/kept-timeline.ts';
import type { Move, Pace, Seed } from '@colife/shared/time/moves.ts';
import type { Stage, Watch } from '@colife/shared/time/stage.ts';
import type { MachineStatus } from '@colife/shared/time/time-machine.ts';
import type { PatternJobs } from '../../patterns/pattern-jobs.ts';
import type { EditQueue } from '../ledger/edit-queue.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { planNewTimeline, planTravel } from '../ledger/plans.ts';
import type { Saver } from '../ledger/saver.ts';

/** A tick that fits in this time is never cut short by a pause, though an edit may land within it. */
const TURN_MS = 50;

/** A room's stage: its machine is in a worker, and each change goes through the ledger. */
export class RoomStage implements Stage {
  readonly clock: Clock;
  readonly edits: EditIndex;

  constructor(
    private readonly ledger: Ledger,
    private readonly saver: Saver,
    private readonly queue: EditQueue,
    private readonly jobs: PatternJobs,
    private readonly uploaded: (id: string) => Required<Omit<Seed, 'population'>>,
  ) {
    this.clock = ledger.clock;
    this.edits = ledger.records.edits;
  }

  get status(): MachineStatus {
    return this.ledger.engine.status;
  }

  get pace(): Pace {
    return this.ledger.standing;
  }

  get colours(): boolean {
    return this.ledger.settings.colours;
  }

  get storeFailure(): string | null {
    return this.ledger.storeFailure;
  }

  upload(id: string): Seed {
    const seed = this.uploaded(id);
    this.ledger.engine.checkFits(seed.state);
    return { ...seed, population: seed.summary.population };
  }

  snapshotName(id: string): string {
    return this.ledger.records.snapshots.find(id).name;
  }

  halt(trouble?: string): void {
    this.ledger.halt(trouble);
  }

  fail(error: unknown): void {
    this.ledger.fail(error);
  }

  save(pace?: Partial<Pace>): Promise<void> {
    return this.ledger.inTurn((turn) =>
      turn.saveProgress(pace && (pace.running || this.pace.running) ? { ...pace, trouble: null } : pace),
    );
  }

  advance(target: () => number | null, sudden: boolean): Promise<Fault | null> {
    return this.ledger.inTurn(async (turn) => {
      const to = target();
      if (to === null) return null;
      const fault = await turn.advance(to, this.clock.now() + TURN_MS, sudden);
      await this.saver.upkeep(turn);
      return fault;
    });
  }

  /** It takes its place among the edits that wait. Those that arrive meanwhile land after it. */
  travel(choose: () => Travel | null, by: Player, watch: Watch): Promise<Outcome | null> {
    const { ledger } = this;
    return this.queue.alone(async (turn) => {
      const travel = choose();
      if (!travel) return null;
      const moved = ledger.records.past.journalBytesAfter(travel.from) + journalBytesOf(travel.putIn);
      return ledger.inTransit(revises(travel) ? moved : 0, async () => {
        const { id, work, drop } = await ledger.engine.begin(travel, false);
        try {
          const outcome = await watch(work);
          if (outcome.stopped) return outcome;
          this.saver.travelling(travel);
          await turn.commit(await planTravel(ledger, id, travel, by));
          return outcome;
        } finally {
          drop();
        }
      });
    });
  }

  setRule(rule: string, author: Player): Promise<unknown> {
    return this.queue.submit({ intent: 'rule', rule, author });
  }

  async start({ from, reason, isSpare }: Move & { kind: 'start' }, by: Player): Promise<void> {
    const { ledger } = this;
    if (from === 'present') return this.restart(reason, by);
    const seed: Partial<Seed> & Pick<Seed, 'state' | 'notes'> & { snapshotId?: string } =
      'snapshotId' in from ? { ...from, ...(await ledger.readSnapshot(from.snapshotId)) } : from;
    const timeline = timelineOf(seed.state);
    const summary = seed.summary ?? (await this.jobs.work.summarise(timeline.end.state));
    await ledger.inTurn(async (turn) =>
      turn.commit(await planNewTimeline(ledger, { ...seed, timeline, summary, isSpare }, reason, by)),
    );
  }

  /** The present is read within the turn, so that no edit falls between the two timelines. */
  private restart(reason: string, by: Player): Promise<void> {
    const { ledger } = this;
    return ledger.inTurn(async (turn) => {
      const { state, summary } = await this.jobs.work.restart(
        (await ledger.engine.universe.checkpoint()).state,
      );
      const next = { timeline: timelineOf(state), notes: ledger.standing.notes, summary };
      await turn.commit(await planNewTimeline(ledger, next, reason, by));
    });
  }
}
