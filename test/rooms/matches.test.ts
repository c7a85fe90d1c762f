import { onBehalfOf } from '@colife/server/memory/requester.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { COURSE } from '@colife/shared/game/course.ts';
import { cellsOfRle } from '@colife/shared/game/pieces.ts';
import { shifted } from '@colife/shared/game/zones.ts';
import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import { expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { sortCells } from '../support/plain-life.ts';
import { socketOf, World } from './world.ts';

const [BLOCK, BLINKER, R] = ['2o$2o!', '$3o!', 'b2o$2o$bo!'];

async function gather(changes = {}, count = 2, options = {}) {
  const game = { ...DEFAULT_GAME, generations: 10, rounds: 2, ...changes };
  const world = await World.create({ size: [42, 42], ...options, settings: { policy: 'anyone', game } });
  const players = [];
  for (let colour = 0; colour < count; colour++)
    players.push(
      await world.join({ name: `P${colour}`, colour, hostKey: colour ? undefined : world.hostKey }),
    );
  const until = async (isSo) => {
    for (let waited = 0; !isSo(); waited += 50) {
      expect(waited).toBeLessThan(120_000);
      await world.clock.advance(50);
    }
  };
  const phase = (player, name, number = 1) =>
    until(() => player.status === 'online' && player.round?.phase === name && player.round.number === number);
  const enter = (player, rle, options) =>
    world.wait(player.enter(shifted(cellsOfRle(rle), player.round.zone), options));
  await world.wait(players[0].propose({ kind: 'round' }));
  await phase(players.at(-1), 'placing');
  return { world, players, until, phase, enter };
}

const scoresIn = ({ round }) => round.results.map(({ score }) => score);

test('a duel carries its board over, has a winner, and a rematch starts clean with a latecomer', async () => {
  const { world, players, phase, enter } = await gather();
  const [ann, bob] = players;
  const late = await world.join({ colour: 2 });
  const watcher = await world.join({ broadcast: true });
  expect(late.round.zone).toBeNull();
  expect(await world.refusal(late.enter([[0, 0]]))).toBe('forbidden');
  await enter(ann, R);
  await enter(ann, BLOCK);
  await enter(bob, BLINKER);
  await phase(ann, 'over');
  expect(scoresIn(ann)).toEqual([4, 3]);
  await phase(bob, 'placing', 2);
  await enter(ann, '6$6b2o$6b2o!', { ready: false });
  await world.wait(bob.enter([]));
  await world.clock.advance(20_000);
  expect(bob.round).toMatchObject({ phase: 'placing', ready: [bob.self.id] });
  await phase(watcher, 'over', 2);
  expect(watcher.round.seats.map(({ total }) => total)).toEqual([12, 6]);
  expect(watcher.round.winners).toEqual([ann.self.id]);
  expect((await world.wait(ann.history())).map(({ author }) => author.name)).toEqual(['P0', 'P1', 'P0']);

  await world.wait(bob.propose({ kind: 'round' }));
  await phase(late, 'placing');
  expect(late.round).toMatchObject({ match: 2, zone: { width: 10 }, ready: [] });
  expect(await world.cells()).toEqual([]);
  expect(await world.wait(ann.entry())).toEqual([]);
  await enter(ann, R);
  const { match, rows } = await world.wait(ann.results());
  expect([match, rows.map(({ entry }) => entry.length)]).toEqual([1, [4, 3, 4, 0]]);
});

test('nothing shows an entry before the round closes, and nothing gets round the referee', async () => {
  const { world, players, enter } = await gather();
  const [ann, bob] = players;
  const { zone } = bob.round;
  const watcher = await world.join({ broadcast: true });
  await world.wait(ann.view(ann.round.arena));
  const heard = [];
  for (const event of ['round', 'pointers', 'chat', 'state'])
    ann.on(event, (value) => heard.push([event, value]));
  await enter(bob, R, { ready: false });
  bob.point({ cursor: zone, selection: zone, ghost: { alive: true, path: [zone.x, zone.y] } });
  await world.clock.advance(1000);
  expect(heard.filter(([event]) => event !== 'pointers')).toEqual([]);
  expect(ann.pointers.filter(({ cursor, selection, ghost }) => cursor ?? selection ?? ghost)).toEqual([]);
  await enter(bob, R);
  expect(heard.at(-1)[1]).toEqual({ ...ann.round, results: null, ready: [bob.self.id] });
  expect([ann.population, await world.cells(), await world.wait(ann.history())]).toEqual([0, [], []]);
  expect([await world.wait(ann.entry()), await world.wait(ann.results())]).toEqual([[], null]);
  await world.clock.advance(6000);
  expect([watcher.population, watcher.round.ready]).toEqual([0, [bob.self.id]]);
  expect(await world.wait(bob.entry())).toEqual(shifted(cellsOfRle(R), zone));

  expect(await world.refusal(ann.enter([[zone.x, zone.y]]))).toBe('protected');
  expect(await world.refusal(bob.enter(shifted(cellsOfRle('7o$6o!'), zone)))).toBe('over-budget');
  const snapshot = await world.wait(ann.saveSnapshot('Now'));
  const { uploadId } = await world.wait(
    world.room.addUpload(Buffer.from('x = 3, y = 1, rule = B3/S23:T9,9\n3o!')),
  );
  const tries = [
    ann.draw([[1, 1]]),
    bob.draw([[zone.x, zone.y]]),
    bob.relabel({ add: [{ text: 'Cover', ...ann.round.zone }] }),
    ann.configure({ game: null }),
    ann.removeVandal(bob.self.id),
    ...['run', 'pause', 'clear', 'undo', 'redo', 'round', 'restart'].map((kind) => ann.propose({ kind })),
    ...['replay', 'rewind'].map((kind) => bob.propose({ kind, to: 0 })),
    ann.propose({ kind: 'restore', snapshotId: snapshot.id }),
    ann.propose({ kind: 'load', uploadId }),
    ann.propose({ kind: 'step', generations: 1 }),
    ann.propose({ kind: 'rule', rule: 'B2/S' }),
  ];
  expect(new Set(await world.wait(Promise.all(tries.map((each) => each.catch(({ code }) => code)))))).toEqual(
    new Set(['locked']),
  );
  expect(await world.refusal(bob.stopMatch())).toBe('forbidden');

  await world.wait(ann.stopMatch());
  expect(ann.round).toMatchObject({ phase: 'over', winners: [], results: null });
  expect(await world.cells()).toEqual([]);
  expect(await world.refusal(ann.draw([[1, 1]]))).toBe('accepted');
});

test('a challenge and a template keep what the host drew at the start, and a duel does not', async () => {
  for (const kind of ['still-life', 'duel']) {
    const game = { ...DEFAULT_GAME, goal: { kind }, generations: 10, rounds: 1 };
    const world = await World.create({ size: [42, 42], settings: { policy: 'anyone', game } });
    const [host, ann] = [await world.join({ hostKey: world.hostKey }), await world.join({ colour: 1 })];
    const block = sortCells(cellsOfRle(BLOCK));
    const kept = kind === 'duel' ? [] : block;
    const template = async () =>
      listCells(decodeState((await world.wait(world.room.template(onBehalfOf('test')))).seed.state).cells);
    await world.wait(ann.draw([[30, 30]]));
    await world.wait(host.draw(block));
    await world.wait(host.propose({ kind: 'step', generations: 1 }));
    await world.wait(host.draw([[20, 20]]));
    expect(await template()).toEqual(kept);
    for (let match = 1; match <= 2; match++) {
      await world.wait(host.propose({ kind: 'round' }));
      expect(await world.cells()).toEqual(kept);
      await world.clock.advance(500);
      for (const player of [host, ann])
        await world.wait(player.enter(shifted(cellsOfRle(BLOCK), player.round.zone)));
      await world.clock.advance(3000);
      expect([host.round.phase, await template()]).toEqual(['over', kept]);
    }
  }
});

test('an edit that is on its way as a duel begins does not stay on the board', async () => {
  for (let lead = 0; lead < 6; lead++) {
    const world = await World.create({ size: [42, 42], settings: { policy: 'anyone', game: DEFAULT_GAME } });
    const [ann, bob] = [await world.join({ colour: 0 }), await world.join({ colour: 1 })];
    const drawing = bob.draw(cellsOfRle(BLOCK)).catch(() => {});
    await world.clock.advance(lead);
    await world.wait(Promise.all([drawing, ann.propose({ kind: 'round' })]));
    expect(await world.cells()).toEqual([]);
  }
});

test('someone who leaves, drops out or idles does not hold up a round', async () => {
  const { world, players, phase, enter } = await gather({ seconds: 60, rounds: 3 }, 4);
  const [ann, leaver, dropper, idler] = players;
  const secondsUntilRun = async (number) => {
    await phase(ann, 'placing', number);
    const start = world.clock.now();
    await enter(ann, BLOCK);
    await phase(ann, 'running', number);
    return Math.round((world.clock.now() - start) / 1000);
  };
  leaver.leave();
  socketOf(dropper).cut();
  dropper.leave();
  expect(await secondsUntilRun(1)).toBe(60);
  expect(await secondsUntilRun(2)).toBe(10);
  idler.leave();
  expect(await secondsUntilRun(3)).toBe(0);
});

test('one visitor plays the computer, whose entries keep to its zone and budget', async () => {
  const { world, players, phase, enter } = await gather({ rounds: 1, generations: 100 }, 1);
  await enter(players[0], R);
  await phase(players[0], 'over');
  const [, { name, entry }] = (await world.wait(players[0].results())).rows;
  expect(name).toBe('Computer');
  expect(entry.length).toBeGreaterThan(4);
  expect(entry.length).toBeLessThanOrEqual(12);
  expect(entry.flat().filter((at) => at < 0 || at >= 10)).toEqual([]);
  expect((await world.cells()).length).toBe(world.plainReplay(100).cells().length);
});

test('a challenge judges each entry alone, and seats a latecomer in its next round on a clean board', async () => {
  const { world, players, phase, enter } = await gather(
    { goal: { kind: 'still-life' }, hostPlays: false, generations: 60 },
    3,
    { size: [24, 24] },
  );
  const [teacher, ann, bob] = players;
  expect(teacher.round.zone).toBeNull();
  const late = await world.join({ name: 'Late' });
  await enter(ann, '4$8b2o$8b2o!');
  await enter(bob, `4$${R}`);
  await phase(teacher, 'over');
  expect((await world.wait(teacher.results())).rows).toMatchObject([
    { name: 'P1', met: true, why: 'is a block' },
    { name: 'P2', met: false, why: 'is still changing at generation 60' },
  ]);
  await phase(late, 'placing', 2);
  expect(late.round.zone).not.toBeNull();
  expect(await world.cells()).toEqual([]);
});

test("a lesson's given cells land beside each entry, and only they run for a prediction", async () => {
  const { world, players, phase, enter } = await gather(COURSE[0].game);
  await enter(players[0], '2$3bo$3bo$3bo!');
  await enter(players[1], BLOCK);
  await phase(players[0], 'over');
  expect(scoresIn(players[0])).toEqual([1, 0]);
  const upright = players.flatMap(({ round }) => shifted(cellsOfRle('2$3bo$3bo$3bo!'), round.zone));
  expect(await world.cells()).toEqual(sortCells(upright));
});

test('a crash after any commit loses no entry, and lands and scores nothing twice', async () => {
  for (let commits = 1; commits <= 12; commits++) {
    const { world, players, until, phase, enter } = await gather({ seconds: 5 });
    const [ann, bob] = players;
    await enter(ann, BLOCK);
    await enter(bob, BLINKER, { ready: false });
    const { storage } = world;
    const commit = storage.commit.bind(storage);
    let left = commits;
    storage.commit = (changes) => {
      if (left <= 0) return new Promise(() => {});
      return commit(changes).then(() => (--left > 0 ? undefined : new Promise(() => {})));
    };
    await until(() => left <= 0 || ann.round.winners);
    storage.commit = commit;
    await world.reopen();
    await world.clock.advance(100);
    await phase(ann, 'over', 2);
    expect(ann.round.seats.map(({ total }) => total)).toEqual([8, 6]);
    expect(storage.room.journal).toHaveLength(2);
    expect(world.plainReplay(20).cells()).toEqual(await world.cells());
  }
});
