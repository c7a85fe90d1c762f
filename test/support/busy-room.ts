import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { joinRoom } from '../../client/src/connection/join-room.ts';
import type { RoomConnection } from '../../client/src/connection/room-connection.ts';
import { CLASSICS } from '../../shared/src/pattern/classics.ts';
import { parsePattern } from '../../shared/src/pattern/parse-pattern.ts';
import { type CreatedRoom, createRoom } from './colife-process.ts';
import type { Cell } from './plain-life.ts';

/** Classic objects by name, each with its top left cell. */
const ARRANGEMENT: [name: string, x: number, y: number][] = [
  ['Gosper glider gun', -80, -40],
  ['Pulsar', -78, -8],
  ['Pentadecathlon', -76, 22],
  ["Kok's galaxy", -52, 22],
  ['Figure eight', -56, 4],
  ['Queen bee shuttle', -26, -28],
  ['Twin bees shuttle', 18, -48],
  ['Copperhead', 54, 18],
  ['Pulsar', 30, 18],
  ['Octagon 2', 34, -14],
  ['Tumbler', 6, -12],
  ['Beehive', 26, 4],
  ['Loaf', 12, 10],
  ['Pond', -32, 32],
];

export interface BusyRoom extends CreatedRoom {
  players: RoomConnection[];
  /** Opens a ballot, which stays open for some seconds. */
  startBallot(): Promise<void>;
  leave(): void;
}

function arrangedCells(): Cell[] {
  const cells: Cell[] = [];
  for (const [name, left, top] of ARRANGEMENT) {
    const rle = CLASSICS.find((classic) => classic.name === name)?.rle ?? '';
    expanded(parsePattern(rle).cells).forEachCell((x, y) => cells.push([left + x, top + y]));
  }
  return cells;
}

/** A room with a past, scripted players and chat: what the screenshot and the accessibility scan show. */
export async function createBusyRoom(serverUrl: string): Promise<BusyRoom> {
  const room = await createRoom(serverUrl, { name: 'Glider works' });
  const builder = await joinRoom(room.link, { name: 'Builder bot' });
  await builder.draw(arrangedCells());
  for (let done = 0; done < 240; done += 2) {
    await builder.propose({ kind: 'step', generations: 2 });
    if (done === 90) await builder.draw([0, 1, 2].map((x): Cell => [x - 12, 36]));
    if (done === 170) await builder.draw([0, 1, 2].map((y): Cell => [4, y - 32]));
  }
  const [sketcher, copier] = await Promise.all(
    ['Sketch bot', 'Copy bot'].map((name) => joinRoom(room.link, { name })),
  );
  const watchers = await Promise.all(
    Array.from({ length: 12 }, () => joinRoom(room.link, { spectate: true })),
  );
  await builder.say('The gun has been firing for 240 generations.');
  await sketcher.say('Drawing a line in its way.');
  await copier.say('Copying the pulsar first.');
  builder.point({ cursor: { x: -42, y: -30 } });
  sketcher.point({
    cursor: { x: 14, y: 22 },
    ghost: { alive: true, path: [-6, 34, 0, 33, 6, 30, 11, 26, 14, 22] },
  });
  copier.point({ cursor: { x: 44, y: 32 }, selection: { x: 28, y: 16, width: 17, height: 17 } });

  return {
    ...room,
    players: [builder, sketcher, copier],
    async startBallot() {
      const opened = new Promise((resolve) => copier.on('ballot', resolve));
      await Promise.race([opened, sketcher.propose({ kind: 'step', generations: 120 })]);
      await builder.vote(true);
    },
    leave() {
      for (const connection of [builder, sketcher, copier, ...watchers]) connection.leave();
    },
  };
}
