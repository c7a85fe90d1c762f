import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import type { Role } from '@colife/shared/protocol/people.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Ledger } from '../ledger/ledger.ts';
import type { People } from './people.ts';
import { higherRole } from './roster.ts';

const DELETED: Fault = { code: 'deleted', message: 'The host deleted this room.' };

export interface HostingHooks {
  mayKeepRunning(): Promise<boolean>;
  settingsChanged(before: RoomSettings): void;
  end(fault: Fault): void;
}

/** What a host decides about the room itself. Each decision is stored before it takes effect. */
export class Hosting {
  private readonly queue = new Turns();

  constructor(
    private readonly ledger: Ledger,
    private readonly people: People,
    private readonly hooks: HostingHooks,
  ) {}

  configure(changes: Partial<RoomSettings>): Promise<void> {
    return this.queue.take(async () => {
      const before = this.ledger.settings;
      if (changes.game !== undefined) this.people.rights.checkNoMatch();
      if (changes.keepRunning && !before.keepRunning && !(await this.hooks.mayKeepRunning())) {
        throw new Refusal('full', 'This server already keeps as many rooms running unwatched as it allows.');
      }
      const settings = { ...before, ...(changes.game && { colours: true }), ...changes };
      await this.store(settings, before.newcomerRole);
      if (settings.newcomerRole !== before.newcomerRole || settings.guestCells !== before.guestCells)
        this.people.rolesChanged();
      this.hooks.settingsChanged(before);
    });
  }

  async deleteRoom(): Promise<void> {
    await this.ledger.store({ kind: 'delete-room' });
    this.hooks.end(DELETED);
  }

  /** Stores the settings. If the newcomers' role is lowered, the players whom the room knows keep the earlier one. */
  private store(settings: RoomSettings, earlier: Role): Promise<void> {
    const { members, roster } = this.people;
    const change = { kind: 'settings', settings } as const;
    if (higherRole(earlier, settings.newcomerRole) === settings.newcomerRole)
      return this.ledger.store(change);
    const known = [...members.away.reverse(), ...members.players].filter(
      ({ id, host }) => !host && roster.roleOf(id) === earlier && !this.ledger.records.removed.has(id),
    );
    return roster.note(known, { earlier }, change);
  }
}
