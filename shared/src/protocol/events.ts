import type { Box } from '../cells/torus.ts';
import type { Label } from '../pattern/labels.ts';
import type { Fault } from '../refusal.ts';
import type { PublicRound } from './game.ts';
import type { Ballot, ChatLine, Player, PlayerPointer, Pulse, RoomState, Self, Task } from './model.ts';
import type { Access, Areas, Presentation } from './people.ts';

export interface Presence {
  /** At most LIMITS.listedPlayers, longest present first. */
  players: Player[];
  playerCount: number;
}

export interface CastVote {
  ballotId: number;
  yes: boolean;
}

/** What a viewer is told on joining, and again by the event of the same name when it changes. */
export interface TopicValues {
  state: RoomState;
  /** It can be long, so it comes only when it changes. In a large group it can come after its state. */
  ruleFile: string | null;
  presence: Presence;
  pulse: Pulse;
  ballot: Ballot | null;
  task: Task | null;
  areas: Areas;
  labels: Label[];
  presentation: Presentation | null;
  round: PublicRound | null;
  /** The box worth looking at, or null while nothing lives. */
  focus: Box | null;
}

export interface Welcome extends TopicValues {
  protocol: number;
  /** Only in the welcome that a client makes for itself from a keyframe. */
  broadcast?: true;
  self: Self;
  watchId: string;
  /** How this player has voted on the ballot. */
  vote: boolean | null;
  chat: ChatLine[];
  access: Access;
}

/** What the server sends, by event name. A client ignores events and fields that it does not know. */
export interface Events extends TopicValues {
  /** Before the welcome: an edit whose `id` came within this time is answered again, and not landed again. */
  receipts: { remembersMs: number };
  welcome: Welcome;
  /** This player has voted, by any connection. In a large group it can come before its ballot. */
  vote: CastVote;
  /** This connection's name, role, budget or links have changed. */
  access: Access;
  /** New lines, oldest first. */
  chat: ChatLine[];
  /** Every pointer that this viewer can see, its own too; it replaces the last list. */
  pointers: PlayerPointer[];
  /** See frame.ts. A short frame comes as base64 text, which costs one WebSocket message, not two. */
  frame: Uint8Array | string;
  /** The server is about to disconnect. Rejoin unless the code is final. */
  closed: Fault;
}

export type EventName = keyof Events;

/** The answer to every command that asks for one. */
export type Reply<Value = unknown> = { value: Value } | { error: Fault };
