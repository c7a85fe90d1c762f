import type { Outcome } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { Runner } from '../time/runner.ts';
import type { Tasks } from '../time/tasks.ts';

const MOST_WAITING = 64;
const DONE: Outcome = { passed: true };

export type Effect = () => Promise<Outcome> | Promise<void>;

/** Carries out passed proposals, one after another. */
export class ProposalQueue {
  private readonly queue = new Turns();
  private jumps = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly runner: Runner,
    private readonly tasks: Tasks,
  ) {}

  get busy(): boolean {
    return this.queue.pending > 0 || this.tasks.current !== null;
  }

  /** A proposal that will change the generation is under way or waiting. */
  get jumping(): boolean {
    return this.jumps > 0;
  }

  async add(effect: Effect, jumps: boolean): Promise<Outcome> {
    if (this.queue.pending >= MOST_WAITING) {
      throw new Refusal('busy', 'The room is still busy with earlier moves.');
    }
    this.jumps += Number(jumps);
    try {
      return await this.queue.take(async () => (await effect()) ?? DONE);
    } finally {
      this.jumps -= Number(jumps);
    }
  }

  /** It stops the long work that is ahead of it. */
  async pause(): Promise<Outcome> {
    if (!this.busy) this.ledger.halt();
    const resume = this.tasks.interrupt();
    await this.queue.take(() => this.runner.pause().finally(resume));
    return DONE;
  }
}
