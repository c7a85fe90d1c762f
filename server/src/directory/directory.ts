import { Alarm, type Clock } from '@colife/shared/clock.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { type Log, roomLabel } from '../log.ts';
import type { Room } from '../room/room.ts';
import type { RoomKey } from '../store/catalogue.ts';
import { ClaimedRoom } from '../store/claimed-room.ts';
import type { Crowds } from '../store/leases.ts';
import type { Claim } from '../store/room-writes.ts';
import type { Store } from '../store/store.ts';
import { BackgroundLoads } from './background-loads.ts';
import { OwnedElsewhere, type Ownership } from './ownership.ts';

export interface DirectoryOptions {
  store: Store;
  ownership: Ownership;
  clock: Clock;
  log: Log;
  /** How long an empty room stays loaded. */
  idleMs: number;
  isDemo(id: string): boolean;
  openRoom(id: string, storage: ClaimedRoom): Promise<Room>;
  onVisit(id: string): void;
}

/** A room in memory, from the claim to the release. */
interface LoadedRoom {
  opened: Promise<Room>;
  /** Never rejects. By then the directory has forgotten it. */
  over: Promise<void>;
  room?: Room;
  storage?: ClaimedRoom;
  phase: 'open' | 'leaving' | 'lost';
  /** Requests in progress. */
  users: number;
  usedAt: number;
}

const SWEEP_MS = 1000;
const UNLOAD_PATIENCE_MS = 10_000;
/** Long enough for a page to reload. */
const DEMO_IDLE_MS = 5000;

const LOST: Fault = toFault(new OwnedElsewhere());

export function noSuchRoom(): Refusal {
  return new Refusal('not-found', 'There is no such room. It may have been deleted.');
}

/** The rooms that this server has in memory: loaded by a visit, unloaded when left alone. */
export class Directory {
  private readonly loaded = new Map<string, LoadedRoom>();
  /** What the store has said that a link leads to, by its kind and id. */
  private readonly byLink = new Map<string, LoadedRoom>();
  private readonly backgroundLoads: BackgroundLoads;
  private readonly sweeper: Alarm;
  private stopped = false;

  constructor(private readonly options: DirectoryOptions) {
    this.backgroundLoads = new BackgroundLoads(options.clock, (id) =>
      this.hold({ linkKind: 'room', id }, () => {}),
    );
    this.sweeper = new Alarm(options.clock, () => this.sweep());
    this.sweep();
  }

  get rooms(): Room[] {
    return [...this.loaded.values()].flatMap(({ room }) => room ?? []);
  }

  get crowds(): Crowds {
    const visited = this.rooms.filter((room) => room.isWatched);
    return Object.fromEntries(visited.map((room) => [room.id, [room.players, room.spectators]]));
  }

  has(key: RoomKey): boolean {
    const entry = this.loadedAt(key);
    return entry?.room !== undefined && entry.phase === 'open';
  }

  /** Also while it loads or unloads. */
  holds(id: string): boolean {
    return this.loaded.has(id);
  }

  /** For a visitor. */
  use<Value>(key: RoomKey, work: (room: Room) => Value | Promise<Value>): Promise<Value> {
    return this.hold(key, (room) => {
      this.options.onVisit(room.id);
      return work(room);
    });
  }

  /** Loads the room if need be, and keeps it loaded while `work` lasts. */
  private async hold<Value>(key: RoomKey, work: (room: Room) => Value | Promise<Value>): Promise<Value> {
    let entry = this.loadedAt(key);
    while (entry?.phase !== 'open') {
      await entry?.over;
      const found = await this.options.store.call('findRoom', key);
      if (!found) throw noSuchRoom();
      if (this.stopped) throw new Refusal('unavailable', 'The server is stopping. Try again in a moment.');
      entry = this.loaded.get(found.id) ?? this.begin(found);
      this.byLink.set(`${key.linkKind}/${key.id}`, entry);
    }
    // A deleted room takes a moment to leave memory.
    if (entry.storage?.deleted) throw noSuchRoom();
    entry.users++;
    try {
      return await work(await entry.opened);
    } finally {
      entry.users--;
      entry.usedAt = this.options.clock.now();
    }
  }

  /** Loads the room for work that nobody sees, and unloads it. It does nothing if a visitor has come first. */
  async borrow(id: string, work: (room: Room) => Promise<void>): Promise<void> {
    const room = await this.hold({ linkKind: 'room', id }, (held) => held);
    const entry = this.loaded.get(id);
    if (entry?.phase !== 'open' || this.isInUse(entry, room)) return;
    const done = work(room);
    await this.unload(entry, { pause: false }, done);
    return done;
  }

  /** Loads the room without a visitor, and keeps trying if that fails. */
  revive(id: string): void {
    if (!this.loaded.has(id) && !this.stopped) this.backgroundLoads.add(id);
  }

  /** Makes room in memory: waits for a room that is leaving, or unloads the one idle longest. False if none went. */
  async unloadIdleRoom(): Promise<boolean> {
    const { clock, isDemo } = this.options;
    const entries = [...this.loaded.values()].sort((a, b) => a.usedAt - b.usedAt);
    const entry =
      entries.find(({ room, phase }) => room && phase === 'leaving') ??
      entries.find((each) => each.room && each.phase === 'open' && !this.isInUse(each, each.room));
    if (!entry?.room) return false;
    const unloaded = this.unload(entry, { pause: !isDemo(entry.room.id) });
    // Its last turn may be the very one that waits for memory.
    return new Promise((resolve) => {
      const patience = new Alarm(clock, () => resolve(false));
      patience.set(UNLOAD_PATIENCE_MS);
      void unloaded.then(() => {
        patience.clear();
        resolve(true);
      });
    });
  }

  /** Ends every room without writing: they may belong to another node by now. */
  abandonAll(): void {
    this.backgroundLoads.clear();
    for (const entry of this.loaded.values()) {
      entry.phase = 'lost';
      entry.room?.abandon(LOST);
    }
  }

  /** Saves and unloads every room. Those that run will run again wherever they are loaded next. */
  async close(): Promise<void> {
    this.stopped = true;
    this.sweeper.clear();
    this.backgroundLoads.clear();
    await Promise.all([...this.loaded.values()].map((entry) => this.unload(entry, { pause: false })));
  }

  private loadedAt({ linkKind, id }: RoomKey): LoadedRoom | undefined {
    return (linkKind === 'room' ? this.loaded.get(id) : undefined) ?? this.byLink.get(`${linkKind}/${id}`);
  }

  private forget(id: string, entry: LoadedRoom): void {
    this.loaded.delete(id);
    for (const [link, found] of this.byLink) if (found === entry) this.byLink.delete(link);
  }

  private begin(found: { id: string; tenure: number }): LoadedRoom {
    const { store, ownership, clock, log, openRoom } = this.options;
    const { id } = found;
    const claimed = ownership.claim(found);
    const opened = claimed.then(async (claim) => {
      entry.storage = new ClaimedRoom(store, claim);
      const room = await openRoom(id, entry.storage);
      if (entry.phase === 'lost') {
        room.abandon(LOST);
        throw new OwnedElsewhere();
      }
      entry.room = room;
      for (const kind of ['watch', 'view'] as const) this.byLink.set(`${kind}/${room.links[kind]}`, entry);
      log.info({ room: roomLabel(id) }, 'room loaded');
      return room;
    });
    const over = opened.then(
      async (room) => this.attend(entry, room, await claimed),
      (error) => {
        this.forget(id, entry);
        const cause = error instanceof Refusal ? toFault(error) : { err: error };
        log.warn({ room: roomLabel(id), ...cause }, 'room could not be loaded');
      },
    );
    const entry: LoadedRoom = { opened, over, phase: 'open', users: 0, usedAt: clock.now() };
    this.loaded.set(id, entry);
    return entry;
  }

  private async attend(entry: LoadedRoom, room: Room, claim: Claim): Promise<void> {
    const { code } = await room.ended;
    const crashed = entry.phase === 'open' && code !== 'deleted';
    if (entry.phase === 'open') entry.phase = 'leaving';
    entry.room = undefined;
    // A room that fails to be released stays this node's, and is loaded and released again later.
    if (!crashed && entry.phase !== 'lost') await this.options.ownership.release(claim).catch(() => {});
    this.forget(room.id, entry);
    this.options.log.info({ room: roomLabel(room.id), crashed }, 'room unloaded');
    if (crashed) this.revive(room.id);
  }

  private async unload(entry: LoadedRoom, options: { pause: boolean }, after?: Promise<void>): Promise<void> {
    if (entry.phase === 'open') {
      entry.phase = 'leaving';
      await after?.catch(() => {});
      const room = await entry.opened.catch(() => null);
      await room?.close(options).catch((error) => {
        this.options.log.warn({ room: roomLabel(room.id), err: error }, 'room could not be saved');
        room.abandon(LOST);
      });
    }
    await entry.over;
  }

  private isInUse({ users }: LoadedRoom, room: Room): boolean {
    const keepsRunning = room.running && room.settings.keepRunning && !this.options.isDemo(room.id);
    return users > 0 || room.isWatched || keepsRunning;
  }

  private sweep(): void {
    const { clock, isDemo } = this.options;
    for (const entry of this.loaded.values()) {
      const { room } = entry;
      if (!room || entry.phase !== 'open') continue;
      // The demo soon stops for want of visitors, and runs on for the next.
      const demo = isDemo(room.id);
      const idleMs = Math.min(this.options.idleMs, demo ? DEMO_IDLE_MS : Number.POSITIVE_INFINITY);
      if (this.isInUse(entry, room)) entry.usedAt = clock.now();
      else if (clock.now() - entry.usedAt >= idleMs) void this.unload(entry, { pause: !demo });
    }
    this.backgroundLoads.advance();
    this.sweeper.set(SWEEP_MS);
  }
}
