import type { Clock } from '@colife/shared/clock.ts';
import type { Outcome, Player } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import type { EditIndex } from '@colife/shared/time/edit-index.ts';
import type { Travel } from '@colife/shared/time/journey.ts';
import { type Move, type Pace, restarted, type Seed } from '@colife/shared/time/moves.ts';
import type { Stage, Watch } from '@colife/shared/time/stage.ts';
import type { MachineStatus, Progress } from '@colife/shared/time/time-machine.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { SavedTimeline } from './private-timeline.ts';
import type { TimelineStack } from './timeline-stack.ts';

/** Commands get through at least this often. */
const SLICE_MS = 16;

/** A private board's stage. It has no store, so each change is adopted at once. */
export class PrivateStage implements Stage {
  pace: Pace = { running: false, speed: { delayMs: 50, generationsPerStep: 1 } };
  trouble: string | null = null;
  /** The file for the next `load`. */
  uploaded: Seed | null = null;
  /** The timeline as it was before a rewind passed an edit, until the page has been given it. */
  rewound: SavedTimeline | null = null;
  readonly clock: Clock;
  private readonly turns = new Turns();
  private lastTravel = 0;

  constructor(
    clock: Clock,
    readonly stack: TimelineStack,
    private readonly changed: () => void,
  ) {
    this.clock = inSlices(clock);
  }

  get status(): MachineStatus {
    return this.stack.current.status();
  }

  get edits(): EditIndex {
    return this.stack.current.edits;
  }

  get colours(): boolean {
    return this.stack.current.universe.colours;
  }

  upload(): Seed {
    if (!this.uploaded) throw new Refusal('not-found', 'That file is no longer at hand. Open it again.');
    return this.uploaded;
  }

  snapshotName(): never {
    throw new Refusal('not-found', 'Only a room has snapshots.');
  }

  halt(trouble?: string): void {
    this.pace = { ...this.pace, running: false };
    this.trouble = trouble ?? this.trouble;
    this.changed();
  }

  fail(error: unknown): void {
    this.halt(`Paused. ${(error as Error).message}`);
  }

  save(pace?: Partial<Pace>): Promise<void> {
    return this.inTurn(() => {
      this.pace = { ...this.pace, ...pace };
      if (this.pace.running) this.trouble = null;
    });
  }

  async advance(target: () => number | null): Promise<Fault | null> {
    await this.breathe();
    return this.inTurn(() => {
      const generation = target();
      return generation === null ? null : this.stack.current.stepTo(generation, SLICE_MS);
    });
  }

  travel(choose: () => Travel | null, _by: Player, watch: Watch): Promise<Outcome | null> {
    return this.inTurn(() => {
      const travel = choose();
      if (!travel) return null;
      return this.during(travel, async (id, slice) => {
        const outcome = await watch(slice);
        if (!outcome.stopped) this.arrive(id, travel);
        this.trouble = null;
        return outcome;
      });
    });
  }

  setRule(rule: string): Promise<unknown> {
    return this.inTurn(() => this.stack.current.land({ kind: 'rule', rule }));
  }

  start({ from }: Move & { kind: 'start' }): Promise<void> {
    return this.inTurn(() => {
      const { stack } = this;
      if (from === 'present') {
        const { notes, edits } = stack.current;
        stack.replace({ bytes: restarted(stack.current.checkpoint().state), notes, lastId: edits.lastId });
      } else if ('snapshotId' in from) this.snapshotName();
      else stack.replace({ bytes: from.state, notes: from.notes, lastId: 0 });
      this.pace = { ...this.pace, running: false };
      this.trouble = null;
      if (from === this.uploaded) this.uploaded = null;
    });
  }

  inTurn<Value>(job: () => Value | Promise<Value>): Promise<Value> {
    return this.turns.take(async () => job()).finally(this.changed);
  }

  /** Keeps a travel under way for as long as `use` takes. */
  async during<Value>(
    travel: Travel,
    use: (id: number, slice: () => Promise<Progress>) => Promise<Value>,
  ): Promise<Value> {
    const [machine, id] = [this.stack.current, ++this.lastTravel];
    machine.begin(id, travel);
    const slice = (): Promise<Progress> => this.breathe().then(() => machine.work(id, SLICE_MS));
    return use(id, slice).finally(() => machine.drop(id));
  }

  /** Edits that already lie in the future were handed out by the rewind that put them there. */
  private arrive(id: number, travel: Travel): void {
    const { current } = this.stack;
    if (!current.edits.firstAhead && current.edits.workAfter(travel.generation))
      this.rewound = current.save();
    current.arrive(id, travel);
  }

  /** For between two slices of work. */
  breathe(): Promise<void> {
    return new Promise((resolve) => this.clock.after(0, resolve));
  }
}

/** A browser's timers take 4 ms, so what is due at once runs without one, until a slice of time is used up. */
function inSlices(clock: Clock): Clock {
  let sliceEnd = 0;
  return {
    now: () => clock.now(),
    date: () => clock.date(),
    after(ms, run) {
      if (ms > 0 || performance.now() >= sliceEnd) {
        return clock.after(ms, () => {
          sliceEnd = performance.now() + SLICE_MS;
          run();
        });
      }
      let isWanted = true;
      queueMicrotask(() => isWanted && run());
      return () => (isWanted = false);
    },
  };
}
