// Rooms and browser saves of format 2 that stand rewound, or have edits undone.
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { expectToShow, FIELD, plainWorld } from '../support/coloured-rooms.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { FakeClock } from '../support/fake-clock.ts';
import { sortCells } from '../support/plain-life.ts';
import { openPrivateBoard } from '../support/private-board.ts';
import { newDatabase } from './cluster-harness.ts';
import { DRAWINGS } from './format-2/drawings.ts';
import rooms from './format-2-rewound/rooms.json';
import { COLOUR, EDITS, END, STORIES } from './format-2-rewound/stories.ts';
import { colife, copyOfDataFolder, join, serve } from './harness.ts';

/** Nothing comes near an edge, so it also stands for the full torus. */
function replayed(drawn, generation) {
  const plain = plainWorld('B3/S23', true);
  for (const [at, name] of EDITS.slice(0, drawn)) {
    plain.step(at - plain.generation);
    for (const [x, y] of DRAWINGS[name]) plain.set(x, y, 1, COLOUR);
  }
  plain.step(generation - plain.generation);
  return plain;
}

/** `expectCells` compares the board with a plain world. */
async function expectWhole(name, board, expectCells, propose) {
  const { generation, drawn } = STORIES[name];
  expect([name, board.picture.generation]).toEqual([name, generation]);
  expect(board.state.futureEnd).toBe(generation < END ? END : null);
  await expectCells(replayed(drawn, generation));
  if (generation < END) await propose({ kind: 'goto', generation: END, keptFuture: true });
  else {
    await propose({ kind: 'redo' });
    await expectCells(replayed(2, END));
    await propose({ kind: 'redo' });
  }
  await expectCells(replayed(3, END));
}

async function expectRooms({ url }) {
  const run = await join(`${url}/r/${rooms.noEditAhead}`);
  await run.draw(DRAWINGS.corner);
  const [kept] = await run.snapshots();
  expect(kept).toMatchObject({ generation: END, population: replayed(3, END).live().length });
  await run.propose({ kind: 'restore', snapshotId: kept.id });
  await run.propose(STORIES.noEditAhead.moves[0]);
  run.leave();

  for (const [name, id] of Object.entries(rooms)) {
    const room = await join(`${url}/r/${id}`, { token: 'Ann' });
    await room.view(FIELD);
    await expectWhole(name, room, (plain) => expectToShow(room, plain), room.propose.bind(room));
  }
}

test('the rooms open whole', async () => {
  await expectRooms(await serve({ data: copyOfDataFolder('format-2-rewound') }));
});

describeNeeding(['postgresql'], 'after colife migrate', () => {
  test('the rooms open whole', async () => {
    const flags = ['--database-url', await newDatabase()];
    const migrated = await colife(['migrate', '--data', copyOfDataFolder('format-2-rewound'), ...flags]);
    expect(migrated).toMatchObject({ status: 0 });
    await expectRooms(await serve({ flags }));
  });
});

test.for(Object.keys(STORIES))(
  'the browser save %s opens whole, with the timeline before it',
  async (name) => {
    const saves = deserialize(readFileSync(new URL('./format-2-rewound/browser-saves.bin', import.meta.url)));
    const clock = new FakeClock();
    const board = await openPrivateBoard(clock, { saved: saves[name] });
    const cells = async () => listCells(decodeState(await clock.until(board.copy({}))).cells);
    const propose = (proposal) => clock.until(board.propose(proposal));
    const expectCells = async (plain) =>
      expect(await cells()).toEqual(sortCells(plain.list().map(([x, y]) => [x, y])));
    await expectWhole(name, board, expectCells, propose);
    for (const _ of [...EDITS, 'the clear']) await propose({ kind: 'undo' });
    expect(await cells()).toEqual(DRAWINGS.glider);
  },
);
