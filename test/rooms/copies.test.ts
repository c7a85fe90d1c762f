import { expect, test } from 'vitest';
import { listCells, pictured } from '../support/cell-lists.ts';
import { R_PENTOMINO, World } from './world.ts';

async function editedWorld() {
  const world = await World.create({ pattern: R_PENTOMINO });
  const player = await world.join();
  await world.wait(player.propose({ kind: 'step', generations: 20 }));
  await world.wait(player.draw(pictured('oo/oo', 40, -40)));
  await world.wait(player.propose({ kind: 'step', generations: 30 }));
  const spectator = await world.join({ spectate: true });
  // The engine is fetched on first use, which the fake clock would not wait for.
  await import('@colife/shared/engine/life.ts');
  return { world, player, spectator };
}

test('a spectator copies the present or the past, and steps it alone', async () => {
  const { world, player, spectator } = await editedWorld();
  for (const generation of [undefined, 0, 19, 20, 37]) {
    const life = await world.wait(spectator.copy({ generation }));
    const plain = world.plainReplay(generation ?? 50);
    expect([life.generation, listCells(life)]).toEqual([generation ?? 50, plain.cells()]);
    life.step(5);
    plain.step(5);
    expect(listCells(life)).toEqual(plain.cells());
  }
  expect([player.generation, await world.cells()]).toEqual([50, world.plainReplay(50).cells()]);
});

test('a box keeps its cells where they are, and a limit is held against that part', async () => {
  const { world, spectator } = await editedWorld();
  const box = { x: 41, y: -50, width: 20, height: 20 };
  const life = await world.wait(spectator.copy({ box, maxChunks: 1 }));
  expect(listCells(life)).toEqual(pictured('o/o', 41, -40));
  expect(life.areal).toEqual({ x: 41, y: -40, width: 1, height: 2 });
  expect(await world.refusal(spectator.copy({ maxChunks: 1 }))).toBe('too-large');
  expect(await world.refusal(spectator.copy({ generation: 51 }))).toBe('bad-request');
});
