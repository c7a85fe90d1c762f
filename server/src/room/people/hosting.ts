import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Ledger } from '../ledger/ledger.ts';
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
    private readonly ledger: Ledger,
    private readonly members: Members,
    private readonly hooks: HostingHooks,
  ) {}

  configure(changes: Partial<RoomSettings>): Promise<void> {
    return this.queue.take(async () => {
      const before = this.ledger.settings;
      if (changes.keepRunning && !before.keepRunning && !(await this.hooks.mayKeepRunning())) {
        throw new Refusal('full', 'This server already keeps as many rooms running unwatched as it allows.');
      }
      await this.ledger.store({ kind: 'settings', settings: { ...before, ...changes } });
      this.hooks.settingsChanged(before);
    });
  }

  removeGuest(playerId: string): Promise<void> {
    return this.queue.take(async () => {
      const player = this.members.player(playerId);
      if (!player) throw new Refusal('not-found', 'That player is not in the room.');
      if (player.host) throw new Refusal('forbidden', 'A host cannot be removed.');
      await this.ledger.store({ kind: 'remove-guest', playerId });
      this.hooks.expel(playerId, REMOVED);
    });
  }

  async deleteRoom(): Promise<void> {
    await this.ledger.store({ kind: 'delete-room' });
    this.hooks.end(DELETED);
  }
}
