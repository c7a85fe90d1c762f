// Who may do what in a room. The server enforces these, and a page hides what they forbid.
import { Refusal } from '../refusal.ts';
import type { Proposal, RoomSettings, Self } from './model.ts';

type Actor = Pick<Self, 'host' | 'spectator' | 'role'>;
type Rules = Pick<RoomSettings, 'policy' | 'locked'>;

/** What a command needs of its sender. A `player` may be muted, and a `participant` is not. */
export type Rank = 'anyone' | 'player' | 'participant' | 'drawer' | 'moderator' | 'host';

/** These can change every cell, or who made it. */
export const REPLACING: ReadonlySet<Proposal['kind']> = new Set([
  'clear',
  'load',
  'restore',
  'restart',
  'rule',
  'round',
]);
/** These change cells too. */
const REVISING: ReadonlySet<Proposal['kind']> = new Set(['revert', 'reinstate', 'undo', 'redo']);

/** Whether they are a host or a moderator. */
export function moderates({ host, spectator, role }: Actor): boolean {
  return !spectator && (host || role === 'moderator');
}

/** Why someone may not chat or vote, or null if they may. The next two answer likewise. */
export function refusalToTakePart({ spectator, role }: Actor): Refusal | null {
  if (spectator) return new Refusal('spectator', 'Spectators can only watch.');
  return role === 'muted'
    ? new Refusal('forbidden', 'You are muted in this room, so you can only watch.')
    : null;
}

export function refusalToDraw(actor: Actor, { locked }: Pick<Rules, 'locked'>): Refusal | null {
  if (mayDraw(actor, { locked })) return null;
  return refusalToTakePart(actor) ?? new Refusal('locked', 'The host has locked drawing.');
}

export function refusalToPropose(actor: Actor, rules: Rules, kind: Proposal['kind']): Refusal | null {
  if (!mayPropose(actor, rules))
    return refusalToTakePart(actor) ?? new Refusal('forbidden', 'In this room only the host decides.');
  if (actor.role === 'guest' && REPLACING.has(kind))
    return new Refusal(
      'forbidden',
      'A guest cannot clear, load, restore, restart, change the rule or start a match.',
    );
  return REPLACING.has(kind) || REVISING.has(kind) ? refusalToDraw(actor, rules) : null;
}

/** Why someone may not send a command that needs this rank, or null if they may. */
export function refusalOfRank(actor: Actor, rules: Rules, rank: Rank): Refusal | null {
  if (rank === 'anyone' || (rank === 'player' && !actor.spectator)) return null;
  const refusal = rank === 'drawer' ? refusalToDraw(actor, rules) : refusalToTakePart(actor);
  if (refusal) return refusal;
  if (rank === 'moderator' && !moderates(actor))
    return new Refusal('forbidden', 'Only the host or a moderator can do that.');
  return rank === 'host' && !actor.host ? new Refusal('forbidden', 'Only the host can do that.') : null;
}

export function mayTakePart({ spectator, role }: Actor): boolean {
  return !spectator && role !== 'muted';
}

export function mayDraw(actor: Actor, { locked }: Pick<Rules, 'locked'>): boolean {
  return mayTakePart(actor) && (!locked || moderates(actor));
}

export function mayPropose(actor: Actor, { policy }: Pick<Rules, 'policy'>): boolean {
  return mayTakePart(actor) && (actor.host || policy !== 'host');
}
