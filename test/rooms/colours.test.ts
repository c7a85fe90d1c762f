import { Cells } from '@colife/shared/cells/cells.ts';
import { stateAt, withColour } from '@colife/shared/cells/states.ts';
import { describe, expect, test } from 'vitest';
import { expectToShow, FIELD, plainWorld, SIZE, soupAt } from '../support/coloured-rooms.ts';
import { socketOf, World } from './world.ts';

const ANYONE = { policy: 'anyone' } as const;
const BLOCK = [
  [5, 5],
  [6, 5],
  [5, 6],
  [6, 6],
];

async function viewers(world, ...options) {
  const guests = [];
  for (const each of options) {
    guests.push(await world.join(each));
    await world.wait(guests.at(-1).view(FIELD));
  }
  return guests;
}

describe.each([true, false])('with wrap %s, tiles and a mirror show', (wrap) => {
  test.each(['B3/S23', '345/2/4', 'LifeHistory'])('%s as it is cell by cell', async (rule) => {
    const world = await World.create({ rule, size: SIZE, wrap, settings: { ...ANYONE, colours: true } });
    const guests = await viewers(world, { colour: 2, mirror: false }, { colour: 7, mirror: true });
    const plain = plainWorld(rule, wrap);
    for (const [round, guest] of [...guests, ...guests].entries()) {
      const cells = soupAt(round);
      const state = [1, 1, 3, 6][round] % plain.rule.states || 1;
      for (const [x, y] of cells) plain.set(x, y, state, rule === 'B3/S23' ? guest.self.colour : null);
      await world.wait(guest.drawState(cells, state));
      await world.wait(guest.propose({ kind: 'step', generations: 7 }));
      plain.step(7);
      await world.clock.advance(200);
      for (const each of guests) expectToShow(each, plain);
    }
    const read = await world.wait(guests[0].read(FIELD));
    expect(plain.list().filter(([x, y, state]) => stateAt(read, x, y) !== state)).toEqual([]);
    expect(guests.map(({ mirroring, state, picture }) => [mirroring, state.wrap, picture.wrap])).toEqual([
      [false, wrap, wrap],
      [true, wrap, wrap],
    ]);
    expect(guests.flatMap((guest) => socketOf(guest).commands)).not.toContain('resync');
  });
});

test('colours that a host turns on outlast a rewind, a revert, a restart, a clear and a restore', async () => {
  const world = await World.create({ size: SIZE, wrap: false, settings: ANYONE });
  const [host, ben] = await viewers(
    world,
    { hostKey: world.hostKey, colour: 1 },
    { colour: 4, mirror: false },
  );
  async function expectColourOfNewBlock(colour) {
    const { id } = await world.wait(ben.draw(BLOCK));
    expect([ben.colourAt(5, 5), ben.picture.scores[4], ben.state.wrap]).toEqual([
      colour,
      colour ? 4 : 0,
      false,
    ]);
    return id;
  }
  await expectColourOfNewBlock(null);
  await world.wait(host.propose({ kind: 'step', generations: 10 }));
  expect(await world.refusal(ben.configure({ colours: true }))).toBe('forbidden');
  await world.wait(host.configure({ colours: true }));
  const first = await expectColourOfNewBlock(4);
  expect((await world.wait(ben.history()))[0]).toMatchObject({ added: 4, removed: 0 });

  await world.wait(host.draw(BLOCK.map(([x, y]) => [x + 20, y])));
  await world.wait(host.propose({ kind: 'revert', edits: [first] }));
  expect([host.colourAt(5, 5), host.colourAt(25, 5)]).toEqual([null, 1]);
  await world.wait(host.propose({ kind: 'rewind', to: 3 }));
  await expectColourOfNewBlock(4);
  const snapshot = await world.wait(host.saveSnapshot('Kept'));

  await world.reopen();
  await world.clock.advance(10_000);
  expect([ben.status, ben.self.colour, ben.colourAt(5, 5)]).toEqual(['online', 4, 4]);
  await world.wait(host.propose({ kind: 'clear' }));
  await expectColourOfNewBlock(4);
  const { uploadId } = await world.wait(world.room.addUpload(Buffer.from('2o$2o!')));
  await world.wait(host.propose({ kind: 'load', uploadId }));
  await expectColourOfNewBlock(4);
  await world.wait(host.propose({ kind: 'restore', snapshotId: snapshot.id }));
  expect([host.colourAt(5, 5), host.population, host.state.wrap]).toEqual([4, 4, false]);
});

test('a team shares a colour, nobody draws in another, and colours show when zoomed out', async () => {
  const world = await World.create({ settings: { colours: true } });
  const [ada, ben] = await viewers(world, { colour: 3 }, { mirror: false });
  expect(await world.refusal(ben.pickColour(8))).toBe('bad-request');
  await world.wait(ben.pickColour(3));
  await world.wait(ben.edit({ set: withColour(Cells.fromCells(BLOCK), 6) }));
  await world.wait(ada.draw([[40, 40]]));
  expect(ada.presence.players.map(({ colour }) => colour)).toEqual([3, 3]);
  expect(ada.picture.scores).toEqual([0, 0, 0, 5, 0, 0, 0, 0]);
  for (const guest of [ada, ben]) {
    await world.wait(guest.view({ ...FIELD, level: 4 }));
    expect([guest.colourAt(15, 15), guest.colourAt(16, 15)]).toEqual([3, null]);
  }
});

test('the graph has the scores, and a spectator of a running soup costs under 2 KB a second', async () => {
  const world = await World.create({ size: SIZE, settings: { ...ANYONE, colours: true } });
  const players = await viewers(world, ...[0, 1, 2, 3].map((colour) => ({ colour })));
  const plain = plainWorld('B3/S23', true);
  for (const [colour, player] of players.entries()) {
    for (const [x, y] of soupAt(colour)) plain.set(x, y, 1, colour);
    await world.wait(player.draw(soupAt(colour)));
  }
  for (const player of players.slice(1)) player.leave();
  await world.wait(players[0].propose({ kind: 'run' }));
  await world.clock.advance(5000);
  const [spectator] = await viewers(world, { spectate: true });
  const { events } = socketOf(spectator);
  events.length = 0;
  await world.clock.advance(10_000);
  const graph = await world.wait(spectator.graph());
  expect(spectator.generation).toBeGreaterThan(250);
  expect(JSON.stringify([events, graph]).length / 10).toBeLessThan(2000);

  expect(graph.scores.length).toBeGreaterThan(32);
  for (const [generation, ...scores] of graph.scores.slice(0, 10)) {
    plain.step(generation - plain.generation);
    const counts = [0, 1, 2, 3].map((colour) => plain.list().filter((cell) => cell[3] === colour).length);
    expect([...scores, 0, 0, 0, 0].slice(0, 4)).toEqual(counts);
  }
});

test('a ballot says what a rule does to the states', async () => {
  const world = await World.create({ rule: "Brian's Brain" });
  const [ada, ben] = await viewers(world, {}, {});
  void ada.propose({ kind: 'rule', rule: 'Life' });
  await world.clock.advance(100);
  expect(ben.ballot.effect).toMatch(/^Dying cells are removed/);
});

test('walls count against a budget and stay out of protected areas, and nothing lies beyond a plane', async () => {
  const world = await World.create({ rule: 'LifeHistory:P70,45' });
  const [host] = await viewers(world, { hostKey: world.hostKey });
  await world.wait(host.configure({ newcomerRole: 'guest', guestCells: 3 }));
  await world.wait(host.protect({ box: { x: 20, y: 20, width: 5, height: 5 }, playerIds: [] }));
  const [guest] = await viewers(world, {});
  expect(await world.refusal(guest.drawState(BLOCK, 6))).toBe('over-budget');
  expect(await world.refusal(guest.drawState([[21, 21]], 6))).toBe('protected');
  expect(await world.refusal(guest.drawState([[1, 1]], 7))).toBe('bad-request');
  expect(await world.refusal(guest.draw([[-1, 1]]))).toBe('bad-request');
  await world.wait(guest.drawState([[69, 1]], 6));
  expect([guest.stateAt(69, 1), guest.stateAt(-1, 1), guest.population]).toEqual([6, 0, 0]);
  await world.wait(guest.edit({ clearBox: FIELD }));
  expect(guest.stateAt(69, 1)).toBe(0);
  await world.wait(guest.undo());
  expect(guest.stateAt(69, 1)).toBe(6);
});

test('a change to a rule that few can read goes by its name', async () => {
  const world = await World.create();
  const ann = await world.join({ name: 'Ann' });
  await world.wait(ann.propose({ kind: 'rule', rule: '/2/3' }));
  await world.clock.advance(1000);
  expect(ann.chat.at(-1).text).toContain("the rule to Brian's Brain");
});
