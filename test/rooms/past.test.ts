import { Cells } from '@colife/shared/cells/cells.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { lifeLike, PlainLife } from '../support/plain-life.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { roomOf } from './voters.ts';
import { GLIDER, NEAR_ORIGIN, R_PENTOMINO, seen, World } from './world.ts';

const row = (y, from, to) => Array.from({ length: to - from + 1 }, (_, index) => [from + index, y]);
const column = (x, from, to) => row(x, from, to).map(([y]) => [x, y]);
const blockAt = (x, y) => [...row(y, x, x + 1), ...row(y + 1, x, x + 1)];
const DIEHARD = [
  [6, 0],
  [0, 1],
  [1, 1],
  [1, 2],
  [5, 2],
  [6, 2],
  [7, 2],
];

async function people(options = {}) {
  const world = await World.create({ settings: { policy: 'anyone' }, ...options });
  const a = await world.join({ name: 'Ann', hostKey: world.hostKey });
  const b = await world.join({ name: 'Bob', mirror: false });
  await world.wait(Promise.all([a.view(NEAR_ORIGIN), b.view(NEAR_ORIGIN)]));
  const act = (player, kind, rest) => world.wait(player.propose({ kind, ...rest }));
  const draw = (player, cells, alive = true) => world.wait(player.draw(cells, alive));
  const restart = async () => {
    await world.reopen();
    await world.clock.advance(5000);
  };
  return { world, a, b, act, draw, restart };
}

/** What the edits that stand lead to, cell by cell. It never looks at the store. */
function replayed(edits, generation, size) {
  const life = new PlainLife(...size);
  let now = 0;
  for (const edit of edits.filter(({ reverted }) => !reverted)) {
    life.step(edit.generation - now);
    now = edit.generation;
    if (edit.rule) life.fate = lifeLike(edit.rule);
    else for (const [x, y] of edit.cells) life.set(x, y, edit.alive);
  }
  life.step(generation - now);
  return life.cells();
}

test.for([1, 2, 3, 4, 5, 6])('the room equals a replay of the edits that stand: seed %i', async (seed) => {
  const random = seededRandom(seed * 7919);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (items) => items[below(items.length)];
  const size = pick([
    [24, 20],
    [33, 9],
  ]);
  // Half of the rooms store checkpoints often, for reverts to reach behind.
  const { world, a, b, act, draw, restart } = await people({
    size,
    limits: seed % 2 ? {} : { journalBytes: 24_000 },
  });
  const players = [a, b, await world.join({ name: 'Cy', mirror: true })];
  let edits = [];
  let generation = 0;
  let future = [];
  const mark = (chosen, reverted) => {
    for (const edit of chosen) if (edit.reverted !== reverted) future = [];
    for (const edit of chosen) edit.reverted = reverted;
  };
  const some = () => edits.filter(() => below(4) === 0);
  const add = (edit) => {
    edits.push({ ...edit, generation, reverted: false });
    future = [];
  };
  const drawing = async (player) => {
    const [x, y, alive] = [below(size[0]), below(size[1]), below(4) > 0];
    const cells = Array.from({ length: 3 + below(8) }, () => [x + below(4), y + below(4)]);
    add({ ...(await draw(player, cells, alive)), author: player.self.id, cells, alive });
  };
  const actions = [
    drawing,
    drawing,
    drawing,
    async (player) => {
      const generations = 1 + below(6);
      await act(player, 'step', { generations });
      generation += generations;
      future = [];
    },
    async (player) => {
      const rule = pick(['B3/S23', 'B36/S23', 'B36/S125']);
      await act(player, 'rule', { rule });
      add({ id: (await world.wait(player.history({ limit: 1 })))[0].id, author: player.self.id, rule });
    },
    async (player) => {
      generation -= below(Math.min(generation, 4) + 1);
      await act(player, 'goto', { generation });
      future = [...edits.filter((edit) => edit.generation > generation), ...future];
      edits = edits.filter((edit) => edit.generation <= generation);
    },
    async (player) => {
      const target = future.findLast(({ reverted }) => !reverted)?.generation;
      if (target === undefined) return;
      generation = target;
      await act(player, 'goto', { generation, keptFuture: true });
      edits.push(...future.filter((edit) => edit.generation <= generation));
      future = future.filter((edit) => edit.generation > generation);
    },
    async (player) => {
      const [chosen, kind] = [some(), pick(['revert', 'reinstate'])];
      await act(player, kind, { edits: chosen.map(({ id }) => id) });
      mark(chosen, kind === 'revert');
    },
    async (player) => {
      if (below(3) > 0) return restart();
      await act(a, 'revert', { playerId: player.self.id });
      mark(
        edits.filter(({ author }) => author === player.self.id),
        true,
      );
    },
  ];
  for (let round = 0; round < 110; round++) {
    await pick(actions)(pick(players));
    expect(await world.cells()).toEqual(replayed(edits, generation, size));
  }
  const history = await world.wait(b.history({ limit: 1000 }));
  expect(history.toReversed()).toMatchObject(
    edits.map(({ id, author, generation, reverted }) => ({
      id,
      author: { id: author },
      generation,
      reverted,
    })),
  );
  await world.clock.advance(1000);
  for (const player of [a, b]) {
    expect(seen(player, { x: 0, y: 0, width: size[0], height: size[1] })).toEqual(
      replayed(edits, generation, size),
    );
  }
});

describe('the history', () => {
  test('says who changed what, when and where, also of edits that share a commit', async () => {
    const { world, a, b, act } = await people();
    const [first] = await world.wait(
      Promise.all([a.draw(row(0, -2, 2)), b.draw(column(0, -1, 1)), b.draw(row(0, 1, 9), false)]),
    );
    await act(b, 'rule', { rule: 'b36s23' });
    expect(await world.wait(a.history())).toMatchObject([
      { author: { name: 'Bob' }, rule: 'B36/S23', box: null },
      { added: 0, removed: 2, box: { x: 1, y: 0, width: 9, height: 1 } },
      { added: 2, removed: 0, box: { x: 0, y: -1, width: 1, height: 3 } },
      {
        id: first.id,
        author: { name: 'Ann', host: true },
        added: 5,
        time: expect.closeTo(world.clock.date(), -3),
      },
    ]);
    const ids = async (query) => (await world.wait(b.history(query))).map(({ id }) => id - first.id);
    expect(await ids({ limit: 2, before: first.id + 3 })).toEqual([2, 1]);
    expect(await ids({ playerId: a.self.id })).toEqual([0]);
    expect(await ids({ box: { x: 5, y: -5, width: 2, height: 10 } })).toEqual([2]);
  });

  test('changes the pulse with each edit, revert and rewind, but not as the room runs', async () => {
    const { world, a, b, act, draw } = await people();
    const changes = async (action) => {
      const before = b.pulse.historyVersion;
      await action();
      await world.clock.advance(2000);
      return b.pulse.historyVersion !== before;
    };
    expect([
      await changes(() => act(a, 'run')),
      await changes(() => draw(a, blockAt(0, 0))),
      await changes(() => act(a, 'undo')),
      await changes(() => act(a, 'rewind', { to: 0 })),
    ]).toEqual([false, true, true, true]);
  });

  test('gives no id twice, and none to an edit of format 1 but its place', async () => {
    const { world, a, act, draw, restart } = await people();
    const edit = encodeEdit({ kind: 'cells', set: Cells.fromCells(blockAt(0, 0)), clear: new Cells() });
    world.storage.room.journal.push(...[1, 2].map((sequence) => ({ sequence, generation: 0, edit })));
    await restart();
    await act(a, 'revert', { edits: [1] });
    await act(a, 'step', { generations: 1 });
    const dropped = await draw(a, blockAt(9, 9));
    await act(a, 'rewind', { to: 0 });
    await restart();
    expect((await draw(a, blockAt(9, 9))).id).toBeGreaterThan(dropped.id);
    expect((await world.wait(a.history())).slice(1)).toMatchObject([
      { id: 2, author: null, time: null, added: 4, reverted: false },
      { id: 1, author: null, reverted: true },
    ]);
  });
});

describe('undo', () => {
  test('of two crossing lines leaves nothing', async () => {
    const { world, a, b, draw } = await people();
    await draw(a, row(0, -3, 3));
    await draw(b, column(0, -3, 3));
    await world.wait(a.undo());
    await world.wait(b.undo());
    expect(await world.cells()).toEqual([]);
  });

  test("works in a running room and after a restart, with no ballot, and spares the other's edit", async () => {
    const { world, a, b, act, draw, restart } = await people();
    await act(a, 'run');
    await world.wait(a.configure({ policy: 'host' }));
    await draw(b, blockAt(0, 0));
    await world.clock.advance(500);
    await draw(b, blockAt(10, 0));
    await draw(a, row(20, 0, 2));
    await restart();
    const populations = [];
    for (const move of ['undo', 'undo', 'redo', 'redo', 'undo']) {
      await act(b, move);
      populations.push(b.population);
    }
    expect([populations, b.running]).toEqual([[7, 3, 7, 11, 7], true]);
  });

  test('cannot bring back what the host reverted', async () => {
    const { world, a, b, act, draw } = await people({ settings: { policy: 'host' } });
    const { id } = await draw(b, blockAt(0, 0));
    await act(a, 'revert', { playerId: b.self.id });
    expect(await world.refusal(b.redo())).toBe('nothing-to-undo');
    expect(await world.refusal(b.propose({ kind: 'reinstate', edits: [id] }))).toBe('forbidden');
  });
});

describe('a revert', () => {
  test('needs a ballot for the edits of others and for old ones, and none from the host', async () => {
    const { world, players, open, vote, agree } = await roomOf(2);
    const { id } = await world.wait(players[0].draw(blockAt(20, 20)));
    await agree({ kind: 'step', generations: 2 });
    await open(players[1], { kind: 'revert', edits: [id] });
    expect(players[0].ballot).toMatchObject({ title: 'Revert 1 edit by Player 0', drops: { edits: 1 } });
    await vote(players[0], false);
    await world.clock.advance(61_000);
    await world.wait(players[1].say('Here'));
    await open(players[0], { kind: 'undo' });
    expect(players[1].ballot.proposal).toEqual({ kind: 'revert', edits: [id] });
    await vote(players[1], false);
    const host = await world.join({ hostKey: world.hostKey });
    expect((await open(host, { kind: 'revert', playerId: players[0].self.id })).outcome).toEqual({
      passed: true,
    });
    expect(host.population).toBe(5);
  });

  test('that needs no ballot, as it means no edit yet, spares an edit that lands before its turn', async () => {
    const { world, players } = await roomOf(2);
    const [ann, bob] = players;
    const drawn = ann.draw(blockAt(20, 20));
    await world.wait(Promise.all([drawn, bob.propose({ kind: 'revert', playerId: ann.self.id })]));
    expect(await world.wait(ann.history())).toMatchObject([{ reverted: false }]);
  });

  test('leaves its edits counted against the memory limit, also after a restart', async () => {
    const { world, a, act, draw, restart } = await people();
    const { memory } = world.services.engines;
    const scattered = Array.from({ length: 2000 }, (_, at) => [32 * (at % 200), 32 * Math.floor(at / 200)]);
    const before = memory.used;
    for (let round = 0; round < 10; round++) {
      await draw(a, scattered, false);
      await act(a, 'undo');
    }
    const bytes = world.storage.room.reverted.reduce((sum, { edit }) => sum + edit.length, 0);
    expect(bytes).toBeGreaterThan(1e5);
    expect(memory.used - before).toBeGreaterThan(bytes);
    await restart();
    expect(memory.used - before).toBeGreaterThan(bytes);
    await act(a, 'clear');
    expect(memory.used - before).toBeLessThan(bytes / 2);
  });

  test('reserves memory for the journal that it moves, and a small undo needs next to none', async () => {
    const { world, a, act, draw } = await people();
    const scattered = Array.from({ length: 2000 }, (_, at) => [32 * (at % 200), 32 * Math.floor(at / 200)]);
    const { id } = await draw(a, row(3));
    for (let round = 0; round < 20; round++) await draw(a, scattered, false);
    await draw(a, row(3, 0, 5));
    const giveBack = world.leaveMemory(8 * 2 ** 20);
    expect(await world.refusal(a.propose({ kind: 'revert', edits: [id] }))).toBe('full');
    await act(a, 'undo');
    giveBack();
    await act(a, 'revert', { edits: [id] });
    expect(await world.cells()).toEqual([]);
  });

  test('gives the verdict and the areal of a past without the edit', async () => {
    const { world, a, act, draw } = await people({ pattern: '2o$2o!' });
    await act(a, 'step', { generations: 5 });
    const { id } = await draw(a, row(30, 0, 2));
    await act(a, 'step', { generations: 5 });
    await act(a, 'revert', { edits: [id] });
    await world.clock.advance(500);
    expect(a.picture).toMatchObject({ verdict: { kind: 'still', since: 0 }, areal: { width: 2, height: 2 } });
  });

  test('that is long shows its progress, and a pause stops it with nothing changed', async () => {
    const { world, a, b, act, draw } = await people({ pattern: GLIDER });
    const { id } = await draw(a, blockAt(-20, 20));
    await act(a, 'step', { generations: 2_000_000 });
    world.delayThreads(200);
    // A slice is measured in real time, and a quick machine would need only one.
    let now = performance.now();
    const slowMachine = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
    onTestFinished(() => slowMachine.mockRestore());
    const revert = a.propose({ kind: 'revert', edits: [id] });
    await world.wait(new Promise((resolve) => b.on('task', (task) => task && resolve(task))));
    await act(b, 'pause');
    expect(await world.wait(revert)).toEqual({ passed: true, stopped: true });
    expect([(await world.cells()).length, (await world.wait(a.history()))[0].reverted]).toEqual([9, false]);
  });

  test('that the store refuses changes nothing', async () => {
    const { world, a, draw } = await people();
    const { id } = await draw(a, blockAt(0, 0));
    world.storage.full = true;
    expect(await world.refusal(a.propose({ kind: 'revert', edits: [id] }))).toBe('storage');
    expect(await world.cells()).toEqual(blockAt(0, 0));
  });
});

describe('a timeline is kept', () => {
  test('by a clear when nothing lives, and a restore brings back its past and its authors', async () => {
    const { world, a, b, act, draw, restart } = await people();
    await draw(b, DIEHARD);
    await act(a, 'step', { generations: 130 });
    await act(a, 'clear');
    expect(b.chat).toContainEqual(
      expect.objectContaining({
        text: 'The snapshot "Before clearing" keeps 1 edit by Bob.',
        concerns: [b.self.id],
      }),
    );
    await restart();
    const [snapshot] = await world.wait(a.snapshots());
    expect(snapshot).toMatchObject({ population: 0, generation: 130, past: { start: 0, edits: 1 } });
    await act(a, 'restore', { snapshotId: snapshot.id });
    await restart();
    await act(a, 'goto', { generation: 0 });
    expect([seen(a), await world.wait(a.history())]).toMatchObject([DIEHARD, [{ author: { name: 'Bob' } }]]);
  });

  test('when an edit replaces the future, which the graph shows until then', async () => {
    const { world, a, act, draw, restart } = await people({ pattern: R_PENTOMINO });
    await act(a, 'goto', { generation: 1103 });
    await act(a, 'goto', { generation: 500 });
    await act(a, 'goto', { generation: 100 });
    await world.clock.advance(2000);
    await restart();
    const { future } = await world.wait(a.graph());
    expect([a.state.futureEnd, future.points.at(-1), await world.wait(a.snapshots())]).toEqual([
      1103,
      [1103, 116],
      [],
    ]);
    await draw(a, blockAt(0, 0));
    expect([a.state.futureEnd, (await world.wait(a.graph())).future]).toEqual([null, undefined]);
    const [snapshot] = await world.wait(a.snapshots());
    const file = await world.wait(world.room.export({ format: 'life106', snapshot: snapshot.id }));
    expect(new TextDecoder().decode(file).match(/^-?\d+ -?\d+$/gm)).toHaveLength(116);
    await act(a, 'restore', { snapshotId: snapshot.id });
    expect([a.generation, a.population, a.state.start]).toEqual([1103, 116, 0]);
  });

  test('though many runs are replaced after it', async () => {
    const { world, a, act, draw } = await people({ limits: { snapshotsPerRoom: 4 } });
    await draw(a, DIEHARD);
    await act(a, 'clear');
    for (let round = 0; round < 4; round++) {
      await draw(a, blockAt(round * 5, 0));
      await act(a, 'step', { generations: 1 });
      await act(a, 'rewind', { generations: 1 });
    }
    expect((await world.wait(a.snapshots())).map(({ name }) => name)).toContain('Before clearing');
  });
});

test.for([
  [0, false],
  [2, false],
  [3, true],
])(
  "dropping another's work needs a third of 12 voters at the time-out: %i more say yes",
  async ([more, passed]) => {
    const { world, players, open, vote } = await roomOf(12, { pattern: undefined });
    await world.wait(players[11].draw(blockAt(0, 0)));
    const ballot = await open(players[0], { kind: 'clear' });
    expect(players[1].ballot).toMatchObject({
      quorum: 4,
      drops: { edits: 1, authors: [{ name: 'Player 11' }] },
    });
    for (const player of players.slice(1, 1 + more)) await vote(player, true);
    await world.clock.advance(10_100);
    expect(ballot.outcome).toEqual({ passed });
  },
);
