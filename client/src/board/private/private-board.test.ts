import { Cells } from '@colife/shared/cells/cells.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { emptySeed } from '@colife/shared/time/moves.ts';
import { Runner } from '@colife/shared/time/runner.ts';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listCells, pictured } from '../../../../test/support/cell-lists.ts';
import { FakeClock } from '../../../../test/support/fake-clock.ts';
import { lifeLike, PlainLife } from '../../../../test/support/plain-life.ts';
import { openPrivateBoard } from '../../../../test/support/private-board.ts';
import { PrivateStage } from './private-stage.ts';
import { TimelineStack } from './timeline-stack.ts';

const GOSPER_GUN =
  '24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!';

async function opened(opening) {
  const clock = new FakeClock();
  const board = await openPrivateBoard(clock, opening);
  const propose = (proposal) => clock.until(board.propose(proposal));
  return {
    clock,
    board,
    propose,
    draw: (cells) => clock.until(board.edit({ set: Cells.fromCells(cells) })),
    cells: async () => listCells(decodeState(await clock.until(board.copy({}))).cells),
    reloaded: async () => opened({ saved: await clock.until(board.save()) }),
    async load(text) {
      const bytes = new TextEncoder().encode(text).buffer;
      const { uploadId } = await clock.until(board.upload({ arrayBuffer: async () => bytes }, () => {}));
      await propose({ kind: 'load', uploadId });
    },
  };
}

test('any mix of edits, steps, rewinds, undos and reloads equals a plain replay', async () => {
  const near = fc.integer({ min: -3, max: 3 });
  const move = fc.oneof(
    fc.record({ draw: fc.array(fc.tuple(near, near), { minLength: 4, maxLength: 12 }) }),
    fc.record({ by: fc.integer({ min: -4, max: 5 }) }),
    fc.constantFrom('undo', 'redo', 'reload'),
  );
  const property = fc.asyncProperty(fc.array(move, { minLength: 12, maxLength: 25 }), async (moves) => {
    let mine = await opened();
    let [now, edits, undone] = [0, [], []];
    for (const each of moves) {
      if (each === 'reload') mine = await mine.reloaded();
      else if (each.draw) {
        await mine.draw(each.draw);
        [edits, undone] = [[...edits, { at: now, cells: each.draw }], []];
      } else if (each.by !== undefined) {
        now = Math.max(0, now + each.by);
        await mine.propose({ kind: 'goto', generation: now });
        [edits, undone] = [edits, undone].map((list) => list.filter(({ at }) => at <= now));
      } else {
        const [from, to] = each === 'undo' ? [edits, undone] : [undone, edits];
        const code = await mine.propose({ kind: each }).then(
          () => 'done',
          ({ code }) => code,
        );
        expect(code).toBe(from.length > 0 ? 'done' : 'nothing-to-undo');
        to.push(...from.splice(-1));
      }
      const life = new PlainLife(2 ** 32, 2 ** 32, lifeLike('B3/S23'));
      for (let at = 0; at <= now; at++) {
        life.step(at > 0 ? 1 : 0);
        for (const [x, y] of edits.flatMap((edit) => (edit.at === at ? edit.cells : [])))
          life.set(x, y, true);
      }
      expect([mine.board.picture.generation, await mine.cells()]).toEqual([now, life.cells()]);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 25 });
});

test('undo goes on through a load and a clear, also after a reload', async () => {
  const first = await opened();
  await first.draw(pictured('ooo'));
  await first.propose({ kind: 'step', generations: 1 });
  await first.load('#N Block\nx = 2, y = 2, rule = B36/S23\n2o$2o!');
  await first.propose({ kind: 'clear' });
  const { board, propose, cells } = await first.reloaded();
  await propose({ kind: 'undo' });
  expect([board.state.name, board.state.rule, await cells()]).toEqual([
    'Block',
    'B36/S23',
    pictured('oo/oo'),
  ]);
  await propose({ kind: 'undo' });
  expect([board.picture.generation, await cells()]).toEqual([1, pictured('o/o/o', 1, -1)]);
  await propose({ kind: 'redo' });
  expect(await cells()).toEqual(pictured('oo/oo'));
});

test('a long step shows as a task, takes edits, and is stopped by a pause', async () => {
  const { board, clock, load, propose, draw } = await opened();
  await load(GOSPER_GUN);
  // Each slice takes a moment of the fake clock, as it does of the real one.
  const after = clock.after.bind(clock);
  clock.after = (ms, run) => after(ms || 100, run);
  const step = board.propose({ kind: 'step', generations: 1e15 });
  await clock.advance(800);
  expect(board.task.title).toBe('Step 1,000,000,000,000,000 generations');
  expect((await draw(pictured('oo/oo', -50, -50))).generation).toBeGreaterThan(0);
  await propose({ kind: 'pause' });
  expect([await clock.until(step), board.task]).toEqual([{ passed: true, stopped: true }, null]);
});

test('a file that was undone comes back with its edits, also after a reload', async () => {
  const first = await opened();
  await first.load('2o$2o!');
  await first.draw(pictured('oo/oo', 10, 0));
  const drawn = await first.cells();
  for (const _ of ['the edit', 'the load']) await first.propose({ kind: 'undo' });
  const { propose, cells } = await first.reloaded();
  expect(await cells()).toEqual([]);
  for (const _ of ['the load', 'the edit']) await propose({ kind: 'redo' });
  expect([drawn.length, await cells()]).toEqual([8, drawn]);
});

test('a file takes neither the grid nor the rule of the one before', async () => {
  const { board, load, propose } = await opened();
  await load('x = 2, y = 2, rule = B36/S23:T72,48\n2o$2o!');
  expect(board.state).toMatchObject({ rule: 'B36/S23', size: [72, 48] });
  await load(GOSPER_GUN);
  await propose({ kind: 'step', generations: 1000 });
  expect([board.state.rule, board.picture.population]).toEqual(['B3/S23', 213]);
});

test.for([
  ['alive', 'ooo'],
  ['still', 'oo/oo'],
])('a run that is %s pauses at the generation that an observer names', async ([, picture]) => {
  const clock = new FakeClock();
  const { state: bytes, notes } = emptySeed({ rule: 'B3/S23', size: [9, 9], wrap: true, colours: false });
  const stack = new TimelineStack({ current: { bytes, notes, lastId: 0 }, earlier: [] });
  stack.current.land({ kind: 'cells', set: Cells.fromCells(pictured(picture)), clear: new Cells() });
  const stage = new PrivateStage(clock, stack, () => runner.reconsider());
  const runner = new Runner(stage, 0);
  const heard = [];
  runner.observers.add({ stopAt: () => 20, advanced: () => heard.push(stage.status.generation) });
  await clock.until(runner.setPace({ running: true, speed: { delayMs: 10, generationsPerStep: 7 } }));
  await clock.advance(1000);
  expect([[...new Set(heard)], stage.pace.running]).toEqual([[7, 14, 20], false]);
});
