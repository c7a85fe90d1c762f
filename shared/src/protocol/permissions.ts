// Who may do what in a room. The server enforces these, and a page hides what they forbid.
import type { RoomSettings, Self } from './model.ts';

type Role = Pick<Self, 'host' | 'spectator'>;

export function mayDraw({ host, spectator }: Role, { locked }: Pick<RoomSettings, 'locked'>): boolean {
  return !spectator && (host || !locked);
}

export function mayPropose({ host, spectator }: Role, { policy }: Pick<RoomSettings, 'policy'>): boolean {
  return !spectator && (host || policy !== 'host');
}
