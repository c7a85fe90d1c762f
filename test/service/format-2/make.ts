// Writes colife.db and rooms.json beside this file, with the built server: pnpm tsx test/service/format-2/make.ts
// Once format 2 is released, the files must stay as they are.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import { CLI_PATH, createRoom, scratchFolder, startServerProcess } from '../../support/colife-process.ts';
import { SIZE } from '../../support/coloured-rooms.ts';
import { tiled } from '../../support/costly-requests.ts';
import { DRAWINGS } from './drawings.ts';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));
const step = (room: RoomConnection, generations: number) => room.propose({ kind: 'step', generations });

async function makeBuiltRoom(url: string) {
  const options = { name: 'Format two ✓', size: SIZE, colours: true, policy: 'anyone', listing: 'unlisted' };
  const { id, hostKey, link } = await createRoom(url, options);
  const people: RoomConnection[] = [];
  for (const [colour, name] of ['Host', 'Ann', 'Bob', 'Vic'].entries())
    people.push(await joinRoom(link, { name, token: name, colour, ...(name === 'Host' && { hostKey }) }));
  const [host, ann, bob, vic] = people;

  await ann.draw(DRAWINGS.glider);
  await step(host, 5);
  await bob.draw(DRAWINGS.block);
  await step(host, 3);
  await host.propose({ kind: 'clear' });

  await host.setRole(ann.self.id, 'moderator');
  await host.setRole(bob.self.id, 'guest');
  await host.protect({ box: { x: 48, y: 28, width: 10, height: 10 }, playerIds: [bob.self.id] });
  await ann.draw(DRAWINGS.pentomino);
  await host.draw(DRAWINGS.acorn);
  await step(host, 3);
  await vic.draw(DRAWINGS.scribble);
  await bob.draw(DRAWINGS.blinker);
  await step(host, 9);
  await host.removeVandal(vic.self.id);
  await ann.draw(DRAWINGS.late);
  await step(host, 8);
  await host.propose({ kind: 'rewind', to: 10 });

  await ann.relabel({ add: [{ text: 'Yard ✓', x: 8, y: 8, width: 14, height: 9 }] });
  await bob.say('Still here?');
  await host.configure({ newcomerRole: 'muted', guestCells: 30, ballotSeconds: 25 });
  const playId = await host.replaceLink('player');
  for (const person of people) person.leave();
  return { id, hostKey, playId };
}

/** Has cells of state 1, and `corner` and `wall` in the states given. */
async function makeRoomWithStates(url: string, rule: string, [corner, wall]: number[]) {
  const { id, link } = await createRoom(url, { rule, size: SIZE, wrap: false });
  const room = await joinRoom(link);
  await room.draw(DRAWINGS.pentomino);
  await room.drawState(DRAWINGS.corner, corner);
  await step(room, 2);
  await room.drawState(DRAWINGS.wall, wall);
  await room.saveSnapshot('With a wall');
  await step(room, 4);
  room.leave();
  return { id };
}

/** A blinker in every 8 x 8 cells of a square of 2^20 a side, of which one is erased after a jump. */
async function makeTreeRoom(url: string) {
  const { id, link } = await createRoom(url, { pattern: tiled('$$..***$', 20) });
  const room = await joinRoom(link);
  await step(room, 1e12);
  await room.edit({ clearBox: { x: 0, y: 1, width: 8, height: 8 } });
  await step(room, 1);
  room.leave();
  return { id };
}

const data = scratchFolder();
const server = await startServerProcess({ data, flags: ['--no-demo'] });
try {
  const rooms = {
    built: await makeBuiltRoom(server.url),
    generations: await makeRoomWithStates(server.url, '345/2/4', [1, 2]),
    history: await makeRoomWithStates(server.url, 'LifeHistory', [3, 6]),
    tree: await makeTreeRoom(server.url),
  };
  await server.stop();
  rmSync(beside('colife.db'), { force: true });
  execFileSync(process.execPath, [CLI_PATH, 'backup', beside('colife.db'), '--data', data]);
  writeFileSync(beside('rooms.json'), `${JSON.stringify(rooms, null, 2)}\n`);
} finally {
  await server.stop();
  rmSync(data, { recursive: true });
}
