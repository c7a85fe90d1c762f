import type { EventName, Events } from '@colife/shared/protocol/events.ts';
import type { Fault } from '@colife/shared/refusal.ts';

/** All that a room knows of a connection. */
export interface Peer {
  send<Name extends EventName>(event: Name, payload: Events[Name]): void;
  /** Tells the client why, then disconnects. */
  close(fault: Fault): void;
}

/** Sends one event to many peers, encoding it once. */
export type Multicast = <Name extends EventName>(
  peers: readonly Peer[],
  event: Name,
  payload: Events[Name],
) => void;
