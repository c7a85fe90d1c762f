import type { EventName, Events, Reply } from '@colife/shared/protocol/events.ts';
import type { Fault } from '@colife/shared/refusal.ts';

/** One try at being connected. After `lost` or `close`, it reports nothing more. */
export interface Transport {
  send(command: string, payload: unknown, reply?: (reply: Reply) => void): void;
  close(): void;
}

export interface TransportListener {
  event<Name extends EventName>(name: Name, payload: Events[Name]): void;
  /** The server has not been heard for some seconds, or is heard again. */
  silent(isSilent: boolean): void;
  /** With the server's reason if it refused the handshake, or else what went wrong. */
  lost(fault: Fault): void;
}

/** The try is lost if the server has not answered at all within `timeoutMs`. */
export type OpenTransport = (handshake: object, timeoutMs: number, listener: TransportListener) => Transport;
