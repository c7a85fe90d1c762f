// The page's tools and keys on a real room or a private universe, without a browser.
import { RoomBoard } from '@colife/client/board/room-board.ts';
import { patternWork } from '@colife/server/patterns/pattern-work.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { vi } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { FakeClock } from '../support/fake-clock.ts';
import { BoardScreen } from '../support/plain-screen.ts';
import { openPrivateBoard } from '../support/private-board.ts';
import { World } from './world.ts';

/** Each takes the text of a pattern, and further options of a new room. */
export const BOARDS = {
  async 'a room'(pattern, options = {}) {
    const world = await World.create({ pattern, ...options });
    return screenOn(new RoomBoard(await world.join()), world.clock);
  },
  async 'a private universe'(pattern, options = {}) {
    const clock = new FakeClock();
    return screenOn(await openPrivateBoard(clock, patternWork.seed({ pattern, ...options }, 100)), clock);
  },
};

export async function screenOn(board, clock) {
  const screen = new BoardScreen(board);
  const settle = async () => {
    await screen.wait(20);
    await clock.advance(200);
  };
  await settle();
  const press = async (...keys) => {
    for (const key of keys) await screen.press(key).then(settle);
  };
  const contents = async (generation) => decodeState(await clock.until(board.copy({ generation }))).cells;
  return {
    clock,
    board,
    screen,
    model: screen.model,
    press,
    settle,
    /** For what is fetched or asked of a worker, which the fake clocks do not wait for. */
    eventually: (check) => vi.waitFor(() => settle().then(check), 10_000),
    contents,
    cells: async (generation) => listCells(await contents(generation)),
    propose: (proposal) => clock.until(board.propose(proposal)),
    messages: () => screen.model.page.toasts.messages.value.map(({ text }) => text),
    /** Presses the tool's key, if there is one, and drags through the cells. */
    async drag(key, ...path) {
      if (key) await press(key);
      screen.point('down', path[0]);
      for (const cell of path) screen.point('move', cell);
      screen.point('up', path.at(-1));
      await settle();
    },
  };
}
