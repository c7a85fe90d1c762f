// Who may do what in a room. The server enforces these, and a page hides what they forbid.
import { Refusal } from '../refusal.ts';
import type { Proposal, RoomSettings, Self } from './model.ts';

type Role = Pick<Self, 'host' | 'spectator'>;

export function mayDraw({ host, spectator }: Role, { locked }: Pick<RoomSettings, 'locked'>): boolean {
  return !spectator && (host || !locked);
}

export function mayPropose({ host, spectator }: Role, { policy }: Pick<RoomSettings, 'policy'>): boolean {
  return !spectator && (host || policy !== 'host');
}

/** These change cells, so they need the right to draw. */
const CHANGING_CELLS: ReadonlySet<Proposal['kind']> = new Set([
  'clear',
  'load',
  'restore',
  'revert',
  'reinstate',
]);

/** Why someone may not make this kind of proposal, or null if they may. */
export function refusalToPropose(
  role: Role,
  settings: Pick<RoomSettings, 'policy' | 'locked'>,
  kind: Proposal['kind'],
): Refusal | null {
  if (!mayPropose(role, settings)) return new Refusal('forbidden', 'In this room only the host decides.');
  if (CHANGING_CELLS.has(kind) && !mayDraw(role, settings))
    return new Refusal('locked', 'The host has locked drawing.');
  return null;
}
