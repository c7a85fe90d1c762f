import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { sql as raw } from 'kysely';
import type { Database, Sql } from './tables.ts';

export interface SpaceLimits {
  /** Without it, the limit follows the disk. */
  storeBytes?: number;
  /** Whether the rooms made from one address have only a share. */
  shares: boolean;
}

/** A room's bytes before and after a write. */
export interface Growth {
  creator: string | null;
  from: number;
  to: number;
}

const MEBIBYTE = 2 ** 20;
/** Rooms are counted in whole blocks, so that only a write that needs another has to add up the store. */
const BLOCK_BYTES = 16_384;
/** PostgreSQL does not tell how much disk it has. */
const UNKNOWN_DISK_BYTES = 32_768 * MEBIBYTE;
const SHARE_OF_FREE_DISK = 0.8;
export const ADDRESS_SHARE: number = 1 / 4;
/** The rest of the store, and of an address's share, is for small rooms. */
const SHARE_FOR_LARGE_ROOMS = 7 / 8;

function blocks(bytes: number): number {
  return Math.ceil(bytes / BLOCK_BYTES);
}

function inMebibytes(bytes: number): string {
  return `${grouped(Math.round(bytes / MEBIBYTE))} MiB`;
}

/** The store's limit in bytes, and each address's share of it. */
export class Space {
  private diskBytes = 0;

  constructor(
    private readonly database: Database,
    private readonly limits: SpaceLimits,
  ) {}

  get shares(): boolean {
    return this.limits.shares;
  }

  /** One that follows the disk never falls: a disk that others have filled refuses writes in its own words. */
  get limit(): number {
    if (this.limits.storeBytes !== undefined) return this.limits.storeBytes;
    if (!this.database.disk) return UNKNOWN_DISK_BYTES;
    const { used, free } = this.database.disk.measure();
    this.diskBytes = Math.max(this.diskBytes, used + free * SHARE_OF_FREE_DISK);
    return this.diskBytes;
  }

  /** Sets aside what deleting a room needs on a full disk. */
  keepSpare(): void {
    this.database.disk?.keepSpare(marginOf(this.limit) / 4);
  }

  /** Refuses a growth that passes a limit. Call it last in the transaction, since it holds up other nodes. */
  async check(sql: Sql, { creator, from, to }: Growth): Promise<void> {
    if (blocks(to) <= blocks(from)) return;
    await this.database.takeTurn(sql);
    const ofRoom = raw`(bytes + ${raw.lit(BLOCK_BYTES - 1)}) / ${raw.lit(BLOCK_BYTES)} * ${raw.lit(BLOCK_BYTES)}`;
    const { inAll, ofCreator } = await sql
      .selectFrom('rooms')
      .select([
        raw<number>`cast(sum(${ofRoom}) as bigint)`.as('inAll'),
        raw<number | null>`cast(sum(${ofRoom}) filter (where creator = ${creator}) as bigint)`.as(
          'ofCreator',
        ),
      ])
      .executeTakeFirstOrThrow();
    const { limit } = this;
    const part = to > Math.min(MEBIBYTE, limit / 256) ? SHARE_FOR_LARGE_ROOMS : 1;
    if (inAll > (limit - marginOf(limit)) * part) {
      throw new Refusal(
        'full',
        `The server's store has no space for this: its limit is ${inMebibytes(limit)} (--store-mib).`,
      );
    }
    if (this.shares && (ofCreator ?? to) > limit * ADDRESS_SHARE * part) {
      throw new Refusal(
        'full',
        `There is no space for this: rooms made from one address may store ${inMebibytes(limit * ADDRESS_SHARE)} together (a quarter of --store-mib). Deleting a room or a snapshot frees some.`,
      );
    }
  }
}

/** For the database's log, and the spare space. */
function marginOf(limit: number): number {
  return Math.min(32 * MEBIBYTE, limit / 4);
}
