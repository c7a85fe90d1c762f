import type { SelectQueryBuilder } from 'kysely';
import type { Sql, Tables } from './tables.ts';

type Rooms = SelectQueryBuilder<Tables, 'rooms', object>;

/** All but the hidden rooms and the demo, which counts against no limit on rooms and never expires. */
export function countedRooms(sql: Sql): Rooms {
  return sql
    .selectFrom('rooms')
    .where('purge_at', 'is', null)
    .where('id', 'not in', sql.selectFrom('meta').select('value').where('name', '=', 'demo'));
}

export async function countOf(rooms: Rooms): Promise<number> {
  return (await rooms.select((all) => all.fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count;
}
