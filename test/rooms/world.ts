import { broadcastTransports } from '@colife/client/connection/broadcast/broadcast-transport.ts';
import type { FetchCopy } from '@colife/client/connection/fetch-copy.ts';
import { Mirror } from '@colife/client/connection/mirror.ts';
import type { MirrorInput, OpenMirror } from '@colife/client/connection/mirror-port.ts';
import { type JoinOptions, RoomConnection } from '@colife/client/connection/room-connection.ts';
import type { OpenTransport } from '@colife/client/connection/transport.ts';
import { ServerMemory } from '@colife/server/memory/server-memory.ts';
import { PatternJobs } from '@colife/server/patterns/pattern-jobs.ts';
import { patternThread } from '@colife/server/patterns/pattern-thread.ts';
import { patternWork, type SeedOptions } from '@colife/server/patterns/pattern-work.ts';
import { Ledger } from '@colife/server/room/ledger/ledger.ts';
import { newRoom } from '@colife/server/room/ledger/new-room.ts';
import { Room, type RoomServices } from '@colife/server/room/room.ts';
import type { RoomLimits } from '@colife/server/room/room-limits.ts';
import { DEFAULT_SETTINGS, roomLimitsOf } from '@colife/server/service/settings.ts';
import { EngineHost } from '@colife/server/universe/engine-host.ts';
import { EnginePool } from '@colife/server/universe/engine-pool.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { decodeEdit } from '@colife/shared/cells/edit.ts';
import { readable } from '@colife/shared/cells/torus.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { invoke } from '@colife/shared/remote.ts';
import { expect, onTestFinished } from 'vitest';
import { FakeClock, Wire } from '../support/fake-clock.ts';
import { type Cell, lifeLike, PlainLife, sortCells } from '../support/plain-life.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { FakeCache } from './fake-cache.ts';
import { FakeSocket, type FakeThread, fakeThread } from './fake-network.ts';
import { MemoryStorage } from './memory-storage.ts';

/** It never settles, and no algorithm can skip any of its generations. */
export const CHAOS: SeedOptions = { size: [200, 120], density: 0.3, rule: 'B2/S' };

export interface WorldOptions extends SeedOptions {
  settings?: Partial<RoomSettings>;
  limits?: Partial<RoomLimits>;
  /** As `--memory-mib`, with the room's limits that follow from it. */
  memoryMib?: number;
}

export interface GuestOptions extends JoinOptions {
  delayMs?: number;
  /** What the player link ends in, if it is not the present one. */
  link?: string;
  address?: string;
  /** Through the world's cache, with no socket. */
  broadcast?: boolean;
}

export interface Guest extends RoomConnection {
  /** Every connection that it has made, the present one last. */
  sockets: FakeSocket[];
  /** Sees each input on its way to the mirror. */
  tamper?(input: MirrorInput): void;
}

/** One real room and real clients, with fake time, threads, sockets and disk. A logged error fails the test. */
export class World {
  readonly clock = new FakeClock();
  readonly cache = new FakeCache(this.clock, () => this.room);
  readonly threads: FakeThread<EngineHost>[] = [];
  readonly services: RoomServices;
  readonly storage: MemoryStorage;
  readonly hostKey: string;
  readonly errors: unknown[] = [];
  /** How many peers each event went to, by its name. */
  readonly multicasts: { event: string; peers: number }[] = [];
  room!: Room;
  private guests = 0;
  private threadDelayMs = 0.5;

  static async create(options: WorldOptions = {}): Promise<World> {
    const world = new World(options);
    await world.reopen();
    onTestFinished(() => expect(world.errors).toEqual([]));
    return world;
  }

  private constructor(options: WorldOptions) {
    const { clock } = this;
    const memory = new ServerMemory(options.memoryMib && options.memoryMib * 2 ** 20);
    const limits = { ...roomLimitsOf(DEFAULT_SETTINGS, memory.limit), ...options.limits };
    const log = { info() {}, warn() {}, error: (fields: object) => this.errors.push(fields) };
    this.services = {
      clock,
      limits,
      log,
      engines: new EnginePool(
        limits,
        log,
        () => {
          const host = new EngineHost();
          this.threads.push(fakeThread((call) => host.answer(call), clock));
          this.delayThreads(this.threadDelayMs);
          return this.threads[this.threads.length - 1];
        },
        memory,
      ),
      jobs: new PatternJobs(limits, log, () => fakeThread((call) => invoke(patternThread, call), clock)),
      multicast: (peers, event, payload) => {
        this.multicasts.push({ event, peers: peers.length });
        for (const peer of peers) peer.send(event, payload);
      },
      mayKeepRunning: async () => true,
      onTick() {},
    };
    const created = newRoom(
      patternWork.seed(options, limits.chunksPerRoom),
      options.settings ?? {},
      clock.date(),
    );
    this.hostKey = created.hostKey;
    this.storage = new MemoryStorage(created, new Wire(clock, 2));
  }

  /** Loses all that was only in memory, as a crash does, and opens the room again. */
  async reopen(): Promise<void> {
    this.room?.abandon({ code: 'unavailable', message: 'Reloading.' });
    if (this.room) await this.wait(this.room.ended);
    this.room = new Room(await this.wait(Ledger.open(this.storage, this.services)), this.services);
  }

  /** As if other rooms held all of the server's memory but so many bytes, until the result is called. */
  leaveMemory(bytes: number): () => void {
    const { memory } = this.services.engines;
    const others = memory.openAccount();
    others.count(memory.limit - memory.used - bytes);
    return () => others.close();
  }

  /** Also those that a room moves to later. */
  delayThreads(delayMs: number): void {
    this.threadDelayMs = delayMs;
    for (const thread of this.threads) thread.wire.delayMs = delayMs;
  }

  wait<Value>(promise: Promise<Value>): Promise<Value> {
    return this.clock.until(promise);
  }

  /** The code with which the call is refused, or `accepted`. */
  refusal(call: Promise<unknown>): Promise<string> {
    return this.wait(
      call.then(
        () => 'accepted',
        ({ code }) => code,
      ),
    );
  }

  async join(options: GuestOptions = {}): Promise<Guest> {
    const guest = this.connect(options);
    await this.wait(guest.join());
    return guest;
  }

  connect({ delayMs = 1, broadcast, link, address, ...options }: GuestOptions): Guest {
    const { clock } = this;
    const sockets: FakeSocket[] = [];
    const server = { room: () => this.room, link, address, bug: (error: unknown) => this.errors.push(error) };
    const spread = ((++this.guests * 37) % 100) / 100;
    const fetchCopy: FetchCopy = (_watchId, { signal, ...request }) => this.room.copy(request);
    const openSocket: OpenTransport = (handshake, _patienceMs, listener) => {
      sockets.push(new FakeSocket(clock, delayMs, handshake, listener, server));
      return sockets[sockets.length - 1];
    };
    const openBroadcast = broadcastTransports({
      clock,
      fetchCopy,
      fetch: this.cache.fetchWithin(delayMs),
      watchId: this.room.links.watch,
      random: seededRandom(this.guests),
    });
    const connection = new RoomConnection(
      { token: `token ${this.guests}`, ...options },
      {
        clock,
        random: () => spread,
        fetchCopy,
        openMirror: this.mirrorBehindWire((input) => guest.tamper?.(input)),
        openTransport: broadcast ? openBroadcast : openSocket,
      },
    );
    const guest: Guest = Object.assign(connection, { sockets });
    return guest;
  }

  /** The live cells of the server's universe, now or at an earlier generation. */
  async cells(generation?: number): Promise<Cell[]> {
    const { cells, size } = decodeState((await this.wait(this.room.seedAt(generation))).state);
    const listed: Cell[] = [];
    cells.forEachCell((x, y) => listed.push([readable(x, size[0]), readable(y, size[1])]));
    return sortCells(listed);
  }

  /** What the stored start and journal lead to, worked out cell by cell. */
  plainReplay(generation: number): PlainLife {
    const { checkpoints, journal } = this.storage.room;
    const start = decodeState(checkpoints[0].state);
    const life = new PlainLife(...start.size, lifeLike(start.rule));
    start.cells.forEachCell((x, y) => life.set(x, y, true));
    let now = start.generation;
    for (const entry of journal.filter((stored) => stored.generation <= generation)) {
      life.step(entry.generation - now);
      now = entry.generation;
      const edit = decodeEdit(entry.edit);
      if (edit.kind === 'rule') life.fate = lifeLike(edit.rule);
      else {
        edit.clear.forEachCell((x, y) => life.set(x, y, false));
        edit.set.forEachCell((x, y) => life.set(x, y, true));
      }
    }
    life.step(generation - now);
    return life;
  }

  /** A mirror as the page has it: in a worker, with messages that are cloned and take time. */
  private mirrorBehindWire(tamper: (input: MirrorInput) => void): OpenMirror {
    return (report) => {
      const [to, from] = [new Wire(this.clock, 1), new Wire(this.clock, 1)];
      const mirror = new Mirror(this.clock, (message) => {
        const copy = structuredClone(message);
        if (copy.kind === 'picture') copy.picture.tiles = Cells.revive(copy.picture.tiles);
        from.send(() => report(copy));
      });
      const post = (input: MirrorInput): void => {
        tamper(input);
        to.send(() => mirror.handle(input));
      };
      return { post, close: () => post({ kind: 'stop' }) };
    };
  }
}

export function socketOf(guest: Guest): FakeSocket {
  return guest.sockets[guest.sockets.length - 1];
}

export const GLIDER = 'bo$2bo$3o!';
export const R_PENTOMINO = 'b2o$2o$bo!';
export const NEAR_ORIGIN = { x: -64, y: -64, width: 128, height: 128 };

/** What a guest sees in a box, row by row. */
export function seen(guest: RoomConnection, { x, y, width, height } = NEAR_ORIGIN): Cell[] {
  const cells: Cell[] = [];
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) if (guest.get(column, row)) cells.push([column, row]);
  }
  return cells;
}
