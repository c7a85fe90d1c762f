import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { systemClock } from '@colife/shared/clock.ts';
import type { EventName, Events } from '@colife/shared/protocol/events.ts';
import { parseHandshake } from '@colife/shared/protocol/handshake.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { type DisconnectReason, Server, type Socket } from 'socket.io';
import type { Directory } from '../directory/directory.ts';
import type { Multicast, Peer } from '../feed/peer.ts';
import type { AsJob } from '../memory/requester.ts';
import type { Room, Session } from '../room/room.ts';
import type { AddressLimits, AddressSettings } from './address-limits.ts';
import { CommandRates, commandListener, replaceOversizeText } from './commands.ts';
import { ConnectionGuard } from './connection-guard.ts';
import { EditReceipts } from './edit-receipts.ts';
import type { Metrics } from './metrics.ts';
import { type Connection, createEngine, EncodedEvent, hasSession } from './packets.ts';
import { factsOf, type RequestFacts } from './request-facts.ts';

/** In a cluster a client should soon give up on a silent node, since another will have its room. */
const CLUSTER_PINGS = { pingInterval: 8000, pingTimeout: 15_000 };
const HANDSHAKE_TIMEOUT_MS = 30_000;

interface SocketPeer extends Peer {
  readonly connection: Connection;
}

interface Admitted {
  roomId: string;
  receipts: EditReceipts;
  join(peer: Peer): Session;
}

export interface SocketServices {
  directory: Directory;
  limits: AddressLimits;
  metrics: Metrics;
  settings: AddressSettings;
  inCluster: boolean;
}

/** socket.io, from a connection's first request to its session in a room. */
export class Sockets {
  private readonly io: Server;
  private readonly guard: ConnectionGuard;
  private readonly rates: CommandRates;
  private readonly handshaken = new WeakSet<Connection>();
  private readonly receipts = new WeakMap<Room, EditReceipts>();

  constructor(private readonly services: SocketServices) {
    const { settings, limits, metrics, inCluster } = services;
    this.rates = new CommandRates(settings);
    this.guard = new ConnectionGuard(settings, limits, ({ code }) => metrics.countRefusal(code));
    // It is attached to no HTTP server: requests are handed over once they are known to belong here.
    const engine = createEngine({
      // Past this socket.io hangs up without a word, so there is room to refuse a message in words.
      maxHttpBufferSize: LIMITS.messageBytes * 2,
      ...(inCluster && CLUSTER_PINGS),
    });
    this.io = new Server({ serveClient: false, connectTimeout: HANDSHAKE_TIMEOUT_MS }).bind(engine);
    this.io.engine.on('connection', (connection: Connection) => {
      this.guard.add(connection, factsOf(connection.request).address);
      connection.on('packet', replaceOversizeText);
    });
    this.io.use((socket, next) => {
      this.admit(socket).then(
        (admitted) => {
          socket.data = admitted;
          next();
        },
        (error) => {
          const fault = metrics.refused(error);
          next(Object.assign(new Error(fault.message), { data: fault }));
          // socket.io sends the error on the next tick, and would leave the connection open.
          setImmediate(() => socket.conn.close());
        },
      );
    });
    this.io.on('connection', (socket) => this.startSession(socket));
  }

  readonly multicast: Multicast = (peers, event, payload) => {
    if (peers.length === 0) return;
    const encoded = new EncodedEvent(this.io.encoder, event, payload);
    for (const peer of peers) encoded.sendTo((peer as SocketPeer).connection);
    this.services.metrics.bytesSent += encoded.bytes * peers.length;
    this.services.metrics.deliveries += peers.length;
  };

  get connections(): number {
    return this.guard.size;
  }

  /** Whether the request goes on with a connection that began here. */
  knows({ session }: RequestFacts): boolean {
    return session !== null && hasSession(this.io.engine, session);
  }

  async checkNewConnection({ session, address }: RequestFacts): Promise<void> {
    if (session === null) await this.guard.checkNewConnection(address);
  }

  request(request: IncomingMessage, response: ServerResponse): void {
    this.io.engine.handleRequest(request, response);
  }

  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.io.engine.handleUpgrade(request, socket, head);
  }

  close(): void {
    this.guard.close();
    this.io.engine.close();
  }

  private async admit(socket: Socket): Promise<Admitted> {
    if (this.handshaken.has(socket.conn)) throw new Refusal('bad-request', 'A connection has one handshake.');
    this.handshaken.add(socket.conn);
    const refusal = this.guard.of(socket.conn)?.refusal;
    if (refusal) throw refusal;
    const handshake = parseHandshake(socket.handshake.auth);
    const { room: key, address } = factsOf(socket.request);
    if (!key || key.linkKind === 'view')
      throw new Refusal('bad-request', 'The query must name the room: room=ID or watch=WATCH_ID.');
    const { linkKind } = key;
    return this.services.directory.use(key, (room) => {
      const admission = room.admit(handshake, linkKind, key.id, address);
      const receipts = this.receipts.get(room) ?? new EditReceipts(systemClock);
      this.receipts.set(room, receipts);
      return { roomId: room.id, receipts, join: (peer: Peer) => room.join(admission, peer) };
    });
  }

  private startSession(socket: Socket): void {
    const { limits, metrics } = this.services;
    const { roomId, receipts, join }: Admitted = socket.data;
    const peer: SocketPeer = {
      connection: socket.conn,
      send: <Name extends EventName>(event: Name, payload: Events[Name]) =>
        this.multicast([peer], event, payload),
      close(fault: Fault) {
        peer.send('closed', fault);
        socket.disconnect(true);
      },
    };
    // An unreadable packet is an 'error' event, and socket.io closes the connection itself.
    socket.on('error', () => metrics.countRefusal('bad-request'));
    try {
      peer.send('receipts', { remembersMs: receipts.remembersMs });
      const session = join(peer);
      const leave = (reason?: DisconnectReason): void => {
        socket.offAny();
        session.leave(reason === 'client namespace disconnect');
        socket.conn.close();
      };
      const sender = { person: `${roomId}/${session.playerId}`, address: factsOf(socket.request).address };
      const asJob: AsJob = (work) => limits.socketJob(sender.address, socket.conn, work);
      socket.onAny(commandListener(session, receipts, sender, asJob, this.rates, metrics));
      if (socket.connected) socket.once('disconnect', leave);
      else leave();
      const guarded = this.guard.of(socket.conn);
      if (guarded) guarded.sayWhy = peer.close;
    } catch (error) {
      peer.close(metrics.refused(error));
    }
  }
}
