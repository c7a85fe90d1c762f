// One suite, run on both databases.
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ClaimedRoom } from '@colife/server/store/claimed-room.ts';
import { openDatabase } from '@colife/server/store/open-database.ts';
import { Store } from '@colife/server/store/store.ts';
import { packEdits } from '@colife/shared/journal-batch.ts';
import { sql } from 'kysely';
import Libsql from 'libsql';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { query, type ScratchPostgres, startPostgres } from '../support/scratch-postgres.ts';
import {
  addRoom,
  bytes,
  checkpoint,
  edit,
  edits,
  moments,
  notes,
  openInThisThread,
  quiet,
  sampleRoom,
  snapshot,
} from './store-samples.ts';

const AWKWARD = `nul\0 half\ud800 '; drop table rooms; -- \\u0000 "😀"`;
const LEASE_MS = 600_000;

/** `prepare` gives an empty store's location, and a way to run SQL on it behind the store's back. */
function storeSuite(prepare) {
  let tamper: (sql: string) => Promise<object[]>;
  let store: Store;
  beforeAll(async () => {
    const prepared = await prepare();
    tamper = prepared.tamper;
    store = await Store.open(prepared.location, quiet);
  });
  afterAll(() => store.close());

  test("shows a room's preview by its present links only, and the size of its latest checkpoint", async () => {
    const { record, storage } = await addRoom(store);
    await storage.commit([
      checkpoint(5, 1),
      checkpoint(9, 1, new Uint8Array(3_000_000)),
      { kind: 'link', linkKind: 'watch', id: 'newer', replaced: record.watchId },
    ]);
    expect(await store.call('latestCheckpoint', record.id)).toEqual({
      generation: 9,
      sequence: 1,
      bytes: 3_000_000,
    });
    expect(await store.call('readPreview', { linkKind: 'room', id: record.id })).toMatchObject({
      watchId: 'newer',
    });
    expect(await store.call('readPreview', { linkKind: 'watch', id: record.watchId })).toBeUndefined();
  });

  test('gives back what it was given, after a restart', async () => {
    const own = await prepare();
    const first = await openInThisThread(own.location);
    const { record, claim, storage } = await addRoom(first);
    const settings = { ...record.settings, name: AWKWARD, locked: true };
    const progress = { ...record.progress, running: true, runMs: 1.5 };
    const late = Number.MAX_SAFE_INTEGER;
    const large = new Uint8Array(randomBytes(3_000_000)).subarray(7);
    const line = { id: 1, time: 2, author: { name: AWKWARD, colour: 3 }, text: AWKWARD };
    const graph = { points: [[late, 4]], edits: [late] };
    const journal = Array.from({ length: 130 }, (_, index) => edit(late - 200 + index, index + 1));
    const reverted = { id: 7, generation: late, by: 'someone', at: 130, edit: bytes(1, 2) };
    await storage.commit([
      { kind: 'settings', settings },
      { kind: 'progress', progress },
      { kind: 'graph', graph },
      edits(...journal),
      { kind: 'revert', edits: [reverted, { ...reverted, id: 8 }] },
      { kind: 'drop-reverted', ids: [8] },
      checkpoint(late, 130),
      snapshot('z', AWKWARD, large),
      snapshot('a'),
      { kind: 'chat', line, keepFrom: 0 },
      { kind: 'remove-guest', playerId: 'guest' },
      { kind: 'remove-guest', playerId: 'guest' },
      { kind: 'remove-guest', playerId: 'pardoned' },
      { kind: 'let-back', playerId: 'pardoned' },
      { kind: 'chat', line: { ...line, id: 2 }, keepFrom: 0 },
      { kind: 'drop-chat', ids: [2] },
      { kind: 'document', name: 'labels', value: {} },
      { kind: 'document', name: 'labels', value: { text: AWKWARD } },
    ]);
    await first.close();

    const reopened = new ClaimedRoom(await openInThisThread(own.location), claim);
    expect(await reopened.load()).toEqual({
      record: { ...record, settings, progress },
      notes,
      graph,
      journal: [packEdits(journal)],
      reverted: [reverted],
      checkpoints: [checkpoint(0, 0).checkpoint, checkpoint(late, 130).checkpoint],
      damaged: [],
      damagedEdits: [],
      snapshots: [
        { ...snapshot('z', AWKWARD).info, bytes: large.length },
        { ...snapshot('a').info, bytes: 3 },
      ],
      chat: [line],
      documents: { labels: { text: AWKWARD } },
      removed: ['guest'],
    });
    expect(Buffer.from((await reopened.readSnapshot('z')).state).equals(large)).toBe(true);
    await expect(reopened.readSnapshot('z\0')).rejects.toMatchObject({ code: 'not-found' });
  });

  test('finds a room by every link that it has had, each as its own kind, and lists the latest', async () => {
    const own = await openInThisThread((await prepare()).location);
    const { record, storage } = await addRoom(own);
    await storage.commit([
      { kind: 'link', linkKind: 'room', id: 'second', replaced: record.id },
      { kind: 'link', linkKind: 'room', id: 'third', replaced: 'second' },
      { kind: 'link', linkKind: 'watch', id: 'seen', replaced: record.watchId },
    ]);
    const opens = (linkKind) =>
      Promise.all(
        [record.id, 'second', 'third', record.watchId, 'seen'].map(
          async (id) => (await own.call('findRoom', { linkKind, id }))?.id === record.id,
        ),
      );
    expect(await opens('room')).toEqual([true, true, true, false, false]);
    expect(await opens('watch')).toEqual([false, false, false, true, true]);
    const latest = { id: record.id, playId: 'third', watchId: 'seen' };
    expect((await storage.load()).record).toMatchObject(latest);
    expect(await own.call('listRooms', [], 1)).toMatchObject([latest]);
  });

  const moment = { generation: 10, sequence: 2 };
  test.each([
    [{ kind: 'drop-after', moment }, '0,1 10,2', '0,0 10,1 10,2'],
    [{ kind: 'drop-before', moment }, '10,3 20,4', '10,2 10,3 15,3'],
    [{ kind: 'drop-checkpoints', moments: [moment] }, '0,1 10,2 10,3 20,4', '0,0 10,1 10,3 15,3'],
    [{ kind: 'new-timeline', notes }, '', ''],
    [checkpoint(10, 2), '0,1 10,2 10,3 20,4', '0,0 10,1 10,2 10,3 15,3'],
  ])('$kind changes the right rows of one room', async (change, journal, checkpoints) => {
    const rooms = [await addRoom(store), await addRoom(store)];
    for (const { storage } of rooms) {
      await storage.commit([edits(edit(0, 1), edit(10, 2), edit(10, 3), edit(20, 4))]);
      await storage.commit([checkpoint(15, 3), checkpoint(10, 3), checkpoint(10, 2), checkpoint(10, 1)]);
    }
    const other = await rooms[1].storage.load();
    await rooms[0].storage.commit([change]);
    const loaded = await rooms[0].storage.load();
    expect(moments(loaded.journal).join(' ')).toBe(journal);
    expect(moments(loaded.checkpoints).join(' ')).toBe(checkpoints);
    expect(await rooms[1].storage.load()).toEqual(other);
  });

  test('drops old chat, snapshots and whole rooms', async () => {
    const { record, storage } = await addRoom(store);
    for (let id = 1; id <= 5; id++) {
      void storage.commit([
        { kind: 'chat', line: { id, time: 0, author: null, text: 'x' }, keepFrom: id - 1 },
      ]);
    }
    await storage.commit([
      snapshot('a'),
      snapshot('b'),
      { kind: 'drop-snapshot', id: 'a' },
      edits(edit(0, 1)),
    ]);
    const { chat, snapshots } = await storage.load();
    expect([...chat, ...snapshots].map(({ id }) => id)).toEqual([4, 5, 'b']);

    await storage.commit([{ kind: 'delete-room' }, edits(edit(0, 2))]);
    expect(await store.call('findRoom', { linkKind: 'watch', id: record.watchId })).toBeUndefined();
    for (const table of ['journal', 'checkpoints', 'snapshots', 'chat', 'documents']) {
      expect(await tamper(`select 1 from ${table} where room_id = '${record.id}'`)).toEqual([]);
    }
  });

  test("one room's failed write stores none of itself, and fails no other room's", async () => {
    const rooms = await Promise.all(Array.from({ length: 12 }, () => addRoom(store)));
    await tamper(`update rooms set epoch = 9 where id = '${rooms[7].record.id}'`);
    const results = await Promise.allSettled(
      rooms.map(({ storage }, index) =>
        storage.commit([edits(edit(0, 1)), edits(edit(0, index === 4 ? 1 : 2))]),
      ),
    );
    const codes = results.map((result) => result.reason?.code);
    expect(codes).toEqual(rooms.map((_, index) => ({ 4: 'storage', 7: 'unavailable' })[index]));
    for (const [index, { record }] of rooms.entries()) {
      const rows = await tamper(`select 1 from journal where room_id = '${record.id}'`);
      expect(rows).toHaveLength(codes[index] ? 0 : 2);
    }
  });

  test('a commit that waited behind a failed one fails too, and the next is stored', async () => {
    const { storage } = await addRoom(store);
    const failing = storage.commit([edits(edit(0, 1), edit(0, 1))]);
    await Promise.resolve();
    const results = await Promise.allSettled([failing, storage.commit([edits(edit(0, 2))])]);
    expect(results.map((result) => result.reason?.code)).toEqual(['storage', 'storage']);
    await storage.commit([edits(edit(3, 1))]);
    expect(moments((await storage.load()).journal)).toEqual([[3, 1]]);
  });

  test('notices a commit that took effect without its owner knowing', async () => {
    const { claim, storage } = await addRoom(store);
    await store.call('write', { claim, revision: 1, changes: [edits(edit(0, 1))] });
    await expect(storage.commit([edits(edit(0, 2))])).rejects.toMatchObject({ code: 'unavailable' });
    expect(moments((await storage.load()).journal)).toEqual([[0, 1]]);
  });

  test('reports data that has changed, or that is filed under another moment', async () => {
    const { record, storage } = await addRoom(store);
    await storage.commit([edits(edit(1, 1), edit(2, 2), edit(3, 3)), checkpoint(5, 3), snapshot('a')]);
    const own = `room_id = '${record.id}'`;
    await tamper(`update checkpoints set data = 'rot' where ${own} and generation = 5`);
    await tamper(`update journal set generation = 1 where ${own} and sequence = 2`);
    await tamper(`update snapshots set data = substr(data, 2) where ${own}`);
    await tamper(`update documents set body = '{' where ${own}`);
    const loaded = await storage.load();
    const lists = [loaded.checkpoints, loaded.damaged, loaded.journal, loaded.damagedEdits];
    expect(lists.map((list) => moments(list).join(' '))).toEqual(['0,0', '5,3', '1,1 3,3', '1,2']);
    await expect(storage.readSnapshot('a')).rejects.toMatchObject({ code: 'damaged' });
    await expect(storage.readCheckpoint(loaded.damaged[0])).rejects.toMatchObject({ code: 'damaged' });
    expect((await storage.readCheckpoint(loaded.checkpoints[0])).state).toEqual(bytes(2, 0));
  });

  test('keeps to its limits when many ask at once, and makes one demo room', async () => {
    const own = await openInThisThread((await prepare()).location);
    await Promise.all([1, 2, 3].map(() => own.call('createDemoRoom', sampleRoom({ keepRunning: true }))));
    const rooms = Array.from({ length: 8 }, () => sampleRoom());
    const created = await Promise.allSettled(rooms.map((room) => own.call('createRoom', room, 5)));
    expect(created.flatMap((result) => result.reason?.code ?? [])).toEqual(['full', 'full', 'full']);
    expect(await own.call('listRooms', [], 100)).toHaveLength(6);
    const ids = rooms.filter((_, index) => !created[index].reason).map(({ record }) => record.id);
    const granted = await Promise.all(ids.map((id) => own.call('reserveKeepRunning', id, 2)));
    expect(granted.filter(Boolean)).toHaveLength(2);
  });

  test('lists the visited rooms, then the running, then the newest, and never the unlisted', async () => {
    const own = await openInThisThread((await prepare()).location);
    const kinds = [{ name: 'visited' }, { name: 'old' }, { name: 'running', running: true }, { name: 'new' }];
    const ids = [];
    for (const [createdAt, kind] of [...kinds, { name: 'secret', listing: 'unlisted' }].entries()) {
      ids.push((await addRoom(own, { ...kind, createdAt })).record.id);
    }
    const listed = await own.call('listRooms', [ids[4], ids[0]], 3);
    expect(listed.map(({ settings }) => settings.name)).toEqual(['visited', 'running', 'new']);
  });

  test('gives a room to one node at a time, and takes no write once the lease has run out', async () => {
    for (const node of ['a', 'b', 'c']) await store.call('startLease', node, `http://${node}`, LEASE_MS);
    const { record, storage } = await addRoom(store, { node: 'a', running: true });
    const renew = () =>
      store.call('renewLease', { node: 'a', leaseMs: LEASE_MS, leaving: false, crowds: {} });
    await store.call('evictNode', 'a');
    expect(await renew()).toBe(true);
    expect(await store.call('claimRoom', record.id, 'b')).toBeUndefined();
    await storage.commit([edits(edit(0, 1))]);

    await tamper(`update nodes set expires_at = expires_at - ${LEASE_MS + 1} where id = 'a'`);
    expect(await renew()).toBe(false);
    await expect(storage.commit([edits(edit(0, 2))])).rejects.toMatchObject({ code: 'unavailable' });

    await store.call('evictNode', 'a');
    expect(await store.call('unownedRunningRooms')).toEqual([record.id]);
    const claims = await Promise.all(['b', 'c'].map((node) => store.call('claimRoom', record.id, node)));
    const [claim, ...others] = claims.filter(Boolean);
    expect(others).toEqual([]);

    // Back with the same node, the room is in a new tenure.
    await store.call('releaseRoom', claim);
    await store.call('startLease', 'a', 'http://a', LEASE_MS);
    const again = new ClaimedRoom(store, await store.call('claimRoom', record.id, 'a'));
    await expect(storage.commit([edits(edit(0, 2))])).rejects.toMatchObject({ code: 'unavailable' });
    expect(moments((await again.load()).journal)).toEqual([[0, 1]]);
  });

  test('refuses a newer format', async () => {
    const own = await prepare();
    await (await openInThisThread(own.location)).close();
    await own.tamper("update meta set value = '999' where name = 'format'");
    await expect(openInThisThread(own.location)).rejects.toThrow(/newer version.*format 999/);
    expect(await own.tamper("select value from meta where name = 'format'")).toEqual([{ value: '999' }]);
  });
}

describe('the store on SQLite', () => {
  const folders = [];
  afterAll(() => {
    for (const folder of folders) rmSync(folder, { recursive: true });
  });

  async function prepare() {
    const folder = scratchFolder();
    folders.push(folder);
    async function tamper(text) {
      const connection = new Libsql(join(folder, 'colife.db'), { timeout: 5000 });
      const rows = connection.prepare(text).all();
      connection.close();
      return rows;
    }
    return { location: { folder }, tamper };
  }

  storeSuite(prepare);

  test('asks macOS to flush the drive too', async () => {
    const database = await openDatabase((await prepare()).location);
    onTestFinished(() => database.close());
    expect((await sql`pragma fullfsync`.execute(database.sql)).rows).toEqual([{ fullfsync: 1 }]);
  });

  test('reuses the space that it frees', async () => {
    const { location, tamper } = await prepare();
    const { storage } = await addRoom(await openInThisThread(location));
    for (let round = 1; round <= 40; round++) {
      await storage.commit([{ kind: 'new-timeline', notes }, checkpoint(round, 0, randomBytes(1_000_000))]);
    }
    const [{ page_count }] = await tamper('pragma page_count');
    expect(page_count * 4096).toBeLessThan(3_000_000);
  });
});

describeNeeding(['postgresql'], 'the store on PostgreSQL', () => {
  let postgres: ScratchPostgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.remove());

  async function prepare() {
    const url = await postgres.createDatabase();
    return { location: { url, node: 'test' }, tamper: (text) => query(url, text) };
  }

  storeSuite(prepare);

  test('is set up once when several nodes start together', async () => {
    const { location } = await prepare();
    const stores = await Promise.all(['a', 'b', 'c'].map((node) => openInThisThread({ ...location, node })));
    const secrets = await Promise.all(stores.map((store) => store.call('readMeta', 'secret')));
    expect(secrets).toEqual(Array(3).fill(expect.stringMatching(/^\S{40,}$/)));
    expect(new Set(secrets).size).toBe(1);
  });

  test('takes a room from a node that froze inside a transaction', async () => {
    const { location, tamper } = await prepare();
    const store = await openInThisThread(location);
    for (const node of ['frozen', 'heir']) await store.call('startLease', node, 'http://node', LEASE_MS);
    const { record } = await addRoom(store, { node: 'frozen' });
    const frozen = new pg.Client({ connectionString: location.url, application_name: 'colife frozen' });
    await frozen.on('error', () => {}).connect();
    onTestFinished(() => frozen.end());
    await frozen.query("begin; update rooms set host_key_hash = 'late'");
    await tamper("update nodes set expires_at = 0 where id = 'frozen'");

    await store.call('evictNode', 'frozen');
    const heir = new ClaimedRoom(store, await store.call('claimRoom', record.id, 'heir'));
    await expect(frozen.query('commit')).rejects.toThrow();
    expect((await heir.load()).record.hostKeyHash).toBe('hash');
  });

  test('refuses writes while the server is down, and goes on when it is back', async () => {
    const store = await Store.open((await prepare()).location, quiet);
    onTestFinished(() => store.close());
    const { storage } = await addRoom(store);
    await storage.commit([edits(edit(0, 1))]);
    await postgres.stop('SIGQUIT');
    await expect(storage.commit([edits(edit(0, 2))])).rejects.toMatchObject({ code: 'storage' });
    await postgres.start();
    await storage.commit([edits(edit(7, 2))]);
    expect(moments((await storage.load()).journal).join(' ')).toBe('0,1 7,2');
  });
});
