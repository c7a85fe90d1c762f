import { Cells } from '@colife/shared/cells/cells.ts';
import { describe, expect, test } from 'vitest';
import { GLIDER, NEAR_ORIGIN, seen, World } from './world.ts';

const row = (y, from, to) => Array.from({ length: to - from + 1 }, (_, index) => [from + index, y]);

async function twoPlayers(options = {}) {
  const world = await World.create({ settings: { policy: 'anyone' }, ...options });
  const [a, b] = [await world.join({ hostKey: world.hostKey }), await world.join({ mirror: false })];
  await world.wait(Promise.all([a.view(NEAR_ORIGIN), b.view(NEAR_ORIGIN)]));
  return { world, a, b };
}

describe('an edit', () => {
  test('is stored and shown when its promise resolves', async () => {
    const { world, a, b } = await twoPlayers();
    for (const [y, player] of [a, b].entries()) {
      await world.wait(player.draw(row(y, -1, 0), true));
      expect(player.get(-1, y)).toBe(true);
      expect(world.plainReplay(0).get(-1, y)).toBe(true);
    }
  });

  test('shares a commit with those that arrive meanwhile', async () => {
    const { world, a } = await twoPlayers();
    const started = world.clock.now();
    await world.wait(Promise.all(row(0, 0, 59).map((cell) => a.draw([cell], true))));
    expect(a.population).toBe(60);
    expect(world.clock.now() - started).toBeLessThan(30);
  });

  test('wraps round a small torus', async () => {
    const { world, a } = await twoPlayers({ size: [10, 7] });
    await world.wait(a.draw([[-1, 2 ** 40 * 7 + 3]], true));
    expect(await world.cells()).toEqual([[9, 3]]);
  });

  test('with cells outside the torus is refused, and spoils no other', async () => {
    const { world, a, b } = await twoPlayers({ size: [10, 7] });
    const [bad, good] = [a.edit({ set: Cells.fromCells([[12, 0]]) }), b.draw([[1, 1]], true)];
    const answers = await world.wait(Promise.allSettled([bad, good]));
    expect(answers).toMatchObject([{ reason: { code: 'bad-request' } }, { status: 'fulfilled' }]);
    expect(await world.cells()).toEqual([[1, 1]]);
  });

  test('may hold 65,536 cells, each in a chunk of its own', async () => {
    const { world, b } = await twoPlayers();
    const cells = Array.from({ length: 65_536 }, (_, index) => [(index % 256) * 40, (index >> 8) * 40]);
    await world.wait(b.draw(cells, true));
    expect(b.population).toBe(65_536);
    expect(await world.refusal(b.draw(row(0, 1, 300_000), true))).toBe('too-large');
  });

  test('clears what lives in its box when it lands', async () => {
    const { world, a, b } = await twoPlayers();
    const both = [b.draw(row(0, -5, 5), true), a.edit({ clearBox: { x: -2, y: -2, width: 20, height: 5 } })];
    await world.wait(Promise.all(both));
    expect(seen(a)).toEqual(row(0, -5, -3));
  });

  test('is for the host alone while drawing is locked', async () => {
    const { world, a, b } = await twoPlayers();
    await world.wait(a.configure({ locked: true }));
    expect(await world.refusal(b.draw([[0, 0]], true))).toBe('locked');
    expect(await world.refusal(a.draw([[0, 0]], true))).toBe('accepted');
  });

  test('wakes a running room that had gone still', async () => {
    const { world, a } = await twoPlayers({ pattern: '2o$2o!' });
    await world.wait(a.propose({ kind: 'run' }));
    await world.clock.advance(2000);
    expect([a.generation, a.running, a.picture.verdict]).toEqual([
      1,
      true,
      { kind: 'still', since: 0, period: 1 },
    ]);
    await world.wait(a.draw(row(10, 0, 2), true));
    await world.clock.advance(2000);
    expect(a.generation).toBeGreaterThan(35);
    expect(a.picture.verdict).toEqual({ kind: 'periodic', since: 1, period: 2 });
  });
});

test('edits do not hurry a still room past its speed', async () => {
  const { world, a } = await twoPlayers({ pattern: '2o$2o!' });
  await world.wait(a.propose({ kind: 'speed', delayMs: 1000, generationsPerStep: 1 }));
  await world.wait(a.propose({ kind: 'run' }));
  for (let edit = 0; edit < 20; edit++) await world.wait(a.draw([[0, 0]], true));
  expect(a.generation).toBe(1);
});

describe('undo', () => {
  test('takes back only what its own edit changed, and spares what others drew since', async () => {
    const { world, a, b } = await twoPlayers();
    await world.wait(b.draw([[0, 0]], true));
    await world.wait(a.draw(row(0, 0, 5), true));
    await world.wait(b.draw(row(0, 5, 6), true));
    await world.wait(a.undo());
    expect(seen(a)).toEqual([[0, 0], ...row(0, 5, 6)]);
    await world.wait(a.redo());
    expect(seen(a)).toEqual(row(0, 0, 6));
  });

  test('goes back and forth through several edits, until a new one ends the redos', async () => {
    const { world, a } = await twoPlayers();
    await world.wait(a.draw(row(0, 0, 3), true));
    await world.wait(a.draw(row(0, 2, 9), false));
    await world.wait(a.draw([[7, 0]], true));
    const populations = [];
    for (const move of ['undo', 'undo', 'undo', 'redo', 'redo', 'undo']) {
      await world.wait(a[move]());
      populations.push(a.population);
    }
    expect(populations).toEqual([2, 4, 0, 4, 2, 4]);
    await world.wait(a.draw([[9, 9]], true));
    expect(await world.refusal(a.redo())).toBe('nothing-to-undo');
  });

  test('reaches back past the generations since, and only to edits of your own', async () => {
    const { world, a, b } = await twoPlayers({ pattern: GLIDER });
    await world.wait(a.draw(row(20, 0, 2), true));
    await world.wait(a.propose({ kind: 'step', generations: 3 }));
    expect(await world.refusal(b.undo())).toBe('nothing-to-undo');
    await world.wait(a.undo());
    expect([a.generation, a.population]).toEqual([3, 5]);
  });
});
