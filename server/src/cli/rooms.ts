import { quoted } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import type { Database } from '../store/tables.ts';
import { databaseUrlFlag, dataFlag } from './flags.ts';
import { roomsAsJson, roomsAsTable } from './room-table.ts';

interface StoreOptions {
  data: string;
  databaseUrl?: string;
}

async function inStore<Value>(
  { data, databaseUrl }: StoreOptions,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  const { besideServers } = await import('../store/open-database.ts');
  return besideServers(databaseUrl ? { url: databaseUrl, node: 'rooms' } : { folder: data }, work);
}

/** An operator may have either link of a room, or either id. */
async function roomIdOf(database: Database, given: string): Promise<string> {
  const { findRoom } = await import('../store/catalogue.ts');
  const id = /\/(?:r|watch)\/([^/?#]+)/.exec(given)?.[1] ?? given.trim();
  const room =
    (await findRoom(database, { linkKind: 'room', id })) ??
    (await findRoom(database, { linkKind: 'watch', id }));
  if (!room) throw new Refusal('not-found', `There is no room ${quoted(id)}.`);
  return room.id;
}

async function list(options: StoreOptions & { json?: boolean }): Promise<void> {
  const { reportRooms } = await import('../store/oversight.ts');
  const rooms = await inStore(options, reportRooms);
  process.stdout.write(`${options.json ? roomsAsJson(rooms) : roomsAsTable(rooms)}\n`);
}

function acting(done: string, act: (database: Database, roomId: string) => Promise<unknown>) {
  return (given: string, options: StoreOptions): Promise<void> =>
    inStore(options, async (database) => {
      await act(database, await roomIdOf(database, given));
      process.stdout.write(`${done} the room.\n`);
    });
}

const pause = acting('Paused', async (...room) => (await import('../store/oversight.ts')).pauseRoom(...room));
const remove = acting('Deleted', async (...room) =>
  (await import('../store/deletion.ts')).deleteRoom(...room),
);

export function addRoomsCommand(program: Command): void {
  const rooms = program
    .command('rooms')
    .description('list, pause and delete rooms, also while a server runs');
  const add = (name: string, description: string): Command =>
    rooms
      .command(name)
      .description(description)
      .addOption(dataFlag())
      .addOption(databaseUrlFlag('this PostgreSQL database in place of --data'));
  const room = "the room's id, its watch id, or a link to it";
  add('list', 'every room with its size, cost and last visit, largest first')
    .option('--json', 'print JSON')
    .action(list);
  add('pause', 'pause a room, and take its mark to keep running').argument('<id>', room).action(pause);
  add('delete', 'delete a room for good').argument('<id>', room).action(remove);
}
