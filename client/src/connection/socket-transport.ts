import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Reply } from '@colife/shared/protocol/events.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { io, type ManagerOptions, type Socket, type SocketOptions } from 'socket.io-client';
import { parseRoomLink } from './room-link.ts';
import { SilenceWatch } from './silence-watch.ts';
import type { OpenTransport, Transport, TransportListener } from './transport.ts';

/** Some proxies neither pass an upgrade on nor refuse it. */
const WEB_SOCKET_TIMEOUT_MS = 3000;

const LOST: Fault = { code: 'offline', message: 'The connection to the room was lost.' };

/** Transports over socket.io to the room that a player's or spectator's link names, one at a time. */
export function socketTransports(roomLink: string, clock: Clock): OpenTransport {
  const { origin, linkKind, id } = parseRoomLink(roomLink);
  const query = { [linkKind]: id };
  const silence = new SilenceWatch(clock);
  return (auth, timeout, listener) =>
    new SocketTransport(origin, { query, auth, timeout }, listener, silence, clock);
}

class SocketTransport implements Transport {
  private socket: Socket;
  private readonly fallback: Alarm;

  constructor(
    private readonly origin: string,
    private readonly options: Partial<ManagerOptions & SocketOptions>,
    private readonly listener: TransportListener,
    private readonly silence: SilenceWatch,
    clock: Clock,
  ) {
    this.fallback = new Alarm(clock, () => {
      this.drop();
      // This still moves to a WebSocket if one opens after all.
      this.socket = this.open(['polling', 'websocket']);
    });
    this.fallback.set(WEB_SOCKET_TIMEOUT_MS);
    this.socket = this.open(['websocket', 'polling']);
  }

  send(command: string, payload: unknown, reply?: (reply: Reply) => void): void {
    try {
      this.socket.emit(command, payload, ...(reply ? [reply] : []));
    } catch (error) {
      throw new Refusal('bad-request', `That cannot be sent: ${(error as Error).message}.`);
    }
  }

  /** socket.io's disconnect tells the server that this person has left on purpose. */
  close(): void {
    this.stopListening();
    if (this.socket.connected) this.socket.disconnect();
    else this.drop();
  }

  private open(transports: string[]): Socket {
    const socket = io(this.origin, {
      ...this.options,
      transports,
      tryAllTransports: true,
      forceNew: true,
      // socket.io would give up after a refused handshake or a disconnect by the server.
      reconnection: false,
    });
    socket.io.on('open', () => this.fallback.clear());
    socket.on('connect', () => this.watchForSilence());
    socket.onAny((name, payload) => this.listener.event(name, payload));
    socket.on('disconnect', () => this.lose(LOST));
    socket.on('connect_error', ({ data, message }: Error & { data?: Fault }) =>
      this.lose(
        data?.code ? data : { code: 'offline', message: `Could not reach ${this.origin}: ${message}.` },
      ),
    );
    return socket;
  }

  private watchForSilence(): void {
    this.socket.io.engine.on('packet', this.heard);
    this.silence.start({
      // Every server answers this, and it changes nothing.
      probe: () => this.send('ack', 0, () => {}),
      silent: (isSilent) => this.listener.silent(isSilent),
      giveUp: () => this.lose(LOST),
    });
  }

  private readonly heard = (): void => this.silence.heard();

  private lose(fault: Fault): void {
    this.drop();
    this.listener.lost(fault);
  }

  /** Ends the connection as a network would, so that the server keeps this person's place in a ballot. */
  private drop(): void {
    this.stopListening();
    // The engine's own close would wait for a handshake or a write that may never end.
    this.socket.io.engine.transport.close();
    this.socket.disconnect();
  }

  private stopListening(): void {
    this.fallback.clear();
    this.silence.stop();
    this.socket.off().offAny().io.off('open').engine.off('packet', this.heard);
  }
}
