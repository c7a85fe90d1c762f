import { expect, test } from 'vitest';
import { hostedRoom } from './people-setup.ts';
import { socketOf } from './world.ts';

const HERE = { x: 100, y: -40, width: 60, height: 30 };
const THERE = { x: -900, y: 7, width: 20, height: 10 };

test("a presenter's view reaches players, spectators and latecomers, and follows its moves", async () => {
  const { world, host, players, join, done } = await hostedRoom(['Ann']);
  const everyone = [...players, await join('Sam', { spectate: true })];
  expect(await world.refusal(host.present())).toBe('bad-request');
  await done(host.view(HERE));
  await done(host.present());
  everyone.push(await join('Late'));
  for (const { presentation } of everyone)
    expect(presentation).toMatchObject({ playerId: host.self.id, name: 'Host', view: HERE });

  const { id } = host.presentation;
  await done(players[0].view({ ...THERE, x: 5 }));
  await done(host.view(THERE));
  await world.clock.advance(250);
  for (const { presentation } of everyone) expect(presentation).toMatchObject({ id, view: THERE });
  await done(host.present());
  expect(players[0].presentation.id).not.toBe(id);
  await done(host.present(false));
  for (const { presentation } of everyone) expect(presentation).toBeNull();
});

test('a presentation reaches the broadcast too', async () => {
  const { world, host, done } = await hostedRoom([]);
  const viewer = await world.join({ broadcast: true });
  await done(host.view(HERE));
  await done(host.present());
  await done(host.view(THERE));
  await world.clock.advance(5000);
  expect(viewer.presentation).toMatchObject({ name: 'Host', view: THERE });
});

test('only hosts and moderators present, and no longer than they are that and are here', async () => {
  const { world, host, players, done } = await hostedRoom(['Ann', 'Bob']);
  const [ann, bob] = players;
  await done(ann.view(HERE));
  expect(await world.refusal(ann.present())).toBe('forbidden');
  for (const end of [() => host.setRole(ann.self.id, 'builder'), async () => ann.leave()]) {
    await done(host.setRole(ann.self.id, 'moderator'));
    await done(ann.present());
    expect(bob.presentation.name).toBe('Ann');
    await done(end());
    expect(bob.presentation).toBeNull();
  }
});

test('a spectator asks to play, and only the host hears of it and can say yes', async () => {
  const { world, host, players, done } = await hostedRoom(['Ann']);
  const sam = await world.join({ name: 'Sam', token: 'Sam', spectate: true });
  await done(sam.askToPlay('Samira'));
  await done(sam.askToPlay('Samira'));
  expect(host.access.playRequests).toEqual({ first: [{ id: sam.self.id, name: 'Samira' }], count: 1 });
  expect(players[0].access.playRequests).toBeUndefined();
  expect(sam.access.ownRequest).toBe('waiting');
  expect(await world.refusal(players[0].askToPlay())).toBe('bad-request');
  expect(await world.refusal(players[0].decline(sam.self.id))).toBe('forbidden');

  await done(host.invite(sam.self.id));
  expect((await done(host.people())).spectators).toMatchObject([{ id: sam.self.id, invited: true }]);
  expect([sam.access.ownRequest, host.access.playRequests]).toEqual([undefined, undefined]);
});

test('a request ends with a no, which holds for a minute, or when it is taken back or its spectator leaves', async () => {
  const { world, host, done } = await hostedRoom([]);
  const askers = [];
  for (const name of ['A', 'B', 'C', 'D', 'E']) {
    askers.push(await world.join({ name, token: name, spectate: true }));
    await done(askers.at(-1).askToPlay());
  }
  const [a, b, c, d] = askers;
  await done(host.decline(a.self.id));
  await done(b.askToPlay(null));
  c.leave();
  await world.clock.advance(20);
  expect(host.access.playRequests.first.map(({ name }) => name)).toEqual(['D', 'E']);
  expect(a.access.ownRequest).toBe('declined');
  expect(await world.refusal(a.askToPlay())).toBe('too-fast');
  await done(host.decline(null));
  expect([d.access.ownRequest, host.access.playRequests]).toEqual(['declined', undefined]);

  await world.clock.advance(60_000);
  await done(a.askToPlay());
  expect(host.access.playRequests.count).toBe(1);
  host.leave();
  await world.clock.advance(20);
  expect(await world.refusal(b.askToPlay())).toBe('not-found');
});

test('a presentation and a request to play outlast a short drop, but not one who stays away', async () => {
  const { world, host, players, join, done } = await hostedRoom(['Ann']);
  const [[ann], sam] = [players, await join('Sam', { spectate: true })];
  const projector = await join('Host', { hostKey: world.hostKey });
  await done(projector.view({ ...HERE, x: 0 }));
  await done(sam.askToPlay());
  await done(host.view(HERE));
  await done(host.present());
  const { id } = ann.presentation;
  const seen = new Set();
  ann.on('presentation', (presentation) => seen.add(presentation?.id));
  for (const person of [projector, host, sam]) socketOf(person).cut();
  await world.clock.advance(30_000);
  await done(host.view(THERE));
  await world.clock.advance(250);
  expect([[...seen], ann.presentation.view]).toEqual([[id], THERE]);
  expect([sam.access.ownRequest, host.access.playRequests.count]).toEqual(['waiting', 1]);

  // The server hears of a drop, and they do not come back.
  for (const person of [host, sam]) socketOf(person).close(false);
  for (const person of [host, sam]) person.leave();
  await world.clock.advance(10_100);
  expect([ann.presentation, projector.access.playRequests]).toEqual([null, undefined]);
});
