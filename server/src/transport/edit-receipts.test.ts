import { expect, test, vi } from 'vitest';
import { FakeClock } from '../../../test/support/fake-clock.ts';
import { EditReceipts } from './edit-receipts.ts';

test('an id lands once for each player, and what is forgotten shortens what is promised', async () => {
  const clock = new FakeClock();
  const receipts = new EditReceipts(clock);
  const land = vi.fn(async () => ({ generation: clock.now() }));
  await clock.advance(100);
  await receipts.once('ann', 'a', land);
  await clock.advance(50);
  expect(await receipts.once('ann', 'a', land)).toEqual({ generation: 100 });
  expect(await receipts.once('bob', 'a', land)).toEqual({ generation: 150 });
  expect(land).toHaveBeenCalledTimes(2);
  expect(receipts.remembersMs).toBe(150);
  for (let edit = 0; edit < 16_383; edit++) void receipts.once('bob', `${edit}`, async () => null);
  expect(receipts.remembersMs).toBe(50);
});
