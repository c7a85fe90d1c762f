import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Access } from '@colife/shared/protocol/people.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { DROP_MS } from './session.ts';

/** The host is shown this many requests at once, and the next ones as those are answered. */
const LISTED = 10;
const WAIT_AFTER_NO_MS = 60_000;

/** Spectators who have asked to play. A request lasts until it is answered, or they have gone. */
export class PlayRequests {
  /** Names by player id, oldest first. */
  private readonly waiting = new Map<string, string>();
  private readonly away = new Map<string, Alarm>();
  private readonly declinedAt = new Map<string, number>();

  constructor(
    private readonly clock: Clock,
    private readonly changed: (playerIds: string[]) => void,
  ) {}

  get forHost(): Pick<Access, 'playRequests'> {
    const first = [...this.waiting].slice(0, LISTED).map(([id, name]) => ({ id, name }));
    return first.length > 0 ? { playRequests: { first, count: this.waiting.size } } : {};
  }

  forSpectator(playerId: string): Pick<Access, 'ownRequest'> {
    if (this.waiting.has(playerId)) return { ownRequest: 'waiting' };
    return this.wasJustDeclined(playerId) ? { ownRequest: 'declined' } : {};
  }

  nameOf(playerId: string): string | undefined {
    return this.waiting.get(playerId);
  }

  add(playerId: string, name: string): void {
    if (this.wasJustDeclined(playerId))
      throw new Refusal('too-fast', 'The host has just said no. You can ask again in a minute.');
    this.waiting.set(playerId, name);
    this.changed([playerId]);
  }

  remove(playerId: string): void {
    if (this.waiting.delete(playerId)) this.changed([playerId]);
  }

  /** Their last connection has ended. */
  left(playerId: string, onPurpose: boolean): void {
    const alarm = new Alarm(this.clock, () => {
      this.away.delete(playerId);
      this.remove(playerId);
    });
    this.away.set(playerId, alarm);
    alarm.set(onPurpose ? 0 : DROP_MS);
  }

  returned(playerId: string): void {
    this.away.get(playerId)?.clear();
    this.away.delete(playerId);
  }

  stop(): void {
    for (const alarm of this.away.values()) alarm.clear();
  }

  /** Null declines everyone who waits. */
  decline(playerId: string | null): void {
    for (const id of this.declinedAt.keys()) if (!this.wasJustDeclined(id)) this.declinedAt.delete(id);
    const ids = [...this.waiting.keys()].filter((id) => playerId === null || id === playerId);
    for (const id of ids) {
      this.waiting.delete(id);
      this.declinedAt.set(id, this.clock.now());
    }
    this.changed(ids);
  }

  private wasJustDeclined(playerId: string): boolean {
    const at = this.declinedAt.get(playerId);
    return at !== undefined && this.clock.now() - at < WAIT_AFTER_NO_MS;
  }
}
