import { quoted } from '@colife/shared/quoted.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { Command } from 'commander';
import { hashKey, randomHostKey } from '../room/keys.ts';
import type { Database } from '../store/tables.ts';
import { databaseUrlFlag, dataFlag, type StoreOptions } from './flags.ts';
import { roomsAsJson, roomsAsTable } from './room-table.ts';

async function inStore<Value>(
  { data, databaseUrl }: StoreOptions,
  work: (database: Database) => Promise<Value>,
): Promise<Value> {
  const { besideServers } = await import('../store/open-database.ts');
  return besideServers(databaseUrl ? { url: databaseUrl, node: 'rooms' } : { folder: data }, work);
}

/** An operator may have any link of a room, or any id. */
async function roomIdOf(database: Database, given: string): Promise<string> {
  const { findRoom } = await import('../store/catalogue.ts');
  const id = /\/(?:r|watch|embed|view)\/([^/?#]+)/.exec(given)?.[1] ?? given.trim();
  for (const linkKind of ['room', 'watch', 'view'] as const) {
    const room = await findRoom(database, { linkKind, id });
    if (room) return room.id;
  }
  throw new Refusal('not-found', `There is no room ${quoted(id)}.`);
}

/** The store does not know where its server is reached, so the link starts as the given one does. */
async function printHostLink(given: string, options: StoreOptions): Promise<void> {
  const { replaceHostKey } = await import('../store/oversight.ts');
  const hostKey = randomHostKey();
  const playId = await inStore(options, async (database) =>
    replaceHostKey(database, await roomIdOf(database, given), hashKey(hostKey)),
  );
  const origin = /^https?:\/\/[^/]+/.exec(given.trim())?.[0] ?? '';
  process.stdout.write(`${origin}/r/${playId}#host=${hostKey}\n`);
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
    .description('list, pause and delete rooms and replace their host keys, also while a server runs');
  const add = (name: string, description: string): Command =>
    rooms
      .command(name)
      .description(description)
      .addOption(dataFlag())
      .addOption(databaseUrlFlag('this PostgreSQL database in place of --data'));
  const room = 'any id of the room, or a link to it';
  add('list', 'every room with its size, cost and last visit, largest first')
    .option('--json', 'print JSON')
    .action(list);
  add('pause', 'pause a room, and take its mark to keep running').argument('<id>', room).action(pause);
  add('host-link', "replace a room's host key, and print the new host link")
    .argument('<id>', room)
    .action(printHostLink);
  add('delete', 'delete a room for good').argument('<id>', room).action(remove);
}
