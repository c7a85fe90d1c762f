import { MEBIBYTE } from '../memory/account.ts';
import { DEFAULT_ROOM_LIMITS, type RoomLimits } from '../room/room-limits.ts';

/** What an operator can choose. Each is a flag of `colife serve`. */
export type ServiceSettings = typeof DEFAULT_SETTINGS & {
  databaseUrl?: string;
  advertise?: string;
  patterns?: string;
  rules?: string;
  trustProxy?: string;
  /** Without it, the limit follows the machine or its container. */
  memoryMib?: number;
  /** Without it, the limit follows the disk. */
  storeMib?: number;
  expireDays?: number;
};

export const DEFAULT_SETTINGS = {
  port: 8080,
  host: '127.0.0.1',
  data: './colife-data',
  leaseSeconds: 8,
  demo: true,
  allowOrigin: [] as string[],
  logLevel: 'info',
  idleSeconds: 300,
  addressLimit: 100,
  roomsPerHour: 60,
  rateScale: 1,
  roomLimit: 10_000,
  keepRunningLimit: 10,
  uploadMib: 64,
  playersPerRoom: DEFAULT_ROOM_LIMITS.playersPerRoom,
  socketsPerRoom: DEFAULT_ROOM_LIMITS.socketsPerRoom,
  chunksPerRoom: DEFAULT_ROOM_LIMITS.chunksPerRoom,
  snapshotsPerRoom: DEFAULT_ROOM_LIMITS.snapshotsPerRoom,
  journalMib: DEFAULT_ROOM_LIMITS.journalBytes / MEBIBYTE,
  historyMib: DEFAULT_ROOM_LIMITS.historyBytes / MEBIBYTE,
  checkpointMib: DEFAULT_ROOM_LIMITS.checkpointBytes / MEBIBYTE,
  snapshotMib: DEFAULT_ROOM_LIMITS.snapshotBytes / MEBIBYTE,
};

/** What a room stores must fit in memory again, in the several copies that loading it makes. */
export function roomLimitsOf(settings: ServiceSettings, memoryBytes: number): RoomLimits {
  const { playersPerRoom, socketsPerRoom, chunksPerRoom, snapshotsPerRoom } = settings;
  return {
    ...DEFAULT_ROOM_LIMITS,
    playersPerRoom,
    socketsPerRoom,
    chunksPerRoom,
    snapshotsPerRoom,
    journalBytes: Math.min(settings.journalMib * MEBIBYTE, memoryBytes / 16),
    historyBytes: settings.historyMib * MEBIBYTE,
    checkpointBytes: Math.min(settings.checkpointMib * MEBIBYTE, memoryBytes / 16),
    snapshotBytes: settings.snapshotMib * MEBIBYTE,
    timelineBytes: memoryBytes / 8,
  };
}
