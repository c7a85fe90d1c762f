import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { RoomChange, StoredSnapshot } from '../../store/records.ts';
import { hashKey } from '../keys.ts';
import type { RoomLimits } from '../room-limits.ts';

/** The id under which the end of a kept future is stored. It is not listed. */
export const FUTURE_END = 'future';

type Listed = SnapshotInfo & { bytes: number };

/** Knows which snapshots the store holds for a room, and which must go to make room for another. */
export class SnapshotList {
  futureEnd: Listed | undefined;
  private listed: Listed[];

  constructor(
    stored: Listed[],
    private readonly limits: Pick<RoomLimits, 'snapshotsPerRoom' | 'snapshotBytes'>,
  ) {
    this.futureEnd = stored.find(({ id }) => id === FUTURE_END);
    this.listed = stored.filter(({ id }) => id !== FUTURE_END);
  }

  /** The same for the same list, also after a restart. */
  get version(): number {
    return Number.parseInt(hashKey(this.listed.map(({ id }) => id).join()).slice(0, 8), 16);
  }

  /** Newest first. */
  list(): SnapshotInfo[] {
    return this.listed.map(({ bytes: _, ...info }) => info).reverse();
  }

  has(id: string): boolean {
    return this.listed.some((info) => info.id === id);
  }

  isTooLarge(bytes: number): boolean {
    return bytes > this.limits.snapshotBytes / 2;
  }

  hasSpaceForFutureEnd(bytes: number): boolean {
    return bytes <= this.limits.snapshotBytes / 8;
  }

  bytesOf(id: string): number {
    return [...this.listed, this.futureEnd].find((info) => info?.id === id)?.bytes ?? 0;
  }

  find(id: string): SnapshotInfo {
    const found = this.listed.find((info) => info.id === id);
    if (!found) throw new Refusal('not-found', 'There is no such snapshot.');
    return found;
  }

  /**
   * Named snapshots and automatic ones each have half of the limits, so that neither can push out the
   * other. The oldest automatic ones give way, first those that only save a run; a named one stays until a host deletes it.
   */
  changesToAdd(info: SnapshotInfo, snapshot: StoredSnapshot): RoomChange[] {
    const most = this.limits.snapshotBytes / 2;
    if (this.isTooLarge(snapshot.state.length)) {
      throw new Refusal(
        'too-large',
        `This needs a snapshot, and the universe is too large for one: the limit is ${grouped(most / 2 ** 20)} MiB (half of --snapshot-mib).`,
      );
    }
    const alike = this.listed.filter(({ automatic }) => automatic === info.automatic);
    alike.sort((a, b) => Number(b.past?.isRunOnly ?? false) - Number(a.past?.isRunOnly ?? false));
    const overflows = (): boolean =>
      alike.length > 0 &&
      (alike.length + 1 > this.limits.snapshotsPerRoom / 2 ||
        alike.reduce((sum, { bytes }) => sum + bytes, snapshot.state.length) > most);
    if (!info.automatic && overflows()) {
      throw new Refusal(
        'full',
        'This room has no space for another named snapshot. Its host can delete one.',
      );
    }
    const dropped: Listed[] = [];
    while (overflows()) dropped.push(...alike.splice(0, 1));
    if (info.past?.isRunOnly && dropped.some(({ past }) => !past?.isRunOnly)) return [];
    return [
      ...dropped.map(({ id }): RoomChange => ({ kind: 'drop-snapshot', id })),
      { kind: 'snapshot', info, ...snapshot },
    ];
  }

  /** Follows a change that has been stored. */
  follow(change: RoomChange): void {
    if (change.kind === 'drop-snapshot' && change.id === FUTURE_END) this.futureEnd = undefined;
    if (change.kind === 'snapshot' && change.info.id === FUTURE_END)
      this.futureEnd = { ...change.info, bytes: change.state.length };
    else if (change.kind === 'snapshot') this.listed.push({ ...change.info, bytes: change.state.length });
    if (change.kind === 'drop-snapshot') this.listed = this.listed.filter(({ id }) => id !== change.id);
  }
}
