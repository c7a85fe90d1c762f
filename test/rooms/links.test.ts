import { expect, test } from 'vitest';
import { hostedRoom } from './people-setup.ts';

const PIN = { x: 0, y: 0, width: 1, height: 1 };

test('whoever held a replaced host key becomes an ordinary player, whom the host can remove', async () => {
  const { world, host, join, done, restart } = await hostedRoom([]);
  const { hostKey } = world;
  const [thief, absent] = [await join('Thief', { hostKey }), await join('Absent', { hostKey })];
  absent.leave();
  await done(host.replaceLink('player'));
  const next = await done(host.replaceLink('host'));
  await world.clock.advance(1000);
  expect([host.self.host, thief.self.host, thief.status]).toEqual([true, false, 'online']);
  expect(await world.refusal(thief.replaceLink('host'))).toBe('forbidden');

  await restart();
  expect([host.self.host, thief.self.host]).toEqual([true, false]);
  expect(await world.refusal(join('Absent', { hostKey, link: world.room.id }))).toBe('not-found');
  expect((await join('Laptop', { hostKey: next })).self.host).toBe(true);
  for (const { self } of [thief, absent])
    expect(await world.refusal(host.removeGuest(self.id))).toBe('accepted');
});

test('a replaced link lets in nobody who is muted, nor tells them the new one', async () => {
  const { world, host, join, done } = await hostedRoom([]);
  const link = world.room.id;
  const [ann, here, gone] = [await join('Ann'), await join('Here'), await join('Gone')];
  for (const { self } of [here, gone]) await done(host.setRole(self.id, 'muted'));
  gone.leave();
  const next = await done(host.replaceLink('player'));
  expect([ann.access.playId, here.access.playId, here.closedBy?.code]).toEqual([next, link, 'not-found']);
  const codes = [];
  for (const name of ['Ann', 'Here', 'Gone']) codes.push(await world.refusal(join(name, { link })));
  expect(codes).toEqual(['accepted', 'not-found', 'not-found']);
});

test('a player can remove a label whose text is masked for them', async () => {
  const { world, host, players, done } = await hostedRoom(['Ann']);
  const [ann] = players;
  await done(host.relabel({ add: [{ text: `Key: ${world.hostKey}`, ...PIN }] }));
  expect(ann.labels).toMatchObject([{ text: 'Key: [host link]' }]);
  await done(ann.relabel({ remove: ann.labels }));
  expect(host.labels).toEqual([]);
});

test('a host key is masked also when it has been cut short', async () => {
  const { world, host, players, done } = await hostedRoom(['Ann']);
  for (const length of [31, 16]) await done(host.say(world.hostKey.slice(0, length)));
  await world.clock.advance(1000);
  expect(players[0].chat.slice(-2).map(({ text }) => text)).toEqual(['[host link]', '[host link]']);
});

test('ordinary long words, codes and hashes are not masked', async () => {
  const { host, join, done } = await hostedRoom([]);
  const spectator = await join('Eve', { spectate: true });
  const text = `xp15_4r4z4r4 xq4_27deee6 ${'0123456789abcdef'.repeat(4)} youtube.com/watch?v=abcdefghjkmn`;
  await done(host.say(text));
  expect(spectator.chat.at(-1).text).toBe(text);
});
