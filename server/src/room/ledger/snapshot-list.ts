import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { RoomChange } from '../../store/records.ts';
import { hashKey } from '../keys.ts';
import type { RoomLimits } from '../room-limits.ts';
import {
  areAllOwn,
  type Cause,
  type Claim,
  HOSTS,
  type Origin,
  type Ownership,
  ownerOf,
} from './ownership.ts';

/** Of the space that other people's snapshots leave, one person may fill this much. */
const SHARE = 1 / 2;
const HOSTS_SHARE = 3 / 4;

type Listed = SnapshotInfo & { bytes: number };

interface Space {
  places: number;
  bytes: number;
}

/** A snapshot that is yet to be stored. */
export interface Candidate {
  automatic: boolean;
  bytes: number;
  by: Cause;
  keeps: string[];
}

/** Knows which snapshots the store holds for a room, whose they are, and which must go to make room for another. */
export class SnapshotList {
  private listed: Listed[];

  constructor(
    stored: Listed[],
    private ownership: Ownership = { origin: { owners: [HOSTS] }, snapshots: {} },
    private readonly limits: Pick<RoomLimits, 'snapshotsPerRoom' | 'snapshotBytes' | 'timelineBytes'>,
  ) {
    this.listed = [...stored];
  }

  /** A number that depends only on the list, and so survives a restart. */
  get version(): number {
    return Number.parseInt(
      hashKey(this.listed.map((info) => info.id + this.nameOf(info)).join()).slice(0, 8),
      16,
    );
  }

  get origin(): Origin {
    return this.ownership.origin;
  }

  /** Newest first. */
  list(): SnapshotInfo[] {
    return this.listed.map(({ bytes: _, ...info }) => ({ ...info, name: this.nameOf(info) })).reverse();
  }

  has(id: string): boolean {
    return this.listed.some((info) => info.id === id);
  }

  /** Whether a timeline of so many bytes can be kept with its past, and restored. */
  takesWhole(bytes: number): boolean {
    return bytes <= Math.min(this.space.bytes, this.limits.timelineBytes);
  }

  bytesOf(id: string): number {
    return this.listed.find((info) => info.id === id)?.bytes ?? 0;
  }

  find(id: string): SnapshotInfo {
    const found = this.listed.find((info) => info.id === id);
    if (!found) throw new Refusal('not-found', 'There is no such snapshot.');
    return { ...found, name: this.nameOf(found) };
  }

  claimOn({ id, past }: SnapshotInfo): Claim {
    return this.ownership.snapshots[id] ?? { by: HOSTS, keeps: past?.isRunOnly ? [] : [HOSTS] };
  }

  /** The change that hides what these players wrote in names. An automatic name may quote a file's. */
  unnaming(playerIds: string[]): RoomChange {
    const theirs = this.listed.filter((info) => playerIds.includes(this.claimOn(info).by));
    return this.noting(
      Object.fromEntries(theirs.map((info) => [info.id, { ...this.claimOn(info), isUnnamed: true }])),
    );
  }

  /**
   * The snapshots that must give way to a new one, or null if it can have no space. Named and automatic ones each
   * have half of the limits. Only two kinds ever give way, oldest first: automatic ones that hold no work, and then
   * those that hold only the work of whoever causes the new one.
   */
  givingWayTo({ automatic, bytes, by, keeps }: Candidate): SnapshotInfo[] | null {
    const alike = this.listed.filter((info) => info.automatic === automatic);
    const spare = alike.filter((info) => this.claimOn(info).keeps.length === 0);
    const valued = alike.filter((info) => !spare.includes(info));
    /** The first few of `yielding` that must be dropped for `held` and the new snapshot to fit. */
    const toFit = (space: Space, held: Listed[], yielding: Listed[]): Listed[] | null => {
      for (let count = 0; count <= yielding.length; count++) {
        const [all, freed] = [spaceOf(held), spaceOf(yielding.slice(0, count))];
        if (all.places - freed.places < space.places && all.bytes - freed.bytes + bytes <= space.bytes)
          return yielding.slice(0, count);
      }
      return null;
    };
    if (keeps.length === 0) return toFit(this.space, alike, spare);

    const charged = valued.filter((info) => this.claimOn(info).by === ownerOf(by));
    const own = automatic ? charged.filter((info) => areAllOwn(this.claimOn(info).keeps, by)) : [];
    // What a host keeps for others is limited only by the room's space.
    const counted = by.host ? own : charged;
    const others = valued.filter((info) => !counted.includes(info));
    const forShare = toFit(this.shareOf(by, spaceOf(counted), spaceOf(others)), counted, own);
    if (!forShare && !by.host) return null;
    const stays = (info: Listed): boolean => !forShare?.includes(info);
    const forSpace = toFit(this.space, alike.filter(stays), [...spare, ...own.filter(stays)]);
    return forSpace && [...(forShare ?? []), ...forSpace];
  }

  /** Why `givingWayTo` found no space. */
  refusalOf({ automatic, bytes, by }: Candidate): Refusal {
    if (bytes > this.space.bytes) {
      return new Refusal(
        'too-large',
        `This needs a snapshot, and the universe is too large for one: the limit is ${grouped(this.space.bytes / 2 ** 20)} MiB (half of --snapshot-mib).`,
      );
    }
    const wanted = automatic ? 'the snapshot that would keep what this drops' : 'another named snapshot';
    return new Refusal(
      'full',
      by.host
        ? `This room has no space for ${wanted}. Delete a snapshot first.`
        : `Your share of this room has no space for ${wanted}. The host can delete one.`,
    );
  }

  /** The change that stores these claims beside those on the snapshots that are listed. */
  noting(claims: Record<string, Claim>, origin: Origin = this.origin): RoomChange {
    const present = Object.entries(this.ownership.snapshots).filter(([id]) => this.has(id));
    const value: Ownership = { origin, snapshots: { ...Object.fromEntries(present), ...claims } };
    return { kind: 'document', name: 'ownership', value };
  }

  /** Follows a change that has been stored. */
  follow(change: RoomChange): void {
    if (change.kind === 'document' && change.name === 'ownership') this.ownership = change.value as Ownership;
    if (change.kind === 'snapshot') this.listed.push({ ...change.info, bytes: change.state.length });
    if (change.kind === 'drop-snapshot') this.listed = this.listed.filter(({ id }) => id !== change.id);
  }

  private nameOf(info: SnapshotInfo): string {
    if (!this.claimOn(info).isUnnamed) return info.name;
    return `${info.automatic ? 'Before a change' : 'Saved'} by someone who was removed`;
  }

  /** The space for each kind of snapshot, named or automatic. */
  private get space(): Space {
    return {
      places: Math.max(1, Math.floor(this.limits.snapshotsPerRoom / 2)),
      bytes: this.limits.snapshotBytes / 2,
    };
  }

  /** A person's share. It never falls below what they hold, so other people's snapshots cannot push theirs out. */
  private shareOf({ host }: Cause, held: Space, others: Space): Space {
    const part = host ? HOSTS_SHARE : SHARE;
    return {
      places: Math.max(held.places, Math.ceil((this.space.places - others.places) * part)),
      bytes: Math.max(held.bytes, (this.space.bytes - others.bytes) * part),
    };
  }
}

function spaceOf(snapshots: Listed[]): Space {
  return { places: snapshots.length, bytes: snapshots.reduce((sum, { bytes }) => sum + bytes, 0) };
}
