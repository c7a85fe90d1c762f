// Events go out through engine.io directly: socket.io encodes once only for its own rooms, and finding a
// room's members again for every slice of a crowd would cost more than the delivery.
// This file alone reaches inside engine.io and ws, so package.json pins both to exact versions.
import type { Writable } from 'node:stream';
import type { EventName, Events } from '@colife/shared/protocol/events.ts';
import { Server as Engine, type ServerOptions as EngineOptions } from 'engine.io';
import type { Server, Socket } from 'socket.io';
import { type ServerOptions as WebSocketOptions, WebSocketServer } from 'ws';

export type Connection = Socket['conn'];

const SOCKET_IO_EVENT = 2;
const ENGINE_IO_MESSAGE = '4';
const WEB_SOCKET_OPEN = 1;
const FINAL_TEXT = 0x81;
const FINAL_BINARY = 0x82;

/** The header of an unmasked WebSocket frame (RFC 6455, section 5.2). */
function frameHeader(kind: number, length: number): Buffer {
  if (length < 126) return Buffer.from([kind, length]);
  if (length < 65_536) return Buffer.from([kind, 126, length >> 8, length & 255]);
  const header = Buffer.alloc(10);
  header.set([kind, 127]);
  header.writeUInt32BE(length, 6);
  return header;
}

/** One event, ready for any number of connections. */
export class EncodedEvent<Name extends EventName> {
  /** On a WebSocket. */
  readonly bytes: number;
  private readonly parts: (string | Uint8Array)[];
  private readonly framed: { compress: boolean; wsPreEncodedFrame: Buffer[] };

  constructor(encoder: Server['encoder'], event: Name, payload: Events[Name]) {
    this.parts = encoder.encode({ type: SOCKET_IO_EVENT, nsp: '/', data: [event, payload] });
    const frames = Buffer.concat(
      this.parts.flatMap((part) => {
        const isText = typeof part === 'string';
        const data = isText ? Buffer.from(ENGINE_IO_MESSAGE + part) : part;
        return [frameHeader(isText ? FINAL_TEXT : FINAL_BINARY, data.length), data];
      }),
    );
    this.bytes = frames.length;
    this.framed = { compress: false, wsPreEncodedFrame: [frames] };
  }

  sendTo(connection: Connection): void {
    const stream = idleStream(connection);
    if (stream) stream.write(this.framed.wsPreEncodedFrame[0]);
    // engine.io writes a pre-encoded frame as it is, so the text and its binary parts take one system call.
    else if (connection.transport.name === 'websocket') connection.write(this.parts[0], this.framed);
    else for (const part of this.parts) connection.write(part);
  }
}

interface QueuedPacket {
  data?: string | Uint8Array;
  options?: { wsPreEncodedFrame?: Buffer[] };
}

/** As much of a `ws` WebSocket as is used here. */
interface RawWebSocket {
  readyState: number;
  _socket?: Writable;
  pause(): void;
  terminate(): void;
}

function queueOf(connection: Connection): QueuedPacket[] {
  return (connection as unknown as { writeBuffer: QueuedPacket[] }).writeBuffer;
}

/**
 * The stream under an open WebSocket, if nothing waits to be sent on it. A write there overtakes nothing,
 * and saves engine.io's queue, events and callbacks, which cost about as much as the system call.
 */
function idleStream(connection: Connection): Writable | undefined {
  const webSocket = webSocketOf(connection);
  if (webSocket?.readyState !== WEB_SOCKET_OPEN || connection.readyState !== 'open') return undefined;
  return queueOf(connection).length === 0 && webSocket._socket?.writableLength === 0
    ? webSocket._socket
    : undefined;
}

export function hasSession(engine: Server['engine'], id: string): boolean {
  return Object.hasOwn((engine as unknown as { clients: object }).clients, id);
}

/** What an object in the queue costs beside its data. */
const PACKET_OVERHEAD = 256;

/** The memory taken by what waits for the client to read. */
export function backlogBytes(connection: Connection): number {
  let bytes = 0;
  for (const { data, options } of queueOf(connection)) {
    bytes += PACKET_OVERHEAD + ((options?.wsPreEncodedFrame?.[0] ?? data)?.length ?? 0);
  }
  return bytes;
}

/** The WebSocket under the connection; none while it polls. */
export function webSocketOf(connection: Connection): RawWebSocket | undefined {
  return (connection.transport as unknown as { socket?: RawWebSocket }).socket;
}

/**
 * By default a WebSocket handles every message of one read, which may be thousands, before anything else
 * runs. These handle one in each turn of the event loop. engine.io does not pass the option on.
 */
class TurnTakingWebSocketServer extends WebSocketServer {
  constructor(options: WebSocketOptions) {
    super({ ...options, allowSynchronousEvents: false });
  }
}

/** An engine.io server of the pinned version on the pinned ws, whichever ones socket.io was installed with. */
export function createEngine(options: EngineOptions): Engine {
  return new Engine({ ...options, wsEngine: TurnTakingWebSocketServer });
}
