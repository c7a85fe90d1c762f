// Wrote the other files of this folder, in a checkout of the release with format 2. They must stay as they are.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { serialize } from 'node:v8';
import { joinRoom } from '@colife/client/index.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { CLI_PATH, createRoom, scratchFolder, startServerProcess } from '../../support/colife-process.ts';
import { SIZE } from '../../support/coloured-rooms.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { openPrivateBoard } from '../../support/private-board.ts';
import { DRAWINGS } from '../format-2/drawings.ts';
import { COLOUR, EDITS, END, STORIES } from './stories.ts';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

async function play(board, moves, wait = (call) => call) {
  for (const [generation, name] of EDITS) {
    await wait(board.propose({ kind: 'goto', generation }));
    await wait(board.edit({ set: Cells.fromCells(DRAWINGS[name]) }));
  }
  for (const move of [{ kind: 'goto', generation: END }, ...moves]) await wait(board.propose(move));
}

const data = scratchFolder();
const server = await startServerProcess({ data, flags: ['--no-demo'] });
const [rooms, saves] = [{}, {}];
try {
  for (const [name, { moves }] of Object.entries(STORIES)) {
    const { id, link } = await createRoom(server.url, { size: SIZE, colours: true });
    const room = await joinRoom(link, { colour: COLOUR, token: 'Ann' });
    await play(room, moves);
    room.leave();
    rooms[name] = id;

    const clock = new FakeClock();
    const board = await openPrivateBoard(clock);
    const wait = (call) => clock.until(call);
    await wait(board.edit({ set: Cells.fromCells(DRAWINGS.glider) }));
    await wait(board.propose({ kind: 'clear' }));
    await play(board, moves, wait);
    saves[name] = await wait(board.save());
  }
  await server.stop();
  execFileSync(process.execPath, [CLI_PATH, 'backup', beside('colife.db'), '--data', data]);
  writeFileSync(beside('rooms.json'), `${JSON.stringify(rooms, null, 2)}\n`);
  // This is the structured clone that IndexedDB holds.
  writeFileSync(beside('browser-saves.bin'), serialize(saves));
} finally {
  await server.stop();
  rmSync(data, { recursive: true });
}
