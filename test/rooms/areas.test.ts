import { describe, expect, test } from 'vitest';
import { sortCells } from '../support/plain-life.ts';
import { block, cellsOf, EVERYWHERE, each, hostedRoom, row } from './people-setup.ts';

const BOX = { x: -10, y: -10, width: 20, height: 20 };

test.each(['builder', 'guest'])("no command lets a %s change another's area", async (role) => {
  const {
    world,
    host,
    players: [ann, bob],
    done,
    codes,
    restart,
  } = await hostedRoom(['Ann', 'Bob']);
  await done(host.propose({ kind: 'step', generations: 1 }));
  await done(bob.draw(block(-8, -8)));
  const undone = await done(bob.draw(block(-4, -8)));
  await done(bob.undo());
  await done(host.setRole(bob.self.id, role));
  const { id } = await done(host.protect({ box: BOX, playerIds: [ann.self.id] }));
  const anns = await done(ann.draw(block(0, 0)));
  const before = await world.cells();
  const calls = {
    draw: () =>
      bob.draw([
        [30, 30],
        [9, 9],
      ]),
    roundTheTorus: () => bob.draw([[2 ** 32 - 10, 2 ** 32 - 10]]),
    erase: () => bob.draw([[0, 0]], false),
    clearBox: () => bob.edit({ clearBox: EVERYWHERE }),
    moveOut: () => bob.edit({ clear: cellsOf(block(0, 0)), set: cellsOf(block(40, 0)) }),
    paste: () => bob.edit({ set: cellsOf(block(9, -11)) }),
    undo: () => bob.propose({ kind: 'undo' }),
    redo: () => bob.propose({ kind: 'redo' }),
    revert: () => bob.propose({ kind: 'revert', edits: [anns.id] }),
    revertPerson: () => bob.propose({ kind: 'revert', playerId: ann.self.id }),
    reinstate: () => bob.propose({ kind: 'reinstate', edits: [undone.id] }),
    rewind: () => bob.propose({ kind: 'rewind', to: 0 }),
    goto: () => bob.propose({ kind: 'goto', generation: 0 }),
    ...(role === 'builder' && { clear: () => bob.propose({ kind: 'clear' }) }),
  };
  expect(await codes(calls)).toEqual(each(calls, 'protected'));
  await restart();
  expect(await codes(calls)).toEqual(each(calls, 'protected'));
  await expect(world.wait(bob.draw([[0, 5]]))).rejects.toThrow(
    'That area is protected: only Ann may edit there.',
  );
  expect(await world.cells()).toEqual(before);

  // The box of this edit holds the area, and none of its cells lies there.
  await done(
    bob.draw([
      [-11, -11],
      [10, 10],
      [10, 0],
      [0, -11],
    ]),
  );
  await done(bob.undo());
  await done(ann.undo());
  await done(host.draw([[5, 5]]));
  await done(host.unprotect(id));
  await done(bob.edit({ clearBox: BOX }));
  expect([await world.cells(), bob.areas.list]).toEqual([[], []]);
  expect(await world.refusal(host.unprotect(id))).toBe('not-found');
});

test('Life crosses an area, and of two areas the later counts', async () => {
  const {
    world,
    host,
    players: [ann, bob],
    done,
  } = await hostedRoom(['Ann', 'Bob']);
  await done(host.protect({ box: BOX, playerIds: [] }));
  await done(host.protect({ box: { x: 5, y: -10, width: 4, height: 4 }, playerIds: [ann.self.id] }));
  const glider = [
    [1, 0],
    [2, 1],
    [0, 2],
    [1, 2],
    [2, 2],
  ];
  await done(bob.draw(glider.map(([x, y]) => [x - 20, y - 20])));
  await done(bob.propose({ kind: 'step', generations: 80 }));
  expect(await world.cells()).toEqual(sortCells(glider));
  expect(await world.refusal(ann.draw(block(7, -8)))).toBe('accepted');
  expect(await world.refusal(ann.draw(block(8, -8)))).toBe('protected');
  await done(ann.rename('Anna'));
  expect(bob.areas.list.map(({ names }) => names)).toEqual([[], ['Anna']]);
});

test('a clear that passes after an area was made is refused', async () => {
  const {
    world,
    host,
    players: [ann, bob],
    done,
  } = await hostedRoom(['Ann', 'Bob'], { settings: { policy: 'vote' } });
  await done(host.draw(block(0, 0)));
  const clear = ann.propose({ kind: 'clear' }).catch(({ code }) => code);
  await done(host.protect({ box: BOX, playerIds: [] }));
  await done(bob.vote(true));
  expect([await world.wait(clear), await world.cells()]).toEqual(['protected', block(0, 0)]);
});

test('each player and each newcomer gets a plot of their own, until the torus is full', async () => {
  const {
    world,
    host,
    players: [ann, bob],
    join,
    done,
    restart,
  } = await hostedRoom(['Ann', 'Bob'], { size: [45, 30] });
  const plots = () =>
    host.areas.list.filter(({ plot }) => plot).map(({ names, box }) => `${names} ${box.x},${box.y}`);
  await done(host.protect({ box: { x: 16, y: 16, width: 1, height: 1 }, playerIds: [] }));
  await done(host.layOutPlots({ x: 0, y: 0, width: 10, height: 10 }));
  expect(plots()).toEqual(['Ann 0,0', 'Bob 14,0']);
  expect(await world.refusal(ann.draw([[14, 0]]))).toBe('protected');
  expect(await world.refusal(bob.draw([[14, 0]]))).toBe('accepted');
  ann.leave();
  await restart();
  for (const name of ['Cy', 'Ann', 'Dee', 'Eve', 'Fay']) await done(join(name));
  expect(plots()).toEqual(['Ann 0,0', 'Bob 14,0', 'Cy 0,14', 'Dee 28,0', 'Eve 28,14']);
  const fay = host.presence.players.find(({ name }) => name === 'Fay');
  expect(host.areas.withoutPlot).toEqual([fay.id]);
  await done(host.removeGuest(bob.self.id));
  await done(join('Gil'));
  expect(plots().at(-1)).toBe('Gil 14,0');
  await done(host.layOutPlots(null));
  await done(join('Hal'));
  expect([plots(), host.areas.list.length]).toEqual([[], 1]);
});

describe('plots', () => {
  const FIRST = { x: 0, y: 0, width: 10, height: 10 };
  const owners = ({ areas }) => areas.list.map(({ names, box }) => `${names} ${box.x},${box.y}`);

  test('keep their owner inside, but for other areas that are theirs', async () => {
    const { world, host, players, done, codes } = await hostedRoom(['Ann']);
    const [ann] = players;
    const { id } = await done(host.draw(block(11, 0)));
    await done(host.protect({ box: { ...FIRST, x: -50 }, playerIds: [ann.self.id] }));
    await done(host.layOutPlots(FIRST));
    const calls = {
      gap: () => ann.draw([[13, 0]]),
      across: () => ann.draw(row(2, 9, 5)),
      far: () => ann.draw([[-(2 ** 31), 2 ** 31 - 1]]),
      erase: () => ann.edit({ clearBox: { ...FIRST, width: 20 } }),
      revert: () => ann.propose({ kind: 'revert', edits: [id] }),
      label: () => ann.relabel({ add: [{ text: 'Mine', x: 11, y: 5 }] }),
      clear: () => ann.propose({ kind: 'clear' }),
    };
    expect(await codes(calls)).toEqual(each(calls, 'protected'));
    await expect(world.wait(calls.gap())).rejects.toThrow('That is outside your plot.');
    await done(ann.draw([...row(10, 0, 9), [-50, 0]]));
    await done(ann.propose({ kind: 'undo' }));
    await done(host.layOutPlots(null));
    await done(calls.gap());
  });

  test('bar a player for whom none was left from the gaps, but not from a plot that is unprotected', async () => {
    const { host, players, done, codes } = await hostedRoom(['Ann', 'Bob']);
    await done(host.layOutPlots({ x: 0, y: 0, width: 2 ** 31, height: 2 ** 31 }));
    const bob = players[1];
    expect(host.areas.withoutPlot).toEqual([bob.self.id]);
    const calls = { gap: () => bob.draw([[-1, 0]]), plot: () => bob.draw([[0, 0]]) };
    expect(await codes(calls)).toEqual(each(calls, 'protected'));
    await done(host.unprotect(host.areas.list[0].id));
    await done(calls.plot());
  });

  test('keep their owners when turned off and on, whoever has come and gone', async () => {
    const { host, players, join, done, restart } = await hostedRoom(['Ann', 'Bob', 'Cy']);
    await done(host.layOutPlots(FIRST));
    await done(host.layOutPlots(null));
    for (const player of players.slice(0, 2)) player.leave();
    await restart();
    for (const name of ['Dee', 'Ann']) await done(join(name));
    await done(host.layOutPlots(host.areas.lastPlots));
    expect(owners(host)).toEqual(['Ann 0,0', 'Bob 14,0', 'Cy 0,14', 'Dee 14,14']);
    await done(host.layOutPlots({ ...FIRST, x: 100 }));
    expect(owners(host)).toEqual(['Ann 100,0', 'Cy 114,0', 'Dee 100,14']);
  });

  test('stay unprotected when their owner comes back, and go to nobody else', async () => {
    const { host, players, join, done, restart } = await hostedRoom(['Ann']);
    await done(host.layOutPlots(FIRST));
    await done(host.unprotect(host.areas.list[0].id));
    players[0].leave();
    await restart();
    for (const name of ['Ann', 'Bob']) await done(join(name));
    expect([owners(host), host.areas.withoutPlot]).toEqual([['Bob 14,0'], []]);
  });
});
