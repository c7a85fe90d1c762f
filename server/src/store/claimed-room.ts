import type { Checkpoint, Moment } from '@colife/shared/moment.ts';
import type { Fault } from '@colife/shared/refusal.ts';
import type { RoomChange, RoomStorage, StoredRoom, StoredSnapshot } from './records.ts';
import type { Claim, Usage } from './room-writes.ts';
import type { Store } from './store.ts';

export interface StorageWatcher {
  usage(): Usage;
  /** Awaited before the room hears of it, so that it can be given a better reason. */
  claimLost(): Promise<void>;
}

interface Batch {
  changes: RoomChange[];
  stored: Promise<void>;
}

/**
 * A room has one write under way at a time, and the commits made meanwhile form the next. They may build
 * on the write before them, so they fail if it does.
 */
export class ClaimedRoom implements RoomStorage {
  watcher: StorageWatcher | undefined;
  private revision = 0;
  private latest: Promise<void> | null = null;
  private next: Batch | null = null;
  private deletion: Promise<unknown> | null = null;

  constructor(
    private readonly store: Store,
    private readonly claim: Claim,
  ) {}

  /** True while its own room is being deleted, and after. */
  get deleted(): boolean {
    return this.deletion !== null;
  }

  bytesToLoad(): Promise<number> {
    return this.store.call('bytesToLoad', this.claim.roomId);
  }

  async load(): Promise<StoredRoom> {
    await this.settled();
    const { room, revision } = await this.store.call('loadRoom', this.claim);
    this.revision = revision;
    return room;
  }

  commit(changes: RoomChange[]): Promise<void> {
    if (changes.some(({ kind }) => kind === 'delete-room')) return this.delete();
    this.next ??= this.startBatch();
    this.next.changes.push(...changes);
    return this.next.stored;
  }

  /** For a room that has nothing else to write. */
  storeUsage(): void {
    if (!this.latest) this.commit([]).catch(() => {});
  }

  async readSnapshot(id: string): Promise<StoredSnapshot> {
    await this.settled();
    return this.store.call('readSnapshot', this.claim.roomId, id);
  }

  async readCheckpoint({ generation, sequence }: Moment): Promise<Checkpoint> {
    await this.settled();
    return this.store.call('readCheckpoint', this.claim.roomId, { generation, sequence });
  }

  /** It builds on no other write, so it works where those fail. */
  private async delete(): Promise<void> {
    this.deletion = this.store.call('deleteRoom', this.claim.roomId);
    await this.deletion.catch((error) => {
      this.deletion = null;
      throw error;
    });
  }

  private async settled(): Promise<void> {
    await this.latest?.catch(() => {});
  }

  private startBatch(): Batch {
    const changes: RoomChange[] = [];
    const write = async (previous: Promise<void> | null): Promise<void> => {
      try {
        try {
          await previous;
        } finally {
          this.next = null;
        }
        await this.store.call('write', {
          claim: this.claim,
          revision: this.revision,
          changes,
          usage: this.watcher?.usage(),
        });
        this.revision++;
      } catch (error) {
        // A deletion takes the claim first. A write that fails of that must not end the room before the host has an answer.
        await this.deletion?.catch(() => {});
        if ((error as Fault).code === 'unavailable') await this.watcher?.claimLost().catch(() => {});
        throw error;
      } finally {
        if (this.latest === stored) this.latest = null;
      }
    };
    const stored = write(this.latest);
    this.latest = stored;
    return { changes, stored };
  }
}
