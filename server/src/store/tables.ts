// The tables of the newest format, as Kysely sees them. migrations.ts creates them.
import type { Generated, Kysely, RawBuilder } from 'kysely';

/** People's text is only ever stored inside JSON, which escapes the NUL that neither database can hold. */
type Json = string;
type Flag = 0 | 1;

interface OfRoom {
  room_id: string;
}

interface Checked {
  data: Uint8Array;
  checksum: number;
}

export interface Tables {
  meta: { name: 'format' | 'secret' | 'demo'; value: string };
  nodes: { id: string; address: string; renewed_at: number; expires_at: number; leaving: Flag; crowds: Json };
  rooms: {
    id: string;
    watch_id: string;
    host_key_hash: string;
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
  };
  documents: OfRoom & { name: 'notes' | 'graph'; body: Json };
  journal: OfRoom & Checked & { sequence: number; generation: number };
  checkpoints: OfRoom & Checked & { sequence: number; generation: number };
  snapshots: OfRoom & Checked & { id: string; position: number; info: Json; notes: Json };
  chat: OfRoom & { id: number; line: Json };
  removed_guests: OfRoom & { player_id: string };
}

export type Sql = Kysely<Tables>;

/** An open database, with the little that SQLite and PostgreSQL cannot say in the same words. */
export interface Database {
  sql: Sql;
  blobType: 'blob' | 'bytea';
  /** The database's clock, in milliseconds since 1970. */
  now: RawBuilder<number>;
  hasTable(transaction: Sql, name: string): Promise<boolean>;
  /** Makes this transaction wait for every other one that called this. */
  takeTurn(transaction: Sql): Promise<void>;
  /** Ends a node's connections, and with them the locks that it holds. */
  disconnect(node: string): Promise<void>;
  close(): Promise<void>;
}

export function toFlag(value: boolean): Flag {
  return value ? 1 : 0;
}
