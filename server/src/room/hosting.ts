import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Archive } from './archive.ts';
import type { Members } from './members.ts';

export const REMOVED: Fault = { code: 'removed', message: 'The host removed you from this room.' };
const DELETED: Fault = { code: 'deleted', message: 'The host deleted this room.' };

export interface HostingHooks {
  mayKeepRunning(): Promise<boolean>;
  settingsChanged(before: RoomSettings): void;
  expel(playerId: string, fault: Fault): void;
  end(fault: Fault): void;
}

/** What a host decides alone. Each decision is stored before it takes effect. */
export class Hosting {
  private readonly queue = new Turns();

  constructor(
    public settings: RoomSettings,
    readonly removed: Set<string>,
    private readonly archive: Archive,
    private readonly members: Members,
    private readonly hooks: HostingHooks,
  ) {}

  configure(changes: Partial<RoomSettings>): Promise<void> {
    return this.queue.take(async () => {
      const before = this.settings;
      if (changes.keepRunning && !before.keepRunning && !(await this.hooks.mayKeepRunning())) {
        throw new Refusal('full', 'This server already keeps as many rooms running unwatched as it allows.');
      }
      const settings = { ...before, ...changes };
      await this.archive.commit([{ kind: 'settings', settings }]);
      this.settings = settings;
      this.hooks.settingsChanged(before);
    });
  }

  removeGuest(playerId: string): Promise<void> {
    return this.queue.take(async () => {
      const player = this.members.player(playerId);
      if (!player) throw new Refusal('not-found', 'That player is not in the room.');
      if (player.host) throw new Refusal('forbidden', 'A host cannot be removed.');
      await this.archive.commit([{ kind: 'remove-guest', playerId }]);
      this.removed.add(playerId);
      this.hooks.expel(playerId, REMOVED);
    });
  }

  deleteSnapshot(id: string): Promise<void> {
    return this.archive.commit([{ kind: 'drop-snapshot', id: this.archive.shelf.find(id).id }]);
  }

  async deleteRoom(): Promise<void> {
    await this.archive.commit([{ kind: 'delete-room' }]);
    this.hooks.end(DELETED);
  }
}
