import { checkGenerations } from '@colife/shared/algorithms/algorithm.ts';
import type { Outcome } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Seed } from '../../patterns/pattern-jobs.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Cause } from '../ledger/ownership.ts';
import { planNewTimeline, planRewind, type Restored } from '../ledger/plans.ts';
import type { Saver } from '../ledger/saver.ts';
import type { Rewrites } from './rewrites.ts';
import type { Runner } from './runner.ts';
import type { Progress, Tasks } from './tasks.ts';

/** Takes the room to another generation, or another timeline. Each leaves it paused. */
export class Jumps {
  constructor(
    private readonly ledger: Ledger,
    private readonly saver: Saver,
    private readonly runner: Runner,
    private readonly tasks: Tasks,
    private readonly rewrites: Rewrites,
  ) {}

  async step(generations: number, title: string): Promise<Outcome> {
    const { ledger, runner } = this;
    // With a failing store, this refuses the step before it has changed anything.
    if (ledger.standing.running || ledger.storeFailure) await runner.pause();
    const from = ledger.engine.status.generation;
    checkGenerations(from, generations);
    const target = from + generations;
    const slice = async (): Promise<Progress> => {
      const fault = await runner.slice(() => target, true);
      if (fault) throw new Refusal(fault.code, fault.message);
      const { generation, settled } = ledger.engine.status;
      return generation === target && settled ? 'done' : (generation - from) / generations;
    };
    const outcome = await this.tasks.run(title, slice, generations);
    await ledger.inTurn((turn) => turn.saveProgress());
    return outcome;
  }

  async goTo(generation: number, title: string, keptFuture: boolean, by: Cause): Promise<Outcome> {
    // Only a room that stands still knows which way that is.
    if (this.ledger.standing.running) await this.runner.pause();
    this.checkReach(generation);
    if (keptFuture && generation > this.ledger.engine.status.generation) {
      const followed = await this.ledger.inTurn((turn) =>
        this.rewrites.followFuture(turn, generation, title),
      );
      if (followed) return followed;
    }
    const ahead = generation - this.ledger.engine.status.generation;
    if (ahead === 0) return { passed: true };
    return ahead > 0 ? this.step(ahead, title) : this.rewind(generation, title, by);
  }

  checkReach(generation: number): void {
    const { start } = this.ledger.engine.status;
    if (generation >= start) return;
    throw new Refusal(
      'bad-request',
      `Generation ${grouped(generation)} is out of reach: the room's past starts at ${grouped(start)}.`,
    );
  }

  /** It is one long turn: edits that arrive meanwhile land after it, where they would otherwise be dropped. */
  rewind(wanted: number, title: string, by: Cause): Promise<Outcome> {
    const { ledger } = this;
    const { engine } = ledger;
    ledger.halt();
    return ledger.inTurn(async (turn) => {
      const generation = Math.max(engine.status.start, Math.min(wanted, engine.status.generation));
      const seek = await engine.seek(generation);
      try {
        let sequence = 0;
        const outcome = await this.tasks.run(title, async () => {
          const state = await seek.proceed();
          sequence = state.sequence;
          return state.arrived ? 'done' : state.progress;
        });
        if (outcome.stopped) await turn.saveProgress();
        else {
          this.saver.droppingAfter({ generation, sequence });
          await turn.commit(await planRewind(ledger, seek, { generation, sequence }, by));
        }
        return outcome;
      } finally {
        seek.end();
      }
    });
  }

  startTimeline(seed: Seed, reason: string, by: Cause, restored?: Restored): Promise<void> {
    return this.ledger.inTurn(async (turn) => {
      await turn.commit(await planNewTimeline(this.ledger, seed, reason, by, restored));
      this.runner.schedule.resetRunTime();
    });
  }
}
