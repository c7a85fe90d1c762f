import type { Outcome, Player } from '../protocol/model.ts';
import { Refusal } from '../refusal.ts';
import { Turns } from '../turns.ts';
import type { Travel } from './journey.ts';
import { type Intent, interpret, type Move } from './moves.ts';
import { Runner } from './runner.ts';
import type { Stage } from './stage.ts';

const MOST_WAITING = 64;
const DONE: Outcome = { passed: true };

/** Throws if the move is not allowed. It is asked when the move has its turn, since much may change meanwhile. */
export type Admit = (move: Move) => void;

/** Carries out proposals on a stage, one after another. */
export class Driver {
  readonly runner: Runner;
  private readonly queue = new Turns();
  private jumps = 0;

  /** `pastRunMs` is the time that the timeline has run so far. */
  constructor(
    private readonly stage: Stage,
    pastRunMs = 0,
  ) {
    this.runner = new Runner(stage, pastRunMs);
  }

  get busy(): boolean {
    return this.queue.pending > 0 || this.runner.task !== null;
  }

  /** A proposal that will change the generation is under way or waiting. */
  get jumping(): boolean {
    return this.jumps > 0;
  }

  /** A move that depends on where the universe stands is worked out again when it has its turn. */
  async carryOut({ proposal, title, move }: Intent, by: Player, admit: Admit = () => {}): Promise<Outcome> {
    const { stage, runner } = this;
    const meant = (): Move => interpret(proposal, stage, by.id).move;
    const travel = (): Promise<Outcome | null> =>
      this.travel(title, by, () => {
        const now = meant();
        admit(now);
        return 'travel' in now ? now.travel : null;
      });
    const admitted = (change: () => Promise<unknown>) => async (): Promise<Outcome> => {
      admit(move);
      await change();
      return DONE;
    };
    switch (move.kind) {
      case 'pause':
        return this.pause();
      case 'pace':
        return this.enqueue(admitted(() => runner.setPace(move.pace)));
      case 'rule':
        return this.enqueue(admitted(() => stage.setRule(move.rule, by)));
      case 'start':
        return this.enqueueJump(
          admitted(() => stage.start(move, by).then(() => runner.schedule.resetRunTime())),
        );
      case 'revise':
        // It takes its place among the edits, so that people can undo during a long step.
        return (await travel()) ?? DONE;
      case 'replay':
        return this.enqueueJump(async () => {
          await runner.pause();
          const outcome = (await travel()) ?? DONE;
          if (outcome.stopped) return outcome;
          runner.replayingFor = by;
          await runner.setPace({ running: true });
          return outcome;
        });
      case 'advance':
      case 'jump':
        return this.enqueueJump(async () => {
          // Only what stands still knows which way to go. A failing store refuses this, before anything has moved.
          if (stage.pace.running || stage.storeFailure) await runner.pause();
          const travelled = meant().kind === 'jump' && (await travel());
          // An edit that landed first has replaced the future, which leaves a plain step.
          const rest = travelled ? null : meant();
          return rest?.kind === 'advance' ? runner.stepTo(rest.to, title) : travelled || DONE;
        });
    }
  }

  travel(title: string, by: Player, choose: () => Travel | null): Promise<Outcome | null> {
    return this.stage.travel(choose, by, (slice) => this.runner.watch(title, slice));
  }

  /** Pauses the run, and stops any long work that is under way or queued before it. */
  async pause(): Promise<Outcome> {
    if (!this.busy) this.stage.halt();
    const resume = this.runner.interrupt();
    await this.queue.take(() => this.runner.pause().finally(resume));
    return DONE;
  }

  private async enqueue(job: () => Promise<Outcome>): Promise<Outcome> {
    if (this.queue.pending >= MOST_WAITING)
      throw new Refusal('busy', 'Too many earlier moves are still waiting.');
    return this.queue.take(job);
  }

  private enqueueJump(job: () => Promise<Outcome>): Promise<Outcome> {
    this.jumps++;
    const jump = (): Promise<Outcome> => {
      this.runner.replayingFor = null;
      return job();
    };
    return this.enqueue(jump).finally(() => this.jumps--);
  }
}
