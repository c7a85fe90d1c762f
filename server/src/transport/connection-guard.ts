import { type Fault, grouped, Refusal } from '@colife/shared/refusal.ts';
import type { AddressLimits, AddressSettings } from './address-limits.ts';
import { backlogBytes, type Connection, webSocketOf } from './packets.ts';

const WINDOW_SECONDS = 5;
/** In one window. An edit is two messages. */
const FLOOD_MESSAGES = 5000;
const BUSY_MESSAGES = 750;
/** Text must be parsed, so it weighs far more than binary data. */
const TEXT_PER_MESSAGE = 1024;
const BINARY_PER_MESSAGE = 16_384;
const BACKLOG_BYTES = 16 * 2 ** 20;
/** Connections past the limit that may wait to be told why they are refused. */
const OVERFLOW = 16;
const CLOSE_GRACE_MS = 1000;
/** The part of its address's new connections that a flood uses up. */
const FLOOD_PENALTY = 0.2;

const FLOODED: Fault = { code: 'too-fast', message: 'This connection sent far too many messages.' };
const STALLED: Fault = { code: 'busy', message: 'This connection did not read what it was sent.' };

interface Address {
  name: string;
  connections: number;
  messages: number;
}

export interface Guarded {
  readonly address: Address;
  messages: number;
  /** Why its handshake is to be refused. */
  refusal?: Refusal;
  /** Tells the client why it is about to be cut off. */
  sayWhy?(fault: Fault): void;
}

/**
 * Watches connections below socket.io, where messages that are no command arrive too. It counts with no
 * promise between, so that a flood is cut off even in the middle of one long poll's body.
 */
export class ConnectionGuard {
  private readonly guarded = new Map<Connection, Guarded>();
  private readonly addresses = new Map<string, Address>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly settings: AddressSettings,
    private readonly limits: AddressLimits,
    private readonly onCut: (fault: Fault) => void,
  ) {
    let seconds = 0;
    this.timer = setInterval(() => this.sweep(++seconds % WINDOW_SECONDS === 0), 1000).unref();
  }

  get size(): number {
    return this.guarded.size;
  }

  /** Throws if the address may not even start another connection. */
  async checkNewConnection(address: string): Promise<void> {
    await this.limits.connections.spend(address);
    if (this.isOver(this.addresses.get(address)?.connections ?? 0, OVERFLOW)) throw this.tooMany();
  }

  add(connection: Connection, name: string): void {
    const address = this.addresses.get(name) ?? { name, connections: 0, messages: 0 };
    this.addresses.set(name, address);
    const guarded: Guarded = { address, messages: 0 };
    if (this.isOver(address.connections++, 0)) guarded.refusal = this.tooMany();
    this.guarded.set(connection, guarded);
    connection.on('packet', ({ data }) => this.count(connection, guarded, data));
    connection.once('close', () => {
      this.guarded.delete(connection);
      if (--address.connections === 0) this.addresses.delete(name);
    });
  }

  of(connection: Connection): Guarded | undefined {
    return this.guarded.get(connection);
  }

  close(): void {
    clearInterval(this.timer);
  }

  private isOver(connections: number, margin: number): boolean {
    return this.settings.addressLimit > 0 && connections >= this.settings.addressLimit + margin;
  }

  private tooMany(): Refusal {
    const limit = grouped(this.settings.addressLimit);
    return new Refusal('full', `Too many connections from your address: the limit is ${limit}.`);
  }

  private count(connection: Connection, guarded: Guarded, data: string | Uint8Array = ''): void {
    const { rateScale, addressLimit } = this.settings;
    const weight = 1 + data.length / (typeof data === 'string' ? TEXT_PER_MESSAGE : BINARY_PER_MESSAGE);
    guarded.messages += weight;
    guarded.address.messages += weight;
    if (rateScale === 0 || guarded.messages <= BUSY_MESSAGES * rateScale) return;
    // Many connections, each just short of a flood, are one too.
    const crowded = addressLimit > 0 && guarded.address.messages > FLOOD_MESSAGES * rateScale * 4;
    if (guarded.messages <= FLOOD_MESSAGES * rateScale && !crowded) return;
    this.limits.connections.penalise(guarded.address.name, FLOOD_PENALTY);
    this.cut(connection, guarded, FLOODED);
  }

  private sweep(newWindow: boolean): void {
    for (const [connection, guarded] of this.guarded) {
      if (newWindow) guarded.messages = guarded.address.messages = 0;
      if (backlogBytes(connection) > BACKLOG_BYTES) this.cut(connection, guarded, STALLED);
    }
  }

  /** An orderly close would go on reading from the client, and wait for it to read. */
  private cut(connection: Connection, guarded: Guarded, fault: Fault): void {
    const webSocket = webSocketOf(connection);
    this.onCut(fault);
    webSocket?.pause();
    guarded.sayWhy?.(fault);
    connection.close();
    setTimeout(() => {
      connection.close(true);
      webSocket?.terminate();
    }, CLOSE_GRACE_MS).unref();
  }
}
