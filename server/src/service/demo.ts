import type { Clock } from '@colife/shared/clock.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Directory } from '../directory/directory.ts';
import type { PatternJobs, Seed } from '../patterns/pattern-jobs.ts';
import { newRoom } from '../room/ledger/new-room.ts';
import type { NewRoom } from '../store/creation.ts';
import type { Store } from '../store/store.ts';

/** It has no host to look after it, so it returns to its start whenever it has been left alone. */
export class Demo {
  /** Undefined if the store has never had one. */
  id: string | undefined;

  constructor(
    private readonly store: Store,
    private readonly jobs: PatternJobs,
    private readonly clock: Clock,
  ) {}

  async open({ create }: { create: boolean }): Promise<void> {
    await this.readId();
    if (this.id || !create) return;
    await this.store.call('createDemoRoom', this.roomOf(await this.seed()));
    await this.readId();
  }

  async mend(aloneMs: number, directory: Directory): Promise<void> {
    const { store, clock } = this;
    // Another node may have replaced it.
    const id = this.id && (await this.readId());
    if (!id || directory.holds(id)) return;
    const now = Math.floor(clock.date());
    if (!(await store.call('claimRenewal', id, now - aloneMs, now))) return;
    const seed = await this.seed();
    try {
      await directory.borrow(id, (room) => room.startAfresh(seed));
    } catch (error) {
      if (!(error instanceof Refusal && (error.code === 'full' || error.code === 'too-large'))) throw error;
      // No snapshot can keep the visitors' work, so the whole room does.
      await store.call('replaceDemoRoom', id, this.roomOf(seed));
      await this.readId();
    }
  }

  private async readId(): Promise<string | undefined> {
    this.id = await this.store.call('readMeta', 'demo');
    return this.id;
  }

  private seed(): Promise<Seed> {
    return this.jobs.seed({ start: 'pinwheel', colours: true });
  }

  private roomOf(seed: Seed): NewRoom {
    const settings = { name: 'Demo', listing: 'open', running: true, colours: true } as const;
    const { record, changes } = newRoom(seed, settings, this.clock.date());
    return { record, changes };
  }
}
