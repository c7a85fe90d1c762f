import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Directory } from '../directory/directory.ts';
import { OwnedElsewhere } from '../directory/ownership.ts';
import type { Log } from '../log.ts';
import { repeating } from '../repeating.ts';
import type { RoomKey } from '../store/catalogue.ts';
import type { Crowds, NodeStatus } from '../store/leases.ts';
import type { Store } from '../store/store.ts';
import type { Lease } from './lease.ts';
import { OwnerProxy } from './owner-proxy.ts';

const BEATS_PER_LEASE = 8;
const LONGEST_BEAT_MS = 1000;
/** A node that has missed this many beats gets no rooms and no requests until it beats again. */
const DOUBTFUL_BEATS = 2.5;
const WAIT_STEP_MS = 100;

function beatMs(leaseMs: number): number {
  return Math.min(LONGEST_BEAT_MS, leaseMs / BEATS_PER_LEASE);
}

function isSound({ leaving, silentMs, remainingMs }: NodeStatus): boolean {
  return !leaving && silentMs < DOUBTFUL_BEATS * beatMs(silentMs + remainingMs);
}

/** This node among the others: it keeps its lease, takes over from the dead, and knows who has a room. */
export class Cluster {
  readonly proxy: OwnerProxy;
  private readonly locating = new Map<string, Promise<NodeStatus | null>>();
  private readonly stopped = new AbortController();
  private routines: Promise<void>[] = [];
  private leaving = false;

  constructor(
    private readonly store: Store,
    private readonly lease: Lease,
    private readonly directory: Directory,
    private readonly log: Log,
  ) {
    this.proxy = new OwnerProxy(log);
    lease.onLost = () => {
      log.warn({}, 'lease lost');
      directory.abandonAll();
    };
  }

  get serving(): boolean {
    return this.lease.held && !this.leaving;
  }

  async join(address: string): Promise<void> {
    const secret = await this.store.call('readMeta', 'secret');
    if (!secret) throw new Refusal('damaged', "The database has lost the cluster's secret.");
    this.proxy.secret = secret;
    await this.startLease(address);
    // Apart, so that a slow take-over cannot cost this node its own lease.
    this.routines = [
      this.everyBeat(() => (this.lease.held ? this.renew() : this.startLease(address))),
      this.everyBeat(() => this.survey()),
    ];
  }

  /** Saves this node's rooms, and gives those that run to the others. */
  async leave(): Promise<void> {
    this.leaving = true;
    if (this.lease.held) await this.renew().catch(() => {});
    await this.directory.close();
    this.stopped.abort();
    await Promise.all(this.routines);
    if (!this.lease.held) return;
    try {
      await this.lease.drop();
      await this.assignRunningRooms(await this.store.call('listNodes'));
    } catch {
      this.log.warn({}, 'the rooms will move when the lease runs out');
    }
  }

  crowdsElsewhere(): Promise<Crowds> {
    return this.store.call('crowdsElsewhere', this.lease.node);
  }

  /** The node that should answer for the room, or null for this one. Waits while the room changes hands. */
  locate(key: RoomKey): Promise<NodeStatus | null> {
    if (this.directory.has(key)) return Promise.resolve(null);
    const name = `${key.linkKind}/${key.id}`;
    const search = this.locating.get(name) ?? this.search(key).finally(() => this.locating.delete(name));
    this.locating.set(name, search);
    return search;
  }

  private async search(key: RoomKey): Promise<NodeStatus | null> {
    for (const end = performance.now() + this.lease.ms * 1.25; performance.now() < end; ) {
      const room = await this.store.call('findRoom', key);
      if (!room) return null;
      const nodes = await this.store.call('listNodes');
      const owner = nodes.find(({ id }) => id === room.owner);
      if (owner && isSound(owner)) return owner.id === this.lease.node ? null : owner;
      if (owner && owner.remainingMs <= 0) await this.evict(owner);
      else if (owner) await sleep(WAIT_STEP_MS);
      else if (!(await this.assign(room.id, nodes))) break;
    }
    throw new OwnedElsewhere();
  }

  /** To the node with the fewest rooms, and to this one in a tie. False if no node can take it. */
  private async assign(roomId: string, nodes: NodeStatus[]): Promise<boolean> {
    const load = ({ id, rooms }: NodeStatus): number => rooms - (id === this.lease.node ? 0.5 : 0);
    const [lightest] = nodes.filter(isSound).sort((a, b) => load(a) - load(b));
    if (!lightest) return false;
    lightest.rooms++;
    await this.store.call('assignRoom', roomId, lightest.id);
    return true;
  }

  private async assignRunningRooms(nodes: NodeStatus[]): Promise<void> {
    for (const id of await this.store.call('unownedRunningRooms')) await this.assign(id, nodes);
  }

  private async evict({ id }: NodeStatus): Promise<void> {
    this.proxy.cut((node) => node === id);
    await this.store.call('evictNode', id);
    this.log.warn({ node: id }, 'a node has lost its lease');
  }

  private async survey(): Promise<void> {
    const known = this.proxy.nodes;
    const nodes = await this.store.call('listNodes');
    this.proxy.cut((node) => known.includes(node) && !nodes.some(({ id }) => id === node));
    if (!this.serving) return;
    for (const node of nodes)
      if (node.remainingMs <= 0 && node.id !== this.lease.node) await this.evict(node);
    await this.assignRunningRooms(nodes);
    for (const id of await this.store.call('roomsOwnedBy', this.lease.node)) this.directory.revive(id);
  }

  private async startLease(address: string): Promise<void> {
    if (this.leaving) return;
    await this.lease.start(address);
    this.log.info({ node: this.lease.node, address }, 'joined the cluster');
  }

  private renew(): Promise<void> {
    return this.lease.renew({ leaving: this.leaving, crowds: this.directory.crowds });
  }

  private everyBeat(work: () => Promise<void>): Promise<void> {
    return repeating(work, { restMs: beatMs(this.lease.ms), signal: this.stopped.signal, log: this.log });
  }
}
