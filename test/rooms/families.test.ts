// What a room does under Life, it does under the families that have many states or a long range.
import { RoomBoard } from '@colife/client/board/room-board.ts';
import { onBehalfOf } from '@colife/server/memory/requester.ts';
import { stateAt } from '@colife/shared/cells/states.ts';
import { decodeState } from '@colife/shared/cells/universe-state.ts';
import { census, fate, formatPattern, identify, Life, parsePattern, soup } from '@colife/shared/index.ts';
import { describe, expect, test } from 'vitest';
import { eastRule } from '../support/east-rule.ts';
import { readGif, readPng } from '../support/pictures.ts';
import { openPrivateBoard } from '../support/private-board.ts';
import { screenOn } from './board-screens.ts';
import { World } from './world.ts';

const FAMILIES = {
  // A marked block, a block of another state, and two cells that die and leave states 2 and 10.
  Super: {
    rule: 'LifeSuper',
    start: ['33......bb..', '33......bb..', '............', '............', '1..........9'],
    end: ['33......bb..', '33......bb..', '............', '............', '2..........a'],
    fate: { since: 1, population: 8, objects: [['Block', 2]] },
  },
  // Each corner of the square has just enough around it. The lone cell takes two generations to decay.
  'Larger than Life': {
    rule: 'R2,C3,M1,S9..25,B13..25,NM',
    start: ['1111........', '1111........', '1111........', '1111.......2', '...........1'],
    end: ['1111........', '1111........', '1111........', '1111........', '............'],
    fate: { since: 2, population: 16, objects: [['Still life of 16 cells', 1]] },
  },
  // The spark stops at the stone.
  'a rule file': {
    rule: 'East',
    file: eastRule(),
    start: ['2....1......', '............', '............', '............', '...........1'],
    end: ['....21......', '............', '............', '............', '...........1'],
    fate: {
      since: 0,
      population: 3,
      objects: [
        ['Still life of 1 cell', 1],
        ['Still life of 2 cells', 1],
      ],
    },
  },
};
const [WIDTH, HEIGHT] = [12, 5];
const CORNER = { x: 0, y: 0, width: WIDTH, height: HEIGHT };

function drawn(cells, { x, y, width, height } = CORNER) {
  const row = (v) =>
    Array.from({ length: width }, (_, u) => (stateAt(cells, x + u, y + v) || '.').toString(36));
  return Array.from({ length: height }, (_, v) => row(v).join(''));
}

describe.each(Object.entries(FAMILIES))('under %s', (_, { rule, file = '', start, end, fate: expected }) => {
  const fileOf = (rows) => {
    const body = rows
      .join('$')
      .replace(/\w/g, (state) => String.fromCharCode(64 + Number.parseInt(state, 36)));
    return `#CXRLE Pos=0,0\nx = ${WIDTH}, y = ${HEIGHT}, rule = ${rule}\n${body}!\n${file}`;
  };
  const counts = (objects) => objects.map(({ name, count }) => [name, count]);
  async function hosted(settings = {}) {
    const world = await World.create({ pattern: fileOf(start), settings: { policy: 'anyone', ...settings } });
    const host = await world.join({ hostKey: world.hostKey });
    const propose = (proposal) => world.wait(host.propose(proposal));
    const shown = async (of = world) => drawn(decodeState((await of.wait(of.room.seedAt())).state).cells);
    return { world, host, propose, shown };
  }

  test('the library tells what a pattern is and becomes', () => {
    const { since, population, objects } = fate(parsePattern(fileOf(start)));
    expect({ since, population, objects: counts(objects) }).toEqual(expected);
    expect(counts(census(parsePattern(fileOf(end))))).toEqual(expected.objects);
    expect(identify(parsePattern(fileOf(start)))).toBeNull();
    expect(identify(parsePattern(fileOf(end)))).toMatchObject({ kind: 'still-life', population });
  });

  test('a room reverts, restores, is copied to a sandbox, and finds its focus and its fate', async () => {
    const { world, host, propose, shown } = await hosted();
    const snapshot = await world.wait(host.saveSnapshot('Start'));
    await world.wait(
      host.drawState(
        [
          [1, 0],
          [4, 3],
          [11, 4],
        ],
        2,
      ),
    );
    await propose({ kind: 'step', generations: 8 });
    expect(await shown()).not.toEqual(end);
    await propose({ kind: 'undo' });
    expect(await shown()).toEqual(end);
    const { settled, focus } = await world.wait(world.room.story.findings());
    expect(settled).toEqual({ since: expected.since, population: expected.population });
    expect([focus.x <= 4, focus.width <= 2 * WIDTH]).toEqual([true, true]);

    await propose({ kind: 'restore', snapshotId: snapshot.id });
    await world.reopen();
    expect(await shown()).toEqual(start);
    const { state } = await world.wait(world.room.seedAt());
    const sandbox = await screenOn(await openPrivateBoard(world.clock, { state }), world.clock);
    await sandbox.propose({ kind: 'step', generations: 8 });
    expect(drawn(await sandbox.contents())).toEqual(end);
  });

  test('a turn of a selection keeps its states', async () => {
    const { world, host } = await hosted();
    const { drag, press, contents } = await screenOn(new RoomBoard(host), world.clock);
    await drag('s', [0, 0], [WIDTH - 1, HEIGHT - 1]);
    await press('<', '<');
    expect(drawn(await contents())).toEqual(start.map((row) => [...row].reverse().join('')).reverse());
  });

  test('a GIF and a thumbnail give each state a colour of its own', async () => {
    const { world, propose } = await hosted();
    const { jobs } = world.services;
    const asker = onBehalfOf('test');
    const coloursOf = (rows) => new Set(rows.join('')).size;
    const tiles = await world.wait(jobs.thumbnailTiles((await world.wait(world.room.seedAt())).state, asker));
    const thumbnail = readPng(
      await world.wait(jobs.thumbnail(tiles, { theme: 'dark', colours: false }, asker)),
    );
    expect(thumbnail.colours()).toHaveLength(coloursOf(start));

    await propose({ kind: 'step', generations: 8 });
    const gif = await world.wait(
      world.room.gif({ from: 0, to: 8, step: 8, box: CORNER }, new Float32Array(1)),
    );
    const seen = readGif(gif).frames.flatMap((frame) => frame.squares(WIDTH, HEIGHT).flat());
    const states = [...start, ...end].join('');
    expect(seen.map((colour) => seen.indexOf(colour))).toEqual(
      [...states].map((state) => states.indexOf(state)),
    );
  });

  test('a room reseeds under its rule, and a soup opens again from the census', async () => {
    const { world, host, propose } = await hosted({ whenSettled: 'reseed' });
    await propose({ kind: 'speed', delayMs: 500, generationsPerStep: 2000 });
    await propose({ kind: 'run' });
    for (let seconds = 0; host.state.timeline < 3; seconds++) {
      expect(seconds).toBeLessThan(100);
      await world.clock.advance(1000);
    }
    const { longest, objects, size, ...soups } = await world.wait(host.soups());
    const again = parsePattern(formatPattern({ ...soup(longest[0].seed, size), rule: soups.rule }));
    const found = fate(Life.from(again));
    expect([host.state.rule, again.rule, found.since]).toEqual([rule, rule, longest[0].lifespan]);
    expect(counts(objects)).toEqual(counts(found.objects));
  });
});
