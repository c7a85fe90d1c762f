import { Cells } from '@colife/shared/cells/cells.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../support/cell-lists.ts';
import { sortCells } from '../support/plain-life.ts';
import { openPrivateBoard } from '../support/private-board.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { block, hostedRoom } from './people-setup.ts';

async function roomWith(names, options = {}) {
  const room = await hostedRoom(names, options);
  return {
    ...room,
    act: (player, kind, rest = {}) => room.done(player.propose({ kind, ...rest })),
    draw: (player, cells) => room.done(player.draw(cells)),
  };
}

test.for([1, 2, 3, 4])('a room of one and a private board answer alike: seed %i', async (seed) => {
  const { world, host, done, restart } = await hostedRoom([]);
  let board = await openPrivateBoard(world.clock);
  const random = seededRandom(seed * 104_729);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const near = () => Math.max(0, host.generation + below(13) - 6);
  const someIds = () => [1 + below(lastId + 1), 1 + below(lastId + 1)];
  const proposals = [
    () => ({ kind: 'step', generations: 1 + below(5) }),
    () => ({ kind: 'rewind', generations: 1 + below(7) }),
    () => ({ kind: 'rewind', to: near() }),
    () => ({ kind: 'goto', generation: near(), keptFuture: below(4) > 0 }),
    () => ({ kind: 'goto', generation: host.state.futureEnd ?? near(), keptFuture: true }),
    () => ({ kind: 'rule', rule: pick(['B3/S23', 'B36/S23', 'nonsense']) }),
    () => ({ kind: pick(['revert', 'reinstate']), edits: someIds() }),
    () => ({ kind: pick(['undo', 'redo']) }),
    () => ({ kind: pick(['undo', 'redo']) }),
  ];
  let lastId = 0;
  const codes = new Set();
  for (let round = 0; round < 150; round++) {
    const roll = below(20);
    if (roll === 0) {
      if (below(2) === 0) await world.wait(world.room.close({ pause: true }));
      await restart();
      board = await openPrivateBoard(world.clock, { saved: await done(board.save()) });
    } else if (round % 25 === 24) {
      const file = Buffer.from(
        pick(['x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!', 'x = 3, y = 1, rule = B36/S23\n3o!']),
      );
      const kind = round % 50 === 24 ? 'load' : 'clear';
      const usedIds = (await done(board.save())).current.lastId;
      await done(host.propose({ kind, uploadId: (await world.wait(world.room.addUpload(file))).uploadId }));
      await done(
        board.propose({ kind, uploadId: (await done(board.upload(new Blob([file]), () => {}))).uploadId }),
      );
      // On purpose, a private board's undo crosses a load, and its ids start again. In a room neither is so.
      const { current, speed } = await done(board.save());
      await done(board.reopen({ saved: { current: { ...current, lastId: usedIds }, earlier: [], speed } }));
      codes.add(kind);
    } else if (roll < 5) {
      const set = Cells.fromCells(Array.from({ length: 8 }, () => [below(5), below(5)]));
      const landing = await done(host.edit({ set }));
      expect(await done(board.edit({ set }))).toEqual(landing);
      lastId = landing.id;
    } else {
      const proposal = pick(proposals)();
      const code = await world.refusal(host.propose(proposal));
      expect([proposal, await world.refusal(board.propose(proposal))]).toEqual([proposal, code]);
      codes.add(code);
    }
    const cells = listCells(decodeState(await done(board.copy({}))).cells);
    expect([cells, board.picture.generation, board.state.futureEnd, board.state.rule]).toEqual([
      await world.cells(),
      host.generation,
      host.state.futureEnd,
      host.state.rule,
    ]);
  }
  expect([...codes]).toEqual(
    expect.arrayContaining(['accepted', 'bad-request', 'nothing-to-undo', 'clear', 'load']),
  );
});

test('redo brings back what undo took, not an older revert', async () => {
  const { world, host, act, draw } = await roomWith([]);
  const { id } = await draw(host, block(0, 0));
  await act(host, 'step', { generations: 1 });
  await draw(host, block(10, 0));
  await act(host, 'revert', { edits: [id] });
  await act(host, 'undo');
  await act(host, 'redo');
  expect(await world.cells()).toEqual(block(10, 0));
});

test('a paused room rests after an undo that leaves it empty since before it was loaded', async () => {
  const { world, host, act, draw, restart } = await roomWith([]);
  await act(host, 'step', { generations: 1000 });
  await draw(host, pictured('.o./..o/ooo'));
  await act(host, 'step', { generations: 1000 });
  await world.wait(world.room.close({ pause: true }));
  await restart();
  await act(host, 'undo');
  await world.clock.advance(2000);
  const { computedMs } = world.room;
  await world.clock.advance(2000);
  expect([world.room.computedMs, host.picture.verdict]).toEqual([
    computedMs,
    expect.objectContaining({ kind: 'extinct', since: 0 }),
  ]);
  await act(host, 'step', { generations: 1e12 });
  expect(host.generation).toBe(1e12 + 2000);
});

describe('the future that a rewind leaves', () => {
  /** Ann draws at 0 and 10, and Vic at 5. The room stands at 15. */
  async function vandalised() {
    const room = await roomWith(['Ann', 'Vic']);
    const [ann, vic] = room.players;
    for (const [index, player] of [ann, vic, ann].entries()) {
      await room.draw(player, block(index * 10, 0));
      await room.act(room.host, 'step', { generations: 5 });
    }
    return { ...room, vic, annsWork: sortCells([...block(0, 0), ...block(20, 0)]) };
  }

  test.for([2, 7])('loses the edits of a vandal who is removed at generation %i', async (to) => {
    const { world, host, vic, annsWork, act, done, restart } = await vandalised();
    await act(host, 'rewind', { to });
    await done(host.removeVandal(vic.self.id));
    await restart();
    await act(host, 'goto', { generation: 15, keptFuture: true });
    expect(await world.cells()).toEqual(annsWork);
  });

  test('and so does a timeline that is restored', async () => {
    const { world, host, vic, annsWork, act, done } = await vandalised();
    await act(host, 'clear');
    await done(host.removeVandal(vic.self.id));
    const [{ id }] = await done(host.snapshots());
    await act(host, 'restore', { snapshotId: id });
    expect(await world.cells()).toEqual(annsWork);
  });

  test('is kept once, however many rewinds pass over it', async () => {
    const { host, act, done } = await vandalised();
    await act(host, 'rewind', { to: 7 });
    await act(host, 'rewind', { to: 2 });
    await act(host, 'goto', { generation: 15, keptFuture: true });
    await act(host, 'rewind', { to: 0 });
    expect(await done(host.snapshots())).toMatchObject([{ generation: 15, past: { edits: 3 } }]);
  });

  test('is open to a guest who stepped back over their own drawing', async () => {
    const { world, host, players, act, draw, done } = await roomWith(['Gus']);
    const [gus] = players;
    await done(host.setRole(gus.self.id, 'guest'));
    await act(gus, 'step', { generations: 1 });
    await draw(gus, block(0, 0));
    await act(gus, 'rewind', { generations: 1 });
    await act(gus, 'goto', { generation: 1, keptFuture: true });
    expect([gus.self.role, await world.cells()]).toEqual(['guest', block(0, 0)]);
  });
});
