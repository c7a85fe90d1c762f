// The tables of the newest format, as Kysely sees them. migrations.ts creates them.
import type { Generated, Kysely, RawBuilder } from 'kysely';
import type { Disk } from './disk.ts';
import type { KeyKind } from './records.ts';

/** People's text is only ever stored inside JSON, which escapes the NUL that neither database can hold. */
type Json = string;
type Flag = 0 | 1;

interface OfRoom {
  room_id: string;
}

interface Checked {
  /** Empty if the value is in pieces. */
  data: Uint8Array;
  /** The `value_id` of its pieces. */
  pieces: string | null;
  checksum: number;
}

export interface Tables {
  meta: { name: 'format' | 'secret' | 'demo'; value: string };
  nodes: { id: string; address: string; renewed_at: number; expires_at: number; leaving: Flag; crowds: Json };
  rooms: {
    id: string;
    /** Null until the player link has been replaced. */
    play_id: string | null;
    watch_id: string;
    view_id: string;
    host_key_hash: string;
    /** The latest join code, the player link that it stands for, and when it expires. */
    join_code: string | null;
    join_link: string | null;
    join_until: number | null;
    created_at: number;
    settings: Json;
    progress: Json;
    listed: Flag;
    running: Flag;
    keep_running: Flag;
    owner: string | null;
    /** The tenure of the room's owner. */
    epoch: Generated<number>;
    revision: Generated<number>;
    /** What its rows take, and what a large write has reserved. */
    bytes: Generated<number>;
    /** A large write has begun and not ended. */
    reserving: Generated<Flag>;
    /** A keyed hash of the address that made it. */
    creator: string | null;
    visited_at: number;
    cpu_ms: Generated<number>;
    /** Milliseconds of computing in a second, as of `saved_at`. */
    cpu_rate: Generated<number>;
    saved_at: Generated<number>;
    pause_asked: Generated<Flag>;
    /** Set while the room is hidden: it is being created, or has been deleted. */
    purge_at: number | null;
  };
  documents: OfRoom & { name: string; body: Json };
  journal: OfRoom & Checked & { sequence: number; generation: number };
  reverted: OfRoom & Checked & { id: number; generation: number; reverted_by: string; reverted_at: number };
  checkpoints: OfRoom & Checked & { sequence: number; generation: number };
  snapshots: OfRoom & Checked & { id: string; position: number; info: Json; notes: Json };
  chat: OfRoom & { id: number; line: Json };
  removed_guests: OfRoom & { player_id: string };
  /** Every link, and hash of a host key, that has been replaced or has replaced one. */
  links: OfRoom & { id: string; kind: KeyKind };
  pieces: OfRoom & { value_id: string; position: number; data: Uint8Array };
}

export type Sql = Kysely<Tables>;

/** An open database, with the little that SQLite and PostgreSQL cannot say in the same words. */
export interface Database {
  sql: Sql;
  blobType: 'blob' | 'bytea';
  /** The database's clock, in milliseconds since 1970. */
  now: RawBuilder<number>;
  /** The most bytes of one value that a query may return. */
  longestRead: number;
  /** Only for a data folder. */
  disk?: Disk;
  /** None if there is no such table. */
  columnsOf(transaction: Sql, table: string): Promise<string[]>;
  /** Lets the database's log use its space again. */
  emptyLog(): Promise<void>;
  /** Makes this transaction wait for every other one that called this. */
  takeTurn(transaction: Sql): Promise<void>;
  /** Ends a node's connections, and with them the locks that it holds. */
  disconnect(node: string): Promise<void>;
  close(): Promise<void>;
}

export function toFlag(value: boolean): Flag {
  return value ? 1 : 0;
}
