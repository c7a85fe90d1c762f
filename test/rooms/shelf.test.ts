import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { expect, test } from 'vitest';
import { GLIDER, World } from './world.ts';

test('the shelf outlasts a clear and a restart, and nobody takes the place of another', async () => {
  const world = await World.create({ settings: { policy: 'anyone' } });
  const [ann, bob] = [await world.join({ name: 'Ann' }), await world.join()];
  const long = `${'o$'.repeat(4000)}o!`;
  await world.wait(ann.shelve('Pole', long));
  await world.wait(ann.shelve('Pole', long));
  await world.clock.advance(500);
  expect(bob.state.shelfVersion).toBe(1);
  for (let count = 0; count < LIMITS.shelvedPerPlayer; count++)
    await world.wait(bob.shelve(`${count}`, GLIDER));
  const [pole] = (await world.wait(bob.shelf())).slice(-1);
  const refusals = [
    () => bob.shelve('More', GLIDER),
    () => bob.unshelve(pole.id),
    () => ann.shelve('Long', long + long),
  ];
  const codes = [];
  for (const call of refusals) codes.push(await world.refusal(call()));
  expect(codes).toEqual(['full', 'forbidden', 'bad-request']);

  await world.wait(ann.propose({ kind: 'clear' }));
  await world.wait(bob.draw([[0, 0]]));
  await world.reopen();
  const host = await world.join({ hostKey: world.hostKey });
  expect(await world.wait(host.shelf())).toHaveLength(LIMITS.shelvedPerPlayer + 1);
  await world.wait(host.removeVandal(bob.self.id));
  expect(await world.wait(host.shelf())).toMatchObject([{ name: 'Pole', rle: long, by: { name: 'Ann' } }]);
  await world.wait(host.unshelve(pole.id));
  expect(await world.wait(host.shelf())).toEqual([]);
});
