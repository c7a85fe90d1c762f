import { expect, test } from 'vitest';
import { ClaimedRoom } from './claimed-room.ts';
import { claimLost } from './room-writes.ts';

test("a write that fails because the room is being deleted waits for the deletion's answer", async () => {
  let finishDeletion = () => {};
  const answers = {
    write: () => Promise.reject(claimLost()),
    deleteRoom: () => new Promise((resolve) => (finishDeletion = resolve)),
  };
  const room = new ClaimedRoom({ call: (name) => answers[name]() }, { roomId: 'room' });
  const told = [];
  const both = [
    room.commit([{ kind: 'delete-room' }]).then(() => told.push('deleted')),
    room.commit([]).catch(() => told.push('lost')),
  ];
  room.watcher = { usage: () => undefined, claimLost: () => new Promise(setImmediate) };
  for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
  finishDeletion();
  await Promise.all(both);
  expect(told).toEqual(['deleted', 'lost']);
});
