// Large values, the count of bytes, limits and deletion, on both databases.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { withChecksum } from '@colife/server/store/checksum.ts';
import { ClaimedRoom } from '@colife/server/store/claimed-room.ts';
import { openDatabase, using } from '@colife/server/store/open-database.ts';
import { copyFromPostgres } from '@colife/server/store/transfer.ts';
import { describe, expect, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { query } from '../support/scratch-postgres.ts';
import { newDatabase } from './cluster-harness.ts';
import { inDataFolder, scratch } from './harness.ts';
import {
  addRoom,
  checkpoint,
  edit,
  edits,
  moments,
  notes,
  openInThisThread,
  sampleRoom,
  snapshot,
} from './store-samples.ts';

const MEBIBYTE = 2 ** 20;
const large = (mebibytes) => new Uint8Array(randomBytes(mebibytes * MEBIBYTE));
const isSame = (a, b) => Buffer.compare(a, b) === 0;

function spaceSuite(prepare) {
  async function open(limits?) {
    const { location, tamper } = await prepare();
    const store = await openInThisThread(location, limits);
    const bytesOf = async ({ record }) =>
      (await store.call('reportRooms')).find(({ id }) => id === record.id).bytes;
    const count = async (table) => (await tamper(`select 1 from ${table}`)).length;
    return { store, tamper, bytesOf, count };
  }

  test('keeps a large value of any table in pieces, which go with their row and are counted', async () => {
    const { store, tamper, bytesOf, count } = await open();
    const room = await addRoom(store);
    const { storage } = room;
    const empty = await bytesOf(room);
    const value = large(2.5);
    await storage.commit([
      checkpoint(5, 0, value),
      snapshot('a', '😀', value),
      edits({ ...edit(5, 1), edit: value }),
    ]);
    await storage.commit([checkpoint(5, 0, value)]);
    expect(await count('pieces')).toBe(9);
    expect((await bytesOf(room)) - empty - 3 * value.length).toSatisfy((extra) => extra > 0 && extra < 4096);
    expect(await store.call('bytesToLoad', room.record.id)).toBe(2 * value.length + 2);
    const { checkpoints, journal, snapshots } = await storage.load();
    const read = [checkpoints[1].state, journal[0].bytes, (await storage.readSnapshot('a')).state];
    expect(read.map((bytes) => isSame(bytes, value))).toEqual([true, true, true]);
    expect(snapshots[0].bytes).toBe(value.length);

    await storage.commit([{ kind: 'drop-after', moment: { generation: 0, sequence: 0 } }]);
    await storage.commit([snapshot('b', 'b', value), { kind: 'drop-snapshot', id: 'a' }]);
    await storage.commit([
      { kind: 'drop-snapshot', id: 'b' },
      { kind: 'new-timeline', notes },
      checkpoint(0, 0),
    ]);
    expect([await count('pieces'), await bytesOf(room)]).toEqual([0, empty]);

    await storage.commit([snapshot('c', 'c', checkpoints[1].state)]);
    expect(isSame((await storage.readSnapshot('c')).state, value)).toBe(true);
    await tamper('delete from pieces where position = 0');
    await expect(storage.readSnapshot('c')).rejects.toMatchObject({ code: 'damaged' });
  });

  test("lets other rooms' writes go between the pieces of a large one", async () => {
    const { store } = await open();
    const [heavy, light] = [await addRoom(store), await addRoom(store)];
    let isStored = false;
    const stored = heavy.storage.commit([snapshot('a', 'a', large(12))]).then(() => (isStored = true));
    for (let sequence = 1; sequence <= 3; sequence++) await light.storage.commit([edits(edit(0, sequence))]);
    expect(isStored).toBe(false);
    await stored;
  });

  test('gives back the space of a large write that failed, or that a crash cut short', async () => {
    const { store, tamper, bytesOf, count } = await open();
    const room = await addRoom(store);
    await room.storage.commit([snapshot('a', 'a', large(1.5))]);
    const before = [2, await bytesOf(room)];
    await expect(room.storage.commit([snapshot('a', 'a', large(3))])).rejects.toThrow();
    expect([await count('pieces'), await bytesOf(room)]).toEqual(before);

    await tamper("insert into pieces select room_id, 'stray', position, data from pieces");
    await tamper('update rooms set reserving = 1, bytes = bytes + 9000000');
    await room.storage.load();
    expect([await count('pieces'), await bytesOf(room)]).toEqual(before);
  });

  test('reads a long journal in batches, and finds damage in any of them', async () => {
    const { store, tamper, count } = await open();
    const { storage } = await addRoom(store);
    const entries = Array.from({ length: 2500 }, (_, index) => edit(index >> 3, index + 1));
    await storage.commit([{ kind: 'edits', edits: entries }]);
    await tamper('update journal set checksum = 1 where sequence = 2001');
    const { journal, damagedEdits } = await storage.load();
    expect(journal).toHaveLength(3);
    expect(moments(journal)).toEqual(moments(entries.toSpliced(2000, 1)));
    expect(moments(damagedEdits)).toEqual([[250, 2001]]);
    await storage.commit([{ kind: 'delete-room' }]);
    expect([await count('journal'), await count('rooms')]).toEqual([0, 0]);
  });

  test('refuses what passes a share or the limit, also when many ask at once, and spares small rooms', async () => {
    const { store, count } = await open({ storeBytes: 32 * MEBIBYTE, shares: true });
    const create = (address, mebibytes) => {
      const { record } = sampleRoom();
      return store.call(
        'createRoom',
        { record, changes: [checkpoint(0, 0, large(mebibytes))], address },
        100,
      );
    };
    const small = await addRoom(store, { address: 'a' });
    await create('a', 4);
    await expect(create('a', 4)).rejects.toThrow(/one address may store 8 MiB/);
    await expect(small.storage.commit([snapshot('a', 'a', large(4))])).rejects.toMatchObject({
      code: 'full',
    });
    expect([await count('rooms'), await count('pieces')]).toEqual([2, 4]);

    // Of 32 MiB, 8 are for the log and the spare space, and 3 for small rooms.
    const results = await Promise.allSettled([...'bcdefgh'].map((address) => create(address, 4)));
    const refusals = results.flatMap(({ reason }) => reason?.message ?? []);
    expect(refusals).toEqual(Array(3).fill(expect.stringContaining('32 MiB (--store-mib)')));
    await expect(create('i', 0.99)).rejects.toThrow('--store-mib');
    await small.storage.commit([snapshot('a', 'a', large(1 / 16))]);
    await create('i', 1 / 16);
  });

  test('finishes a deletion that was cut short, and shows the room to nobody meanwhile', async () => {
    const { store, tamper, count } = await open();
    const { record, storage } = await addRoom(store);
    await storage.commit([snapshot('a', 'a', large(2))]);
    await tamper('update rooms set purge_at = 1');
    expect(await store.call('findRoom', { linkKind: 'room', id: record.id })).toBeUndefined();
    expect(await store.call('reportRooms')).toEqual([]);
    await store.call('keepHouse');
    expect([await count('pieces'), await count('rooms')]).toEqual([0, 0]);
  });

  test('keeps a pause that the owner wrote over before it died, and spares a room visited just in time', async () => {
    const { store } = await open();
    const { record, storage } = await addRoom(store, { running: true, keepRunning: true });
    await store.call('pauseRoom', record.id);
    await storage.commit([{ kind: 'progress', progress: record.progress }]);
    const { settings, progress } = (await storage.load()).record;
    expect([settings.keepRunning, progress.running]).toEqual([false, false]);
    expect(await store.call('newsOf', [record.id, 'gone'])).toMatchObject({ deleted: ['gone'], paused: [] });
    expect(await store.call('deleteRoom', record.id, record.createdAt)).toBe(false);
    expect(await store.call('deleteRoom', record.id, record.createdAt + 1)).toBe(true);
  });
}

describe('space on SQLite', () => {
  spaceSuite(() => {
    const folder = scratch();
    return { location: { folder }, tamper: async (text) => inDataFolder(folder, text) };
  });
});

describeNeeding(['postgresql'], 'space on PostgreSQL', () => {
  async function prepare() {
    const url = await newDatabase();
    return { location: { url, node: 'test' }, tamper: (text, values?) => query(url, text, values) };
  }

  spaceSuite(prepare);

  test('deletes a room when there is no space to change its row', async () => {
    const { location, tamper } = await prepare();
    const { storage } = await addRoom(await openInThisThread(location));
    await tamper(`create function refuse() returns trigger language plpgsql as 'begin raise disk_full; end';
      create trigger full_disk before update on rooms execute function refuse()`);
    await storage.commit([{ kind: 'delete-room' }]);
    expect(await tamper('select 1 from rooms union all select 1 from checkpoints')).toEqual([]);
  });

  test('backs up, upgrades, opens and deletes a value of format 1 that no string can hold', async () => {
    const { location, tamper } = await prepare();
    await using(await openDatabase(location, 1), async () => {});
    const { record } = sampleRoom();
    // In hex it passes the longest string. Its period is odd, so that no two slices are alike.
    const state = Buffer.alloc(257 * MEBIBYTE, randomBytes(251));
    const { checksum } = withChecksum({ generation: 0, sequence: 0 }, state);
    const { id, settings, progress } = record;
    await tamper("insert into rooms values ($1, 'watch', 'hash', 1, $2, $3, 1, 0, 0)", [
      id,
      settings,
      progress,
    ]);
    await tamper('alter table checkpoints alter data set compression lz4');
    await tamper('insert into checkpoints values ($1, 0, 0, $2, $3)', [id, checksum, state]);

    const folder = join(scratch(), 'backup');
    await copyFromPostgres(location.url, folder);
    expect(inDataFolder(folder, 'select length(data) as length from checkpoints')).toEqual([
      { length: state.length },
    ]);

    const upgraded = await openInThisThread(location);
    const storage = new ClaimedRoom(upgraded, { roomId: id, tenure: 0, node: null });
    expect(isSame((await storage.load()).checkpoints[0].state, state)).toBe(true);
    expect((await upgraded.call('reportRooms'))[0].bytes).toBeGreaterThan(state.length);
    await upgraded.call('deleteRoom', id);
    expect(await tamper('select 1 from checkpoints')).toEqual([]);
  });
});
