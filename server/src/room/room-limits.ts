const MEBIBYTE = 2 ** 20;

/** The limits on a room that an operator can change. */
export interface RoomLimits {
  chunksPerRoom: number;
  playersPerRoom: number;
  /** Past this, spectators who can take the broadcast are sent to it. */
  socketsPerRoom: number;
  /** Standing and reverted edits. Past this, the oldest past moves into a snapshot. */
  journalBytes: number;
  /** Checkpoints in memory. */
  historyBytes: number;
  /** Checkpoints in the store. The first and the last two are always kept. */
  checkpointBytes: number;
  snapshotsPerRoom: number;
  snapshotBytes: number;
  /** The largest timeline that a snapshot holds with its past. A larger one might not fit in memory again. */
  timelineBytes: number;
  /** Uploads from one address that wait to be loaded; a new one pushes out the oldest. */
  uploadsPerRoom: number;
}

export const DEFAULT_ROOM_LIMITS: RoomLimits = {
  chunksPerRoom: Number.POSITIVE_INFINITY,
  playersPerRoom: 500,
  socketsPerRoom: 300,
  journalBytes: 64 * MEBIBYTE,
  historyBytes: 64 * MEBIBYTE,
  checkpointBytes: 64 * MEBIBYTE,
  snapshotsPerRoom: 100,
  snapshotBytes: 256 * MEBIBYTE,
  timelineBytes: Number.POSITIVE_INFINITY,
  uploadsPerRoom: 8,
};
