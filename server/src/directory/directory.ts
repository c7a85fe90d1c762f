import { Alarm, type Clock } from '@colife/shared/clock.ts';
import { type Fault, Refusal, toFault } from '@colife/shared/refusal.ts';
import { type Log, roomLabel } from '../log.ts';
import type { Room } from '../room/room.ts';
import type { RoomKey } from '../store/catalogue.ts';
import { ClaimedRoom } from '../store/claimed-room.ts';
import type { Crowds } from '../store/leases.ts';
import type { Claim } from '../store/room-writes.ts';
import type { Store } from '../store/store.ts';
import { OwnedElsewhere, type Ownership } from './ownership.ts';
import { Revivals } from './revivals.ts';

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

/** One stay of a room in memory, from the claim to the release. */
interface Stay {
  opened: Promise<Room>;
  /** Never rejects. By then the directory has forgotten the stay. */
  over: Promise<void>;
  room?: Room;
  storage?: ClaimedRoom;
  phase: 'open' | 'leaving' | 'lost';
  /** Requests in progress. */
  users: number;
  usedAt: number;
}

const SWEEP_MS = 1000;
/** Long enough for a page to reload. */
const DEMO_IDLE_MS = 5000;

const LOST: Fault = toFault(new OwnedElsewhere());

export function noSuchRoom(): Refusal {
  return new Refusal('not-found', 'There is no such room. It may have been deleted.');
}

/** The rooms that this server has in memory: loaded by a visit, unloaded when left alone. */
export class Directory {
  private readonly stays = new Map<string, Stay>();
  private readonly idsByWatchId = new Map<string, string>();
  private readonly revivals: Revivals;
  private readonly sweeper: Alarm;
  private stopped = false;

  constructor(private readonly options: DirectoryOptions) {
    this.revivals = new Revivals(options.clock, (id) => this.hold({ door: 'room', id }, () => {}));
    this.sweeper = new Alarm(options.clock, () => this.sweep());
    this.sweep();
  }

  get rooms(): Room[] {
    return [...this.stays.values()].flatMap(({ room }) => room ?? []);
  }

  get crowds(): Crowds {
    const visited = this.rooms.filter((room) => room.viewers > 0);
    return Object.fromEntries(visited.map((room) => [room.id, [room.players, room.spectators]]));
  }

  has(key: RoomKey): boolean {
    const stay = this.stayAt(key);
    return stay?.room !== undefined && stay.phase === 'open';
  }

  /** Also while it loads or unloads. */
  holds(id: string): boolean {
    return this.stays.has(id);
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
    let stay = this.stayAt(key);
    while (stay?.phase !== 'open') {
      await stay?.over;
      const found = await this.options.store.call('findRoom', key);
      if (!found) throw noSuchRoom();
      if (this.stopped) throw new Refusal('unavailable', 'The server is stopping. Try again in a moment.');
      stay = this.stays.get(found.id) ?? this.begin(found);
    }
    // A deleted room takes a moment to leave memory.
    if (stay.storage?.deleted) throw noSuchRoom();
    stay.users++;
    try {
      return await work(await stay.opened);
    } finally {
      stay.users--;
      stay.usedAt = this.options.clock.now();
    }
  }

  /** Loads the room without a visitor, and keeps trying if that fails. */
  revive(id: string): void {
    if (!this.stays.has(id) && !this.stopped) this.revivals.add(id);
  }

  /** Ends every room without writing: they may belong to another node by now. */
  abandonAll(): void {
    this.revivals.clear();
    for (const stay of this.stays.values()) {
      stay.phase = 'lost';
      stay.room?.abandon(LOST);
    }
  }

  /** Saves and unloads every room. Those that run will run again wherever they are loaded next. */
  async close(): Promise<void> {
    this.stopped = true;
    this.sweeper.clear();
    this.revivals.clear();
    await Promise.all([...this.stays.values()].map((stay) => this.unload(stay, { pause: false })));
  }

  private stayAt({ door, id }: RoomKey): Stay | undefined {
    return this.stays.get(door === 'room' ? id : (this.idsByWatchId.get(id) ?? ''));
  }

  private begin(found: { id: string; tenure: number }): Stay {
    const { store, ownership, clock, log, openRoom } = this.options;
    const { id } = found;
    const claimed = ownership.claim(found);
    const opened = claimed.then(async (claim) => {
      stay.storage = new ClaimedRoom(store, claim);
      const room = await openRoom(id, stay.storage);
      if (stay.phase === 'lost') {
        room.abandon(LOST);
        throw new OwnedElsewhere();
      }
      stay.room = room;
      this.idsByWatchId.set(room.watchId, id);
      log.info({ room: roomLabel(id) }, 'room loaded');
      return room;
    });
    const over = opened.then(
      async (room) => this.attend(stay, room, await claimed),
      (error) => {
        this.stays.delete(id);
        const cause = error instanceof Refusal ? toFault(error) : { err: error };
        log.warn({ room: roomLabel(id), ...cause }, 'room could not be loaded');
      },
    );
    const stay: Stay = { opened, over, phase: 'open', users: 0, usedAt: clock.now() };
    this.stays.set(id, stay);
    return stay;
  }

  private async attend(stay: Stay, room: Room, claim: Claim): Promise<void> {
    const { code } = await room.ended;
    const crashed = stay.phase === 'open' && code !== 'deleted';
    if (stay.phase === 'open') stay.phase = 'leaving';
    stay.room = undefined;
    // A room that fails to be released stays this node's, and is loaded and released again later.
    if (!crashed && stay.phase !== 'lost') await this.options.ownership.release(claim).catch(() => {});
    this.stays.delete(room.id);
    this.idsByWatchId.delete(room.watchId);
    this.options.log.info({ room: roomLabel(room.id), crashed }, 'room unloaded');
    if (crashed) this.revive(room.id);
  }

  private async unload(stay: Stay, options: { pause: boolean }): Promise<void> {
    if (stay.phase === 'open') {
      stay.phase = 'leaving';
      const room = await stay.opened.catch(() => null);
      await room?.close(options).catch((error) => {
        this.options.log.warn({ room: roomLabel(room.id), err: error }, 'room could not be saved');
        room.abandon(LOST);
      });
    }
    await stay.over;
  }

  private sweep(): void {
    const { clock, isDemo } = this.options;
    for (const stay of this.stays.values()) {
      const { room } = stay;
      if (!room || stay.phase !== 'open') continue;
      // The demo soon stops for want of visitors, and runs on for the next.
      const demo = isDemo(room.id);
      const idleMs = Math.min(this.options.idleMs, demo ? DEMO_IDLE_MS : Number.POSITIVE_INFINITY);
      const inUse =
        stay.users > 0 || room.viewers > 0 || (!demo && room.running && room.settings.keepRunning);
      if (inUse) stay.usedAt = clock.now();
      else if (clock.now() - stay.usedAt >= idleMs) void this.unload(stay, { pause: !demo });
    }
    this.revivals.advance();
    this.sweeper.set(SWEEP_MS);
  }
}
