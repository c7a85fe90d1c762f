import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { HistoryList, PAGE_EDITS } from './history-list.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function listOf(newest) {
  const room = { newest, answers: 0 };
  const list = new HistoryList(async ({ before = room.newest + 1, limit }) => {
    room.answers++;
    return Array.from({ length: Math.min(limit, before - 1) }, (_, at) => ({ id: before - 1 - at }));
  });
  list.show({});
  await vi.advanceTimersByTimeAsync(0);
  const add = async (count, waitMs = 0) => {
    room.newest += count;
    list.changed();
    await vi.advanceTimersByTimeAsync(waitMs);
  };
  return { room, list, add, top: () => list.entries.value[0].id };
}

test('of 100,000 edits it holds one page, and asks only when told of a change', async () => {
  const { room, list, add, top } = await listOf(100_000);
  await vi.advanceTimersByTimeAsync(60_000);
  expect([room.answers, list.entries.value.length]).toEqual([1, PAGE_EDITS]);
  await list.turn('older');
  await add(5);
  expect(top()).toBe(100_000 - PAGE_EDITS);
  await list.turn('newer');
  expect(top()).toBe(100_005);
});

test('new edits wait while the pointer moves over it, and while some are chosen', async () => {
  const { list, add, top } = await listOf(3);
  list.holdStill();
  await add(1, 1000);
  expect(top()).toBe(3);
  await vi.advanceTimersByTimeAsync(1000);
  list.choose([{ id: 2 }], true);
  await add(1000);
  expect([top(), [...list.chosen.value]]).toEqual([4, [2]]);
  list.choose([{ id: 2 }], false);
  await vi.advanceTimersByTimeAsync(0);
  expect(top()).toBe(1004);
});
