// Rooms for the store's tests. The store never looks inside a blob, so these hold any bytes.
import { randomUUID } from 'node:crypto';
import { ClaimedRoom } from '@colife/server/store/claimed-room.ts';
import { openDatabase } from '@colife/server/store/open-database.ts';
import { connectionTo, OPERATIONS } from '@colife/server/store/operations.ts';
import { editsOf } from '@colife/shared/journal-batch.ts';
import { onTestFinished } from 'vitest';

export const quiet = { info() {}, warn() {}, error() {} };
export const notes = { name: 'Notes', author: null, comments: ['one'] };

export const bytes = (...values) => Uint8Array.from(values);
export const edit = (generation, sequence) => ({ generation, sequence, edit: bytes(1, sequence % 256) });
export const edits = (...list) => ({ kind: 'edits', edits: list });
export const checkpoint = (generation, sequence, state = bytes(2, generation % 256)) => ({
  kind: 'checkpoint',
  checkpoint: { generation, sequence, state },
});
export const snapshot = (id, name = id, state = bytes(3, 3, 3)) => ({
  kind: 'snapshot',
  info: { id, name, automatic: false, time: 5, generation: 6, population: 7 },
  state,
  notes,
});
export const moments = (list) =>
  list
    .flatMap((item) => (item.ends ? editsOf(item) : item))
    .map(({ generation, sequence }) => [generation, sequence]);

export function sampleRoom({ running = false, createdAt = 1_800_000_000_000, ...settings } = {}) {
  const summary = {
    rule: 'B3/S23',
    size: [2 ** 32, 9],
    generation: 0,
    population: 0,
    bounds: null,
    verdict: null,
  };
  const speed = { delayMs: 50, generationsPerStep: 1 };
  return {
    record: {
      id: randomUUID(),
      watchId: randomUUID(),
      viewId: randomUUID(),
      hostKeyHash: 'hash',
      createdAt,
      settings: {
        name: 'Room',
        policy: 'vote',
        listing: 'open',
        locked: false,
        keepRunning: false,
        ...settings,
      },
      progress: { summary, running, speed, runMs: 0, timeline: 1, pastDropped: false },
    },
    changes: [{ kind: 'new-timeline', notes }, checkpoint(0, 0)],
  };
}

/** The store's operations without its thread, which takes seconds to start from source. */
export async function openInThisThread(location, limits?) {
  const database = await openDatabase(location);
  const connection = connectionTo(database, limits);
  let closed: Promise<void>;
  const close = () => (closed ??= database.close());
  onTestFinished(close);
  const call = async (name, ...parameters) =>
    structuredClone(await OPERATIONS[name](connection, ...parameters));
  return { call, close };
}

/** Creates a room and loads it, for a node or for a server on its own. */
export async function addRoom(store, { node = null, address = undefined, ...options } = {}) {
  const { record, changes } = sampleRoom(options);
  await store.call('createRoom', { record, changes, address }, 1e6);
  const claim = node
    ? await store.call('claimRoom', record.id, node)
    : { roomId: record.id, tenure: 0, node };
  const storage = new ClaimedRoom(store, claim);
  await storage.load();
  return { record, claim, storage };
}
