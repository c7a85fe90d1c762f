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

test('early comers leave places on the shelf, and taking off a twin leaves the other', async () => {
  const world = await World.create();
  const players = [];
  for (let count = 0; count < 8; count++) {
    const player = await world.join();
    players.push(player);
    let own = 0;
    while ((await world.refusal(player.shelve(`${own}`, GLIDER))) === 'accepted') own++;
    expect(own).toBeGreaterThan(0);
  }
  const [ann, bob] = players;
  const first = async () => (await world.wait(ann.shelf())).filter(({ name }) => name === '0');
  await world.wait(ann.unshelve((await first()).at(-1).id));
  expect((await first()).at(-1).by.id).toBe(bob.self.id);
});

test("a host key in a piece's name or cells is masked", async () => {
  const world = await World.create();
  const { hostKey } = world;
  const [host, ann] = [await world.join({ hostKey }), await world.join()];
  await world.wait(host.shelve(hostKey, `#C ${hostKey}\n${GLIDER}`));
  expect(await world.wait(ann.shelf())).toMatchObject([
    { name: '[host link]', rle: `#C [host link]\n${GLIDER}` },
  ]);
});
