// The two ways to watch a build from its beginning: a new start, and a replay.
import { describe, expect, test } from 'vitest';
import { listCells, pictured } from '../support/cell-lists.ts';
import { sortCells } from '../support/plain-life.ts';
import { BOARDS } from './board-screens.ts';
import { GLIDER, World } from './world.ts';

const gliderAt = (generation) => pictured('.o/..o/ooo', generation / 4, generation / 4);
const BLOCK = pictured('oo/oo', -9, -9);

describe.each(Object.keys(BOARDS))('on %s', (kind) => {
  test('the present becomes generation 0, with its labels, and a rewind comes back to it', async () => {
    const { board, clock, drag, press, propose, cells } = await BOARDS[kind](GLIDER);
    await propose({ kind: 'step', generations: 8 });
    await drag('r', [-9, -9], [-8, -8]);
    await clock.until(board.relabel({ add: [{ text: 'Block', x: -9, y: -9, width: 1, height: 1 }] }));
    await press('Shift+O');
    expect([board.picture.generation, board.labels.length]).toEqual([0, 1]);
    await propose({ kind: 'step', generations: 4 });
    expect(await cells()).toEqual([...BLOCK, ...gliderAt(12)]);
    await press('Shift+R');
    expect(await cells()).toEqual([...BLOCK, ...gliderAt(8)]);
  });

  test('under B0, an odd generation is refused, since its cells would run otherwise', async () => {
    const { propose, contents } = await BOARDS[kind]('x = 3, y = 1, rule = B017/S1\n3o!');
    await propose({ kind: 'step', generations: 3 });
    await expect(propose({ kind: 'restart' })).rejects.toThrow(/even generation/);
    await propose({ kind: 'step', generations: 2 });
    const [fourth, fifth] = [listCells(await contents(4)), listCells(await contents(5))];
    await propose({ kind: 'rewind', to: 4 });
    await propose({ kind: 'restart' });
    await propose({ kind: 'step', generations: 1 });
    expect([listCells(await contents(0)), listCells(await contents(1))]).toEqual([fourth, fifth]);
  });

  test.each([1, 7])(
    'a replay at %d a step lands each edit in its generation, also from empty',
    async (step) => {
      const { board, model, drag, press, propose, cells, eventually } = await BOARDS[kind]();
      await propose({ kind: 'speed', delayMs: 100, generationsPerStep: step });
      await propose({ kind: 'step', generations: 10 });
      await drag('r', [-9, -9], [-8, -8]);
      await propose({ kind: 'step', generations: 10 });
      await drag('/', [0, 0], [2, 0]);
      await press('Shift+R');
      expect(await cells()).toEqual([]);
      model.page.toasts.messages.value
        .find(({ offer }) => offer?.label === 'Replay with them')
        .offer.accept();
      await eventually(() => expect(board.picture.generation).toBeGreaterThan(21));
      await propose({ kind: 'pause' });
      expect([await cells(9), await cells(10), await cells(19), await cells(21)]).toEqual([
        [],
        BLOCK,
        BLOCK,
        sortCells([...BLOCK, ...pictured('o/o/o', 1, -1)]),
      ]);

      // A plain rewind ends the replay.
      await propose({ kind: 'rewind', to: 12 });
      await propose({ kind: 'run' });
      await eventually(() => expect(board.picture.verdict?.kind).toBe('still'));
      expect(await cells()).toEqual(BLOCK);
    },
  );
});

test('a new start takes the place of a ballot on a rewind that drops edits, is stored, and keeps the old past', async () => {
  const world = await World.create({ pattern: GLIDER });
  const ann = await world.join();
  await world.wait(ann.propose({ kind: 'step', generations: 8 }));
  const bob = await world.join();
  await world.wait(bob.draw(BLOCK));
  const rewind = ann.propose({ kind: 'rewind', to: 0 });
  await world.clock.advance(100);
  expect(await world.refusal(bob.propose({ kind: 'clear' }))).toBe('ballot-open');
  const restart = bob.propose({ kind: 'restart' });
  expect(await world.wait(rewind)).toEqual({ passed: false });
  await world.clock.advance(100);
  await world.wait(ann.vote(true));
  expect(await world.wait(restart)).toEqual({ passed: true });
  await world.reopen();
  expect(await world.cells(0)).toEqual([...BLOCK, ...gliderAt(8)]);
  const kept = await world.wait((await world.join()).snapshots());
  expect(kept).toMatchObject([{ name: 'Before making a new start', generation: 8, past: { edits: 1 } }]);
});
