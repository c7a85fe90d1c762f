import type { Clock } from '@colife/shared/clock.ts';
import type { PatternJobs } from '../patterns/pattern-jobs.ts';
import { newRoom } from '../room/ledger/new-room.ts';
import type { NewRoom } from '../store/creation.ts';
import type { Store } from '../store/store.ts';

/** It has no host to look after it, so it is made new whenever it has been left alone. */
export class Demo {
  /** Undefined if the store has never had one. */
  id: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly jobs: PatternJobs,
    private readonly clock: Clock,
  ) {}

  async open({ create }: { create: boolean }): Promise<void> {
    const read = (): Promise<string | undefined> => this.store.call('readMeta', 'demo');
    if (create && !(await read())) await this.store.call('createDemoRoom', await this.fresh());
    this.id = await read();
  }

  async mend(aloneMs: number, isLoaded: (id: string) => boolean): Promise<void> {
    const { id, store, clock } = this;
    if (!id || isLoaded(id)) return;
    const used = await store.call('usedAndLeft', id, Math.floor(clock.date() - aloneMs));
    if (!used) return;
    const fresh = await this.fresh();
    if (!isLoaded(id)) await store.call('renewRoom', used, fresh);
  }

  private async fresh(): Promise<NewRoom> {
    const seed = await this.jobs.seed({ start: 'pinwheel', colours: true });
    const { record, changes } = newRoom(
      seed,
      { name: 'Demo', listing: 'open', running: true, colours: true },
      this.clock.date(),
    );
    return { record, changes };
  }
}
