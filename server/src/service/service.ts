// Puts the store, the rooms and the transport together, and takes them apart again.

import { randomBytes } from 'node:crypto';
import { fileURLToPath } from 'node:url';
import { systemClock as clock } from '@colife/shared/clock.ts';
import type { Logger } from 'pino';
import { Cluster } from '../cluster/cluster.ts';
import { Lease } from '../cluster/lease.ts';
import { Directory } from '../directory/directory.ts';
import { SOLE_OWNERSHIP } from '../directory/ownership.ts';
import { roomLabel } from '../log.ts';
import { MEBIBYTE } from '../memory/account.ts';
import { defaultMemoryMib, ServerMemory } from '../memory/server-memory.ts';
import { PatternJobs } from '../patterns/pattern-jobs.ts';
import { finderIn, ruleFolderOf } from '../patterns/rule-folder.ts';
import { Ledger } from '../room/ledger/ledger.ts';
import { Room, type RoomServices } from '../room/room.ts';
import { Store } from '../store/store.ts';
import { AddressLimits } from '../transport/address-limits.ts';
import { createApp } from '../transport/app.ts';
import { parseTrust } from '../transport/client-address.ts';
import { createGateway } from '../transport/gateway.ts';
import { Metrics } from '../transport/metrics.ts';
import { PatternFolder } from '../transport/pattern-folder.ts';
import { Sockets } from '../transport/sockets.ts';
import { EnginePool } from '../universe/engine-pool.ts';
import { Demo } from './demo.ts';
import { listen, reachableUrl, stopListening } from './listening.ts';
import { Maintenance } from './maintenance.ts';
import { roomLimitsOf, type ServiceSettings } from './settings.ts';

export interface Service {
  url: string;
  engines: EnginePool;
  /** Saves every room, hands those that run to other nodes, and lets go of the port and the store. */
  stop(): Promise<void>;
}

const DAY_MS = 86_400_000;
/** The build puts the page beside the server's modules. */
const PAGE_FOLDER = fileURLToPath(new URL('./page', import.meta.url));

function showInMetrics(metrics: Metrics, directory: Directory, engines: EnginePool): void {
  const sum = (name: string, help: string, read: (room: Room) => number): void =>
    metrics.gauge(name, help, () => directory.rooms.reduce((total, room) => total + read(room), 0));
  metrics.gauge('rooms', 'Rooms loaded on this server.', () => directory.rooms.length);
  sum('running_rooms', 'Loaded rooms that are running.', (room) => Number(room.running));
  sum('viewers', 'Connections that are in a room.', (room) => room.sockets);
  sum('broadcast_viewers', 'An estimate of those who watch broadcasts.', (room) => room.broadcaster.viewers);
  sum('players', 'People who are in a room as players.', (room) => room.players);
  metrics.gauge('chunks', 'Chunks of all loaded universes.', () => engines.chunkCount);
  metrics.gauge('memory_reserved_bytes', 'What counts against --memory-mib.', () => engines.memory.used);
  metrics.gauge('memory_limit_bytes', 'The value of --memory-mib.', () => engines.memory.limit);
}

export async function startService(settings: ServiceSettings, log: Logger): Promise<Service> {
  const trust = parseTrust(settings.trustProxy);
  const rules = ruleFolderOf(settings);
  const patterns = settings.patterns ? await PatternFolder.open(settings.patterns, finderIn(rules)) : null;
  const node = randomBytes(6).toString('hex');
  const { databaseUrl, storeMib, expireDays } = settings;
  const shares = settings.addressLimit > 0;
  const store = await Store.open(databaseUrl ? { url: databaseUrl, node } : { folder: settings.data }, log, {
    storeBytes: storeMib && storeMib * MEBIBYTE,
    shares,
  });
  const lease = databaseUrl ? new Lease(store, clock, node, settings.leaseSeconds * 1000) : null;
  const memory = new ServerMemory((settings.memoryMib ?? defaultMemoryMib()) * MEBIBYTE, shares);
  const roomLimits = roomLimitsOf(settings, memory.limit);
  const engines = new EnginePool(roomLimits, log, undefined, memory);
  const jobs = new PatternJobs({ ...roomLimits, rules }, log, undefined, memory);
  const metrics = new Metrics(log);
  const limits = new AddressLimits(settings, memory);
  const demo = new Demo(store, jobs, clock);
  const maintenance = new Maintenance({
    store,
    clock,
    log,
    node,
    expireMs: expireDays && expireDays * DAY_MS,
  });
  const idleMs = settings.idleSeconds * 1000;
  const directory: Directory = new Directory({
    store,
    clock,
    log,
    ownership: lease ?? SOLE_OWNERSHIP,
    idleMs,
    isDemo: (id) => id === demo.id,
    onVisit: (id) => maintenance.noteVisit(id),
    openRoom: async (id, storage) => {
      const services: RoomServices = {
        clock,
        engines,
        jobs,
        limits: roomLimits,
        multicast: sockets.multicast,
        log: log.child({ room: roomLabel(id) }),
        mayKeepRunning: () => store.call('reserveKeepRunning', id, settings.keepRunningLimit),
        onTick: (lagMs) => metrics.tick(lagMs),
      };
      const room = new Room(await Ledger.open(storage, services), services);
      maintenance.watch(room, storage);
      return room;
    },
  });
  memory.unloadIdleRoom = () => directory.unloadIdleRoom();
  const sockets = new Sockets({ directory, limits, metrics, settings, inCluster: lease !== null });
  showInMetrics(metrics, directory, engines);
  metrics.gauge('connections', 'Socket connections, in a room or not.', () => sockets.connections);
  metrics.total('store_failures', 'Calls that the database failed.', () => store.failures);

  const cluster = lease && new Cluster(store, lease, directory, log);
  let stopping = false;
  const app = createApp({
    store,
    directory,
    cluster,
    jobs,
    limits,
    metrics,
    log,
    patterns,
    ruleFile: finderIn(rules),
    pageFolder: PAGE_FOLDER,
    settings: { roomLimit: settings.roomLimit, uploadBytes: settings.uploadMib * MEBIBYTE },
    isServing: () => !stopping && (cluster?.serving ?? true),
  });
  const allowedOrigins = settings.allowOrigin;
  const server = createGateway({ app, sockets, directory, cluster, limits, metrics, trust, allowedOrigins });

  async function stop(): Promise<void> {
    stopping = true;
    maintenance.stop();
    await (cluster ? cluster.leave() : directory.close());
    sockets.close();
    await stopListening(server);
    cluster?.proxy.cut(() => true);
    await Promise.all([engines.close(), jobs.close(), store.close()]);
  }

  try {
    await demo.open({ create: settings.demo });
    const url = await listen(server, settings.host, settings.port);
    // Such as running out of file descriptors while accepting a connection.
    server.on('error', (error) => log.error({ err: error }, 'a connection could not be accepted'));
    if (cluster) await cluster.join(settings.advertise ?? reachableUrl(server));
    else for (const id of await store.call('unownedRunningRooms')) directory.revive(id);
    maintenance.start(() => demo.mend(idleMs, directory));
    return { url, engines, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
