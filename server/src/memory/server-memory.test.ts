import { expect, test } from 'vitest';
import { MemoryAccount } from './account.ts';
import { ServerMemory } from './server-memory.ts';

const MEBIBYTE = 2 ** 20;

test('the large leave a quarter, of which the small can take nearly all', async () => {
  const memory = new ServerMemory(1024 * MEBIBYTE);
  const reserve = (mebibytes) => memory.reserve(memory.openAccount(), mebibytes * MEBIBYTE);
  await expect(reserve(769)).rejects.toMatchObject({ code: 'too-large' });
  await reserve(768);
  await expect(reserve(16)).rejects.toMatchObject({ code: 'full', message: /1,024 MiB \(--memory-mib\)/ });
  for (let room = 0; room < 240; room++) await reserve(1);
  await expect(reserve(1)).rejects.toMatchObject({ code: 'full' });
  await reserve(0.25);
});

test('an account that grows by small things does not take the last of the memory', async () => {
  const memory = new ServerMemory(100 * MEBIBYTE);
  const journal = memory.openAccount();
  while (journal.take(10_000, 10_000));
  expect(Math.round(journal.held / MEBIBYTE)).toBe(80);
  await memory.reserve(memory.openAccount(), MEBIBYTE);
});

test('as many idle rooms unload as are needed, and none for what can never fit', async () => {
  const memory = new ServerMemory(400 * MEBIBYTE);
  const idle = [1, 2, 3].map(() => memory.openAccount());
  for (const account of idle) await memory.reserve(account, 100 * MEBIBYTE);
  memory.unloadIdleRoom = async () => {
    idle[0]?.close();
    return idle.shift() !== undefined;
  };
  await expect(memory.reserve(memory.openAccount(), 301 * MEBIBYTE)).rejects.toThrow(/too large/);
  expect(idle).toHaveLength(3);
  await memory.reserve(memory.openAccount(), 150 * MEBIBYTE);
  expect([idle.length, memory.used]).toEqual([1, 250 * MEBIBYTE]);
});

test('closing an account gives back what another thread held, whatever that does afterwards', () => {
  const memory = new ServerMemory(MEBIBYTE);
  const account = memory.openAccount();
  const inWorker = new MemoryAccount(structuredClone(account.shared));
  inWorker.take(1000, 1000);
  expect(memory.used).toBe(1000);
  account.close();
  inWorker.take(500, 1500);
  inWorker.count(-1500);
  account.close();
  expect(memory.used).toBe(0);
});

test("other rooms' tables make way, the largest first, and only as far as needed", async () => {
  const memory = new ServerMemory(400 * 2 ** 20);
  const rooms = [60, 100, 80].map((mebibytes) => {
    const account = memory.openAccount();
    account.count(mebibytes * 2 ** 20);
    memory.caches.set(account, async () => account.count(-account.held));
    return account;
  });
  await memory.reserve(rooms[0], 100 * 2 ** 20);
  expect(rooms.map(({ held }) => held / 2 ** 20)).toEqual([160, 0, 80]);
});

test("an address's large rooms have a quarter together, and its small rooms and other addresses go on", async () => {
  const memory = new ServerMemory(512 * MEBIBYTE);
  const open = async (address, mebibytes) => {
    const account = memory.openAccount(address);
    await memory.reserve(account, mebibytes * MEBIBYTE);
    return account;
  };
  const [first] = [await open('greedy', 45), await open('greedy', 45)];
  await expect(open('greedy', 45)).rejects.toMatchObject({ code: 'full', message: /128 MiB together/ });
  await open('greedy', 1);
  await open('another', 200);
  memory.unloadIdleRoom = async () => (first.held > 0 ? (first.close() ?? true) : false);
  await open('greedy', 45);
  expect([first.held, memory.used]).toEqual([0, 291 * MEBIBYTE]);
});

test('a stored room opens into the last quarter, but only on a server that is nearly empty', async () => {
  const memory = new ServerMemory(400 * MEBIBYTE);
  const [room, other] = [memory.openAccount(), memory.openAccount()];
  const open = () => room.whileOpening(() => memory.reserve(room, 320 * MEBIBYTE));
  other.count(60 * MEBIBYTE);
  await expect(open()).rejects.toMatchObject({ code: 'full' });
  other.count(-20 * MEBIBYTE);
  await expect(memory.reserve(room, 320 * MEBIBYTE)).rejects.toMatchObject({ code: 'too-large' });
  await open();
  expect(memory.used).toBe(360 * MEBIBYTE);
});
