import { randomBytes } from 'node:crypto';
import { quoted } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { ColumnDefinitionBuilder, CreateTableBuilder } from 'kysely';
import { moveFutureIntoJournal } from './format-2-future.ts';
import { BYTES_OF_ROOM } from './room-tables.ts';
import type { Database, Sql } from './tables.ts';

type Migration = (sql: Sql, database: Database) => Promise<void>;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();
const counter = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().defaultTo(0);

function ofRoom(sql: Sql, table: string, key: string[]): CreateTableBuilder<string, string> {
  return (sql.schema.createTable(table) as CreateTableBuilder<string, string>)
    .addColumn('room_id', 'text', (column) => column.notNull().references('rooms.id').onDelete('cascade'))
    .addPrimaryKeyConstraint(`${table}_key`, ['room_id', ...key]);
}

async function createTables(sql: Sql, { blobType }: Database): Promise<void> {
  const withData = (table: CreateTableBuilder<string, string>): CreateTableBuilder<string, string> =>
    table.addColumn('checksum', 'bigint', required).addColumn('data', blobType, required);
  const ofTimeline = (table: string, key: string[]): CreateTableBuilder<string, string> =>
    withData(
      ofRoom(sql, table, key)
        .addColumn('sequence', 'bigint', required)
        .addColumn('generation', 'bigint', required),
    );

  const statements = [
    sql.schema
      .createTable('meta')
      .addColumn('name', 'text', (column) => column.primaryKey())
      .addColumn('value', 'text', required),
    sql.schema
      .createTable('nodes')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('address', 'text', required)
      .addColumn('renewed_at', 'bigint', required)
      .addColumn('expires_at', 'bigint', required)
      .addColumn('leaving', 'integer', required)
      .addColumn('crowds', 'text', required),
    sql.schema
      .createTable('rooms')
      .addColumn('id', 'text', (column) => column.primaryKey())
      .addColumn('watch_id', 'text', (column) => column.notNull().unique())
      .addColumn('host_key_hash', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('settings', 'text', required)
      .addColumn('progress', 'text', required)
      .addColumn('listed', 'integer', required)
      .addColumn('running', 'integer', required)
      .addColumn('keep_running', 'integer', required)
      .addColumn('owner', 'text', (column) => column.references('nodes.id').onDelete('set null'))
      .addColumn('epoch', 'bigint', counter)
      .addColumn('revision', 'bigint', counter),
    sql.schema.createIndex('rooms_by_owner').on('rooms').columns(['owner', 'running']),
    sql.schema.createIndex('rooms_in_lobby').on('rooms').columns(['listed', 'running', 'created_at']),
    ofRoom(sql, 'documents', ['name'])
      .addColumn('name', 'text', required)
      .addColumn('body', 'text', required),
    ofTimeline('journal', ['sequence']),
    ofTimeline('checkpoints', ['generation', 'sequence']),
    withData(
      ofRoom(sql, 'snapshots', ['id'])
        .addColumn('id', 'text', required)
        .addColumn('position', 'bigint', required)
        .addColumn('info', 'text', required)
        .addColumn('notes', 'text', required),
    ),
    ofRoom(sql, 'chat', ['id']).addColumn('id', 'bigint', required).addColumn('line', 'text', required),
    ofRoom(sql, 'removed_guests', ['player_id']).addColumn('player_id', 'text', required),
    sql.insertInto('meta').values([
      { name: 'format', value: '0' },
      { name: 'secret', value: randomBytes(32).toString('base64url') },
    ]),
  ];
  for (const statement of statements) await statement.execute();
}

/** It moves no value, so that it is quick and needs next to no disk. */
async function toFormat2(sql: Sql, { blobType, now }: Database): Promise<void> {
  const rooms = sql.schema.alterTable('rooms');
  const statements = [
    ofRoom(sql, 'reverted', ['id'])
      .addColumn('id', 'bigint', required)
      .addColumn('generation', 'bigint', required)
      .addColumn('reverted_by', 'text', required)
      .addColumn('reverted_at', 'bigint', required)
      .addColumn('checksum', 'bigint', required)
      .addColumn('pieces', 'text')
      .addColumn('data', blobType, required),
    ofRoom(sql, 'pieces', ['value_id', 'position'])
      .addColumn('value_id', 'text', required)
      .addColumn('position', 'bigint', required)
      .addColumn('data', blobType, required),
    ...['journal', 'checkpoints', 'snapshots'].map((table) =>
      sql.schema.alterTable(table).addColumn('pieces', 'text'),
    ),
    ...['bytes', 'reserving', 'visited_at', 'cpu_ms', 'cpu_rate', 'saved_at', 'pause_asked'].map((column) =>
      rooms.addColumn(column, 'bigint', counter),
    ),
    ofRoom(sql, 'links', ['id']).addColumn('id', 'text', required).addColumn('kind', 'text', required),
    sql.schema.createIndex('links_by_id').on('links').column('id'),
    rooms.addColumn('play_id', 'text'),
    rooms.addColumn('creator', 'text'),
    rooms.addColumn('purge_at', 'bigint'),
    sql.schema.createIndex('rooms_by_creator').on('rooms').columns(['creator', 'bytes']),
    sql.schema.createIndex('rooms_to_purge').on('rooms').column('purge_at'),
    sql.updateTable('rooms').set('visited_at', now),
    // The demo is made new when it is left alone, so one that holds people's work becomes an ordinary room.
    sql
      .deleteFrom('meta')
      .where('name', '=', 'demo')
      .where((meta) =>
        meta.or(
          (['journal', 'snapshots', 'chat'] as const).map((table) =>
            meta('value', 'in', meta.selectFrom(table).select('room_id')),
          ),
        ),
      ),
  ];
  for (const statement of statements) await statement.execute();
}

async function toFormat3(sql: Sql, database: Database): Promise<void> {
  const rooms = sql.schema.alterTable('rooms');
  const statements = [
    ...['join_code', 'join_link'].map((column) => rooms.addColumn(column, 'text')),
    rooms.addColumn('join_until', 'bigint'),
    sql.schema.createIndex('rooms_by_join_code').on('rooms').column('join_code'),
    rooms.addColumn('view_id', 'text'),
    sql.schema.createIndex('rooms_by_view_id').unique().on('rooms').column('view_id'),
  ];
  for (const statement of statements) await statement.execute();
  for (const { id } of await sql.selectFrom('rooms').select('id').execute()) {
    // Hexadecimal digits are all in the alphabet of a link.
    const viewId = randomBytes(12).toString('hex');
    await sql.updateTable('rooms').set('view_id', viewId).where('id', '=', id).execute();
    await moveFutureIntoJournal({ ...database, sql }, id);
  }
}

/** Entry N turns format N into format N + 1. Add to the end, and never change a released one. */
const MIGRATIONS: Migration[] = [createTables, toFormat2, toFormat3];

export const FORMAT_VERSION: number = MIGRATIONS.length;

/** The stored format as a number, if this release can read it. */
export function knownFormat(stored: string | undefined): number {
  if (!stored || !/^\d+$/.test(stored)) {
    throw new Refusal('damaged', `The data's format version, ${quoted(stored ?? '')}, is not a number.`);
  }
  if (Number(stored) > FORMAT_VERSION) {
    throw new Refusal(
      'storage',
      `The data is from a newer version of colife: it has format ${stored}, and this version reads up to ${FORMAT_VERSION}.`,
    );
  }
  return Number(stored);
}

/** 0 for a database without colife's tables. */
export async function readFormat(sql: Sql, database: Database): Promise<number> {
  if ((await database.columnsOf(sql, 'meta')).length === 0) return 0;
  const row = await sql.selectFrom('meta').select('value').where('name', '=', 'format').executeTakeFirst();
  return knownFormat(row?.value);
}

/** One transaction for all of it, which Kysely's own migrator does not give on SQLite. */
export async function migrate(database: Database, target: number): Promise<void> {
  await database.sql.transaction().execute(async (sql) => {
    await database.takeTurn(sql);
    const format = await readFormat(sql, database);
    if (format >= target) return;
    for (const migration of MIGRATIONS.slice(format, target)) await migration(sql, database);
    await sql.updateTable('meta').set('value', String(target)).where('name', '=', 'format').execute();
    if (target < FORMAT_VERSION) return;
    // Room by room, since a statement has only so much time.
    for (const { id } of await sql.selectFrom('rooms').select('id').execute()) {
      await sql.updateTable('rooms').set('bytes', BYTES_OF_ROOM).where('id', '=', id).execute();
    }
  });
}
