// The same tools and keys, with the same results, on a room and on a private universe.
import { RoomBoard } from '@colife/client/board/room-board.ts';
import { LookAhead } from '@colife/client/tools/look-ahead.ts';
import { paste } from '@colife/client/tools/paste.ts';
import { inPlace } from '@colife/client/tools/piece.ts';
import { DensityLook } from '@colife/client/view/looks/density.ts';
import { EnvelopeLook } from '@colife/client/view/looks/envelope.ts';
import { DARK } from '@colife/client/view/palette.ts';
import { patternWork } from '@colife/server/patterns/pattern-work.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { describe, expect, test, vi } from 'vitest';
import { listCells, pictured } from '../support/cell-lists.ts';
import { FakeClock } from '../support/fake-clock.ts';
import { gradesOf } from '../support/grades.ts';
import { lifeLike, PlainLife, sortCells } from '../support/plain-life.ts';
import { BoardScreen } from '../support/plain-screen.ts';
import { openPrivateBoard } from '../support/private-board.ts';
import { GLIDER, R_PENTOMINO, World } from './world.ts';

const BOARDS = {
  async 'a room'(pattern) {
    const world = await World.create({ pattern });
    return { clock: world.clock, board: new RoomBoard(await world.join()) };
  },
  async 'a private universe'(pattern) {
    const clock = new FakeClock();
    return { clock, board: await openPrivateBoard(clock, patternWork.seed({ pattern }, 100)) };
  },
};

const R = pictured('.oo/oo/.o');
const BLOCK = pictured('oo/oo', 3, 0);

function evolved(cells, generations, rule = 'B3/S23') {
  const life = new PlainLife(2 ** 32, 2 ** 32, lifeLike(rule));
  for (const [x, y] of cells) life.set(x, y, true);
  life.step(generations);
  return life.cells();
}

describe.each(Object.keys(BOARDS))('on %s', (kind) => {
  async function open(pattern) {
    const { clock, board } = await BOARDS[kind](pattern);
    const screen = new BoardScreen(board);
    const settle = async () => {
      await screen.wait(20);
      await clock.advance(200);
    };
    await settle();
    const press = async (...keys) => {
      for (const key of keys) await screen.press(key).then(settle);
    };
    return {
      clock,
      board,
      model: screen.model,
      press,
      /** For what is fetched or asked of a worker, which the fake clocks do not wait for. */
      eventually: (check) => vi.waitFor(() => settle().then(check), 10_000),
      cells: async (generation) =>
        listCells(decodeState(await clock.until(board.copy({ generation }))).cells),
      propose: (proposal) => clock.until(board.propose(proposal)),
      messages: () => screen.model.page.toasts.messages.value.map(({ text }) => text),
      async drag(key, ...path) {
        await press(key);
        screen.point('down', path[0]);
        for (const cell of path) screen.point('move', cell);
        screen.point('up', path.at(-1));
        await settle();
      },
    };
  }

  test('a long period that a jump passed over is found while nothing else happens', async () => {
    const { board, eventually, propose } = await open(
      'x = 3, y = 3, rule = B3/S23:T250000,250000\nbo$2bo$3o!',
    );
    await propose({ kind: 'step', generations: 1_000_000 });
    await eventually(() =>
      expect(board.picture.verdict).toEqual({ kind: 'periodic', since: 0, period: 1_000_000 }),
    );
  });

  test('the pencil draws and erases, and so do the line, the rectangle and the eraser', async () => {
    const { drag, cells, board } = await open();
    await drag('p', [-2, 0], [2, 0]);
    await drag('p', [0, 0]);
    await drag('/', [0, 2], [2, 4]);
    await drag('r', [-6, -6], [-4, -4]);
    await drag('e', [-5, -6], [-5, -4]);
    const drawn = [...pictured('o.o/o.o/o.o', -6, -6), ...pictured('oo.oo//..o/...o/....o', -2, 0)];
    expect(await cells()).toEqual(drawn);
    expect(listCells(board.picture.tiles)).toEqual(drawn);
  });

  test('a selection is turned, moved, identified and deleted, and each step is undone and redone', async () => {
    const { drag, press, cells, messages, eventually } = await open(GLIDER);
    const steps = [pictured('.o/..o/ooo'), pictured('o/o.o/oo'), pictured('o/o.o/oo', 5, 1), []];
    await drag('s', [0, 0], [2, 2]);
    await press('>');
    await drag('s', [1, 1], [3, 1], [6, 2]);
    await press('q');
    await eventually(() => expect(messages().join()).toMatch(/Glider · Spaceship/));
    await press('Delete');
    for (const step of steps.toReversed()) {
      expect(await cells()).toEqual(step);
      await press('Control+z');
    }
    expect(messages()).toContain('You have nothing to undo.');
    await press('Control+y', 'Control+y');
    expect(await cells()).toEqual(steps[2]);
  });

  test('a piece is stepped alone, forward and back, and lands only after its steps', async () => {
    const { model, press, cells, eventually, messages } = await open();
    const { editor } = model;
    const inHand = () => listCells(inPlace(editor.floating.value, editor.size));
    const glider = pictured('.o/..o/ooo');
    await paste(editor, new Blob([GLIDER]), 'Glider');
    editor.floatTo({ x: 1, y: 1 });
    await press('{');
    await eventually(() => expect(evolved(inHand(), 1)).toEqual(glider));
    await press('}', '}', '}', 'Enter');
    await eventually(async () => expect(await cells()).toEqual(evolved(glider, 2)));

    await paste(editor, new Blob([R_PENTOMINO]), 'R');
    const start = inHand();
    await press('}', '}', '{');
    await eventually(() => expect([editor.phaseSteps.pending, inHand()]).toEqual([0, evolved(start, 1)]));
    await press('{', '{');
    await eventually(() => expect(messages().join()).toMatch(/^Only ships, guns and objects that repeat/));
    expect(inHand()).toEqual(start);
  });

  test('a selection advances while all else stands still', async () => {
    const { drag, press, cells, eventually, board } = await open('bo6b3o$2bo$3o!');
    const [glider, blinker] = [pictured('.o/..o/ooo'), pictured('ooo', 8, 0)];
    await drag('s', [0, 0], [2, 2]);
    await press('}', '}', '}', '}', '}', '{');
    await eventually(async () => {
      expect(await cells()).toEqual(sortCells([...evolved(glider, 4), ...blinker]));
      expect(board.picture.generation).toBe(0);
    });
  });

  test.each([
    ['or', 'oooo/o.oo'],
    ['copy', 'o.oo/o.oo'],
    ['xor', '.o.o/o.oo'],
  ])('a paste by %s lands as its look ahead foresaw', async (mode, result) => {
    const { model, press, cells, eventually } = await open('4o$3bo!');
    const { editor } = model;
    await paste(editor, new Blob(['obo$obo!']), 'Bars');
    editor.floatTo({ x: 2, y: 1 });
    editor.pasteMode.value = mode;
    editor.lookAhead.generations.value = 3;
    const look = new LookAhead(editor);
    await press('ArrowLeft');
    await eventually(() =>
      expect(listCells(look.forecast.value.cells)).toEqual(evolved(pictured(result), 3)),
    );
    await press('Enter');
    expect([await cells(), look.forecast.value]).toEqual([pictured(result), null]);
  });

  test('cells clicked one by one gather as a draft, and land in a running universe as one edit', async () => {
    const { drag, press, cells, model, propose, board } = await open();
    await propose({ kind: 'run' });
    model.editor.draft.on.value = true;
    const block = pictured('oo/oo');
    for (const cell of [[5, 5], ...block, [5, 5], [7, 7]]) await drag('p', cell);
    await press('Control+z');
    expect(await cells()).toEqual([]);
    await press('Enter', 'Enter');
    expect([await cells(), board.state.running]).toEqual([block, true]);
    await press('Control+z');
    expect(await cells()).toEqual([]);
  });

  test('labels turn and land with a paste, and go with a copy', async () => {
    const { model, board, clock, drag, press } = await open();
    await paste(model.editor, new Blob(['#C [[ LABEL 2 0 8 "tip" ]]\n3o$o!']), 'Hook');
    model.editor.floatTo({ x: 11, y: 11 });
    await press('>', 'Enter');
    expect(board.labels).toMatchObject([{ text: 'tip', x: 11, y: 12 }]);
    await drag('s', [8, 8], [14, 14]);
    expect(await clock.until(model.selection.toRle())).toMatch(/^#C .. LABEL 1 2 8 "tip" ..\n.*\n2o.bo.bo!/);
    await clock.until(board.relabel({ remove: board.labels }));
    await press('Escape');
    expect(model.labels.value).toEqual([]);
  });

  test('the envelope has the generations that no picture showed, off screen too, and starts anew on a rewind', async () => {
    const { model, board, drag, propose, eventually } = await open(R_PENTOMINO);
    const look = new EnvelopeLook(board, () => model.viewport.redraw());
    model.viewport.look.value = look;
    const marked = () => [...gradesOf(look.layers(board.picture, DARK, [{ level: 0 }])[0]).keys()].sort();
    const touched = (cells, generations) =>
      Array.from({ length: generations + 1 }, (_, at) => evolved(cells, at)).flat();
    const expectMarked = (cells) =>
      eventually(() => expect(marked()).toEqual([...new Set(cells.map(String))].sort()));
    model.viewport.move((camera) => camera.goTo({ x: 500, y: 0, zoom: 16 }));
    await propose({ kind: 'step', generations: 30 });
    model.viewport.move((camera) => camera.goTo({ x: 0, y: 0, zoom: 16 }));
    await expectMarked(touched(R, 30));
    await drag('r', [3, 0], [4, 1]);
    await propose({ kind: 'step', generations: 25 });
    await expectMarked([...touched(R, 30), ...touched([...evolved(R, 30), ...BLOCK], 25)]);
    expect(look.hasGaps.value).toBe(false);
    await propose({ kind: 'rewind', to: 5 });
    await expectMarked(evolved(R, 5));
    expect(look.since.value).toBe(5);
  });

  test('density grades each pixel by the cells under it, and a lone cell stays lit', async () => {
    const { model, board, eventually } = await open('4o4b2o6bo$4o4b2o$4o$4o!');
    const look = new DensityLook(board, () => model.viewport.redraw());
    model.viewport.look.value = look;
    model.viewport.move((camera) => camera.goTo({ x: 0, y: 0, zoom: 1 / 4 }));
    const layer = () => look.layers(board.picture, DARK, [{}])[0];
    await eventually(() => expect(layer().grades).toBeDefined());
    expect(Object.fromEntries(gradesOf(layer()))).toEqual({ '0,0': 7, '2,0': 2 });
    expect(listCells(layer().tiles)).toEqual(pictured('o.o.o'));
  });

  test('a paste floats, and lands where it was nudged to', async () => {
    const { model, press, cells } = await open('2o$2o!');
    await paste(model.editor, new Blob([GLIDER]), 'Glider');
    model.editor.floatTo({ x: 11, y: 11 });
    await press('x', 'ArrowLeft');
    expect(await cells()).toEqual(pictured('oo/oo'));
    await press('Enter');
    expect(await cells()).toEqual([...pictured('oo/oo'), ...pictured('.o/o/ooo', 9, 10)]);
  });

  test('time steps, runs at its speed, and goes back', async () => {
    const { press, cells, board, clock } = await open(R_PENTOMINO);
    await press(' ', ' ', ' ', 'Backspace');
    expect([board.picture.generation, await cells()]).toEqual([2, evolved(R, 2)]);
    await press('Enter');
    await clock.advance(800);
    await press('Enter');
    const { generation, running } = board.picture;
    // One second at 20 generations a second.
    expect([Math.abs(generation - 22) <= 1, running]).toEqual([true, false]);
    expect([await cells(), await cells(7)]).toEqual([evolved(R, generation), evolved(R, 7)]);
    const { points } = await clock.until(board.graph());
    expect(points).toEqual(points.map(([at]) => [at, evolved(R, at).length]));
  });

  test('undo and redo reach across generations', async () => {
    const { drag, press, cells, propose, board } = await open(R_PENTOMINO);
    await propose({ kind: 'step', generations: 2 });
    await drag('r', [3, 0], [4, 1]);
    await propose({ kind: 'step', generations: 10 });
    const withBlock = evolved([...evolved(R, 2), ...BLOCK], 10);
    expect(await cells()).toEqual(withBlock);
    await press('Control+z');
    expect([board.picture.generation, await cells()]).toEqual([12, evolved(R, 12)]);
    await press('Control+y');
    expect(await cells()).toEqual(withBlock);
  });

  test('a rewind keeps the future with its edits, until another edit', async () => {
    const { drag, cells, propose, board, model, clock } = await open(R_PENTOMINO);
    await propose({ kind: 'step', generations: 2 });
    await drag('r', [3, 0], [4, 1]);
    await propose({ kind: 'goto', generation: 12 });
    await propose({ kind: 'rewind', to: 0 });
    expect([board.state.futureEnd, await cells()]).toEqual([12, sortCells(R)]);
    await clock.until(model.goTo(9));
    expect(await cells()).toEqual(evolved([...evolved(R, 2), ...BLOCK], 7));
    await drag('p', [20, 20]);
    expect(board.state.futureEnd).toBeNull();
  });

  test('the rule changes from this generation on, and a wrong one is refused', async () => {
    const { cells, propose, board } = await open(R_PENTOMINO);
    await propose({ kind: 'step', generations: 3 });
    await propose({ kind: 'rule', rule: 'highlife' });
    await propose({ kind: 'step', generations: 9 });
    expect([board.state.rule, await cells()]).toEqual(['B36/S23', evolved(evolved(R, 3), 9, 'B36/S23')]);
    await expect(propose({ kind: 'rule', rule: 'B9' })).rejects.toMatchObject({ code: 'bad-rule' });
    await propose({ kind: 'clear' });
    expect([board.state.rule, board.picture.generation, await cells()]).toEqual(['B36/S23', 0, []]);
  });
});
