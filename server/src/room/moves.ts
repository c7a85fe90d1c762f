import type { Outcome, SnapshotInfo, Task } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Seed } from '../patterns/pattern-jobs.ts';
import type { RoomChange } from '../store/records.ts';
import type { Seek } from '../universe/room-engine.ts';
import { randomKey } from './keys.ts';
import type { Runner } from './runner.ts';
import { followCommit, type Stage } from './stage.ts';

const MOST_WAITING = 64;
/** A move that has taken this long shows its progress, this often, and can be stopped. */
const LONG_MS = 250;

const ALMOST = 0.999;

const DONE: Outcome = { passed: true };
const STOPPED: Outcome = { passed: true, stopped: true };

export type Move = () => Promise<Outcome> | Promise<void>;

/** Carries out passed proposals, one after another. */
export class Moves {
  task: Task | null = null;
  private readonly queue = new Turns();
  private jumps = 0;
  private stopsAsked = 0;
  private closing = false;

  constructor(
    private readonly stage: Stage,
    private readonly runner: Runner,
  ) {}

  get busy(): boolean {
    return this.queue.pending > 0;
  }

  /** A move that will change the generation is under way or waiting. */
  get jumping(): boolean {
    return this.jumps > 0;
  }

  async enqueue(move: Move, jumps: boolean): Promise<Outcome> {
    if (this.queue.pending >= MOST_WAITING) {
      throw new Refusal('busy', 'The room is still busy with earlier moves.');
    }
    this.jumps += Number(jumps);
    try {
      return await this.queue.take(async () => (await move()) ?? DONE);
    } finally {
      this.jumps -= Number(jumps);
    }
  }

  async pause(): Promise<Outcome> {
    if (!this.busy) this.runner.halt();
    this.stopsAsked++;
    await this.queue.take(() => {
      this.stopsAsked--;
      return this.runner.pause();
    });
    return DONE;
  }

  async step(generations: number, title: string): Promise<Outcome> {
    const { engine, standing, archive, turns } = this.stage;
    // With a failing store, this refuses the step before it has changed anything.
    if (standing.running || archive.failure) await this.runner.pause();
    const from = engine.status.generation;
    const target = from + generations;
    const outcome = await this.inSlices(title, async () => {
      const fault = await this.runner.slice(() => target, true);
      if (fault) throw new Refusal(fault.code, fault.message);
      const { generation, settled } = engine.status;
      return generation === target && settled ? 1 : Math.min((generation - from) / generations, ALMOST);
    });
    await turns.take(() => this.runner.saver.saveProgress());
    return outcome;
  }

  /** It is one long turn: edits that arrive meanwhile land after it, where they would otherwise be dropped. */
  rewind(target: () => number, title: string): Promise<Outcome> {
    const { engine, turns } = this.stage;
    const wanted = target();
    this.runner.halt();
    return turns.take(async () => {
      const generation = Math.max(engine.status.start, Math.min(wanted, engine.status.generation));
      const seek = await engine.seek(generation);
      try {
        let sequence = 0;
        const outcome = await this.inSlices(title, async () => {
          const state = await seek.proceed();
          sequence = state.sequence;
          return state.arrived ? 1 : Math.min(state.progress, ALMOST);
        });
        if (outcome.stopped) await this.runner.saver.saveProgress();
        else await this.finishRewind(seek, generation, sequence);
        return outcome;
      } finally {
        seek.end();
      }
    });
  }

  /** Load, restore and clear. `reason` ends the name of the snapshot that keeps the old timeline's end. */
  startTimeline(seed: Seed, reason: string): Promise<void> {
    const { engine, archive, standing, turns } = this.stage;
    return turns.take(async () => {
      engine.checkFits(seed.state);
      const checkpoint = { generation: seed.summary.generation, sequence: 0, state: seed.state };
      const graph = { points: [], edits: [] };
      const fresh = { running: false, timeline: standing.timeline + 1, pastDropped: false };
      await archive.commit([
        ...(await this.keepPresent(reason)),
        { kind: 'new-timeline', notes: seed.notes },
        { kind: 'checkpoint', checkpoint },
        { kind: 'graph', graph },
        await this.runner.saver.progress({ ...fresh, summary: seed.summary, runMs: 0 }),
      ]);
      await followCommit(this.stage, engine.open({ checkpoints: [checkpoint], journal: [] }, graph));
      Object.assign(standing, fresh, { notes: seed.notes, trouble: null });
      this.stage.changed(true);
      this.runner.schedule.resetRunTime();
      this.stage.announce('state');
    });
  }

  saveSnapshot(name: string): Promise<SnapshotInfo> {
    return this.stage.turns.take(async () => {
      const { info, changes } = await this.snapshot(name, false);
      await this.stage.archive.commit(changes);
      return info;
    });
  }

  /** Whatever is under way stops at its next slice. */
  stop(): void {
    this.closing = true;
  }

  private async finishRewind(seek: Seek, generation: number, sequence: number): Promise<void> {
    const { engine, archive, standing } = this.stage;
    const dropsEdits = sequence < engine.status.sequence;
    if (archive.past.latest.generation > generation) this.runner.saver.oweCheckpoint();
    // The rest of the summary is put right by the next save.
    const summary = { ...(await engine.universe.summary()), generation, verdict: null };
    await archive.commit([
      ...(dropsEdits ? await this.keepPresent(`rewinding to ${grouped(generation)}`) : []),
      { kind: 'drop-after', moment: { generation, sequence } },
      await this.runner.saver.progress({ summary }),
    ]);
    await followCommit(this.stage, engine.universe.rewind(seek.id));
    standing.trouble = null;
    this.stage.changed(true);
    this.stage.announce('state');
  }

  private async keepPresent(reason: string): Promise<RoomChange[]> {
    // An empty universe is no loss, and its snapshots would push out those that matter.
    if (this.stage.engine.status.population === 0) return [];
    return (await this.snapshot(`Before ${reason}`, true)).changes;
  }

  private async snapshot(
    name: string,
    automatic: boolean,
  ): Promise<{ info: SnapshotInfo; changes: RoomChange[] }> {
    const { engine, archive, standing, clock } = this.stage;
    const { state, generation } = await engine.universe.checkpoint();
    const { population } = engine.status;
    const info = { id: randomKey(), name, automatic, time: clock.date(), generation, population };
    return { info, changes: archive.shelf.changesToAdd(info, { state, notes: standing.notes }) };
  }

  /** Calls `slice` until it reports a progress of 1, or a pause stops it. */
  private async inSlices(title: string, slice: () => Promise<number>): Promise<Outcome> {
    const { clock } = this.stage;
    let shownAt = clock.now();
    try {
      for (let progress = await slice(); progress < 1; progress = await slice()) {
        if (clock.now() - shownAt >= LONG_MS) {
          shownAt = clock.now();
          this.showTask({ title, progress });
        }
        if (this.task) await this.runner.released;
        if (this.closing || (this.task && this.stopsAsked > 0)) return STOPPED;
      }
      return DONE;
    } finally {
      if (this.task) this.showTask(null);
    }
  }

  private showTask(task: Task | null): void {
    this.task = task;
    this.stage.announce('task');
  }
}
