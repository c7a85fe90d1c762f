// One person can make any number of tokens. These come from the address `home`, and a class from `school`.
import { RoomBoard } from '@colife/client/board/room-board.ts';
import { expect, test } from 'vitest';
import { screenOn } from './board-screens.ts';
import { block, hostedRoom, row } from './people-setup.ts';

const [HOME, SCHOOL] = [{ address: 'home' }, { address: 'school' }];
const HOUR_MS = 3_600_000;
const VOTING = { settings: { policy: 'vote' } };

async function joinAll(join, names, options) {
  const people = [];
  for (const name of names) people.push(await join(name, options));
  return people;
}

test.each([
  ['says no', false, block(0, 0).length],
  ['says yes', true, 0],
  ['lets the ballot run out', null, 0],
])(
  'three tokens cannot revert the edit of an idle host before the host %s',
  async (_, answer, population) => {
    const { world, host, join, done } = await hostedRoom([], VOTING);
    const { id } = await done(host.draw(block(0, 0)));
    await world.clock.advance(120_000);
    const [first, ...others] = await joinAll(join, ['A', 'B', 'C'], HOME);
    const outcome = first.propose({ kind: 'revert', edits: [id] });
    await world.clock.advance(50);
    for (const other of others) await done(other.vote(true));
    expect(host.ballot).toMatchObject({ yes: 3, voters: 4 });
    if (answer !== null) await done(host.vote(answer));
    expect(host.ballot === null).toBe(answer !== null);
    expect([(await done(outcome)).passed, host.population]).toEqual([population === 0, population]);
  },
);

test("a token that is newer than a ballot has no vote in it, and a host's no to a step is one vote", async () => {
  const { world, host, players, join, done } = await hostedRoom(['Ann', 'Bob', 'Old'], VOTING);
  const [ann, bob, old] = players;
  old.leave();
  await world.clock.advance(20);
  const step = { kind: 'step', generations: 1 };
  const outcome = ann.propose(step);
  await world.clock.advance(50);
  const { id } = host.ballot;
  const fresh = await join('Fresh');
  for (const attempt of [() => fresh.vote(true), () => fresh.vote(false), () => fresh.propose(step)])
    expect(await world.refusal(attempt())).toBe('forbidden');
  await done(host.vote(false));
  await done((await join('Old')).vote(true));
  expect(host.ballot).toMatchObject({ yes: 2, no: 1, voters: 4 });
  await done(bob.vote(true));
  await done(outcome);
  expect(fresh.chat.at(-1).ballot).toEqual({ id, result: 'passed, 3 to 1' });
});

test('two quick presses of Step that lead to a ballot move one generation', async () => {
  const { world, host, players, done } = await hostedRoom(['Ann'], VOTING);
  const { model } = await screenOn(new RoomBoard(players[0]), world.clock);
  const pressTwice = () =>
    Promise.all([0, 1].map(() => model.proposeInTurn(() => ({ kind: 'step', generations: 1 }))));
  const presses = pressTwice();
  await world.clock.advance(50);
  await done(host.vote(true));
  await done(presses);
  expect(host.generation).toBe(1);
  // The move may now be repeated without a ballot, and presses add up.
  await done(pressTwice());
  expect(host.generation).toBe(3);
});

test("a removal keeps an address's newcomers out for an hour, also after a restart", async () => {
  const { world, host, join, done, restart } = await hostedRoom([]);
  const [sister, vic] = await joinAll(join, ['Sister', 'Vic'], HOME);
  sister.leave();
  await world.clock.advance(6000);
  await done(host.removeGuest(vic.self.id));
  await restart();
  const tries = [
    ['Vic 2', HOME],
    ['Sister', HOME],
    ['Pupil', SCHOOL],
    ['Onlooker', { ...HOME, spectate: true }],
  ];
  const codes = [];
  for (const [name, options] of tries) codes.push(await world.refusal(join(name, options)));
  expect(codes).toEqual(['forbidden', 'accepted', 'accepted', 'accepted']);
  expect(JSON.stringify(world.storage.room.documents)).not.toContain('home');
  await world.clock.advance(HOUR_MS);
  expect(await world.refusal(join('Vic 2', HOME))).toBe('accepted');
});

test('a class is covered only if the moderator asks, and until the person is let back', async () => {
  const { world, host, join, done } = await hostedRoom([]);
  const [, bob, cat] = await joinAll(join, ['Ann', 'Bob', 'Cat'], SCHOOL);
  await done(host.removeGuest(bob.self.id));
  expect(await world.refusal(join('Late', SCHOOL))).toBe('accepted');
  await done(host.removeGuest(cat.self.id, 'future'));
  expect(await world.refusal(join('Later', SCHOOL))).toBe('forbidden');
  await done(host.letBack(cat.self.id));
  expect(await world.refusal(join('Later', SCHOOL))).toBe('accepted');
});

test('a fresh token escapes neither muting nor a spent budget', async () => {
  const { world, host, join, done } = await hostedRoom([]);
  await done(host.configure({ newcomerRole: 'guest' }));
  const vic = await join('Vic', HOME);
  await done(vic.draw(row(200)));
  const [second, pupil] = [await join('Vic 2', HOME), await join('Pupil', SCHOOL)];
  expect(await world.refusal(second.draw(row(100, 0, 5)))).toBe('over-budget');
  expect(await world.refusal(pupil.draw(row(100, 0, 5)))).toBe('accepted');
  second.leave();
  await world.clock.advance(20);

  await done(host.setRole(vic.self.id, 'muted'));
  const [third, fourth] = await joinAll(join, ['Vic 3', 'Vic 4'], HOME);
  expect(await world.refusal(third.say('ha'))).not.toBe('accepted');
  await done(host.setRole(fourth.self.id, 'builder'));
  const roles = () => [vic, third, fourth].map(({ self }) => self.role);
  expect(roles()).toEqual(['muted', 'muted', 'builder']);
  await world.clock.advance(HOUR_MS);
  expect(roles()).toEqual(['muted', 'guest', 'builder']);
});

test("one action takes back all that an address's fresh tokens did, the names of their snapshots too", async () => {
  const { world, host, join, done, restart } = await hostedRoom([]);
  const own = await done(host.draw(block(0, 0)));
  await done(host.saveSnapshot('Mine'));
  const [friend, a, b, c] = await joinAll(join, ['Friend', 'A', 'B', 'C'], HOME);
  await done(host.setRole(friend.self.id, 'builder'));
  await done(friend.draw(block(10, 0)));
  await done(a.propose({ kind: 'revert', edits: [own.id] }));
  const scrawl = await done(a.draw(block(20, 0)));
  await done(b.propose({ kind: 'revert', edits: [scrawl.id] }));
  await done(b.say('ha'));
  await done(b.saveSnapshot('Rude'));
  await done(c.draw(block(30, 0)));
  await done(c.rename('Saint'));
  expect((await done(host.history()))[0]).toMatchObject({ author: { name: 'C' }, renamedTo: 'Saint' });
  for (const token of [a, b, c]) token.leave();
  await world.clock.advance(6000);
  await restart();

  const { recent } = await done(host.neighbours(c.self.id));
  expect(recent.map(({ name }) => name)).toEqual(['A', 'B']);
  const version = host.state.snapshotsVersion;
  expect(await done(host.removeVandal(c.self.id, 'recent'))).toEqual({ edits: 1, lines: 1 });
  expect(new Set((await world.cells()).map(String))).toEqual(
    new Set([...block(0, 0), ...block(10, 0)].map(String)),
  );
  expect(host.state.snapshotsVersion).not.toBe(version);
  await restart();
  expect((await done(host.snapshots())).map(({ name }) => name)).toEqual([
    'Saved by someone who was removed',
    'Mine',
  ]);
  expect([await world.refusal(join('A', SCHOOL)), friend.status]).toEqual(['removed', 'online']);
});
