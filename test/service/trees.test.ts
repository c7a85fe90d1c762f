// Universes that are too large for chunks, on a server that could not hold a thousandth of them so.
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { expect, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { createRoom } from '../support/colife-process.ts';
import { solid, tiled } from '../support/costly-requests.ts';
import { api, join, metric, post, scratch, serve, summaryOf } from './harness.ts';

const FLAGS = ['--memory-mib', '64'];
/** A blinker in every 8 x 8 cells of a square of 2^20 a side. */
const BLINKERS = tiled('$$..***$', 20);
const POPULATION = 3 * 4 ** 17;
const CORNER = { x: 0, y: 1, width: 8, height: 8 };
const [LYING, STANDING] = [
  [
    [2, 3],
    [3, 3],
    [4, 3],
  ],
  [
    [3, 2],
    [3, 3],
    [3, 4],
  ],
];

test('a tree is stepped, edited, stored, forked, reverted, rewound, copied, pictured and saved', async () => {
  const data = scratch();
  const first = await serve({ flags: FLAGS, data });
  const { url } = first;
  const { id, link, hostKey, watchId } = await createRoom(url, { pattern: BLINKERS });
  const download = (path) => fetch(`${url}/api/rooms/${id}/${path}`);
  const bounds = { x: 2 - 2 ** 19, y: 3 - 2 ** 19, width: 2 ** 20 - 5, height: 2 ** 20 - 7 };
  expect(await summaryOf(url, id)).toMatchObject({ population: POPULATION, bounds });
  let host = await join(link, { hostKey });
  await host.propose({ kind: 'step', generations: 1e12 + 1 });
  expect(listCells(await host.read(CORNER))).toEqual(STANDING);
  const erased = await host.draw(STANDING, false);
  await host.propose({ kind: 'step', generations: 1e12 });
  host.leave();
  await first.stop('SIGKILL');
  await serve({ flags: FLAGS, data, port: first.port });

  host = await join(link, { hostKey });
  expect([host.generation, host.picture.population]).toEqual([2e12 + 1, POPULATION - 3]);
  const fork = (await post(url, `/api/rooms/${id}/forks`, { generation: 1e12 })).body;
  expect(await summaryOf(url, fork.id)).toMatchObject({ generation: 1e12, population: POPULATION, bounds });
  await host.propose({ kind: 'revert', edits: [erased.id] });
  expect(listCells(await host.read(CORNER))).toEqual(STANDING);
  await host.propose({ kind: 'goto', generation: 1000 });

  const viewer = await join(`${url}/watch/${watchId}`, { broadcast: true });
  await viewer.view(CORNER);
  await expect.poll(() => LYING.map(([x, y]) => viewer.get(x, y))).toEqual([true, true, true]);
  expect((await viewer.copy()).population).toBe(POPULATION);
  expect(listCells(await viewer.copy({ box: CORNER }))).toEqual(LYING);
  expect(parsePattern(await (await download('pattern.mc')).text()).cells.population()).toBe(POPULATION);
  const part = await download('pattern.rle?x=0&y=1&width=8&height=8&generation=7');
  expect(listCells(parsePattern(await part.text()).cells)).toEqual(STANDING);
  for (const path of ['thumbnail.png', 'pattern.png', 'pattern.gif?from=0&to=1'])
    expect((await download(path)).headers.get('content-type')).toMatch(/^image/);
  expect((await api(url, `/api/rooms/${id}/pattern.rle`)).body.error.message).toContain('only macrocell');
  expect(await metric(url, 'memory_reserved_bytes')).toBeLessThan(32 * 2 ** 20);
});

test('a population past 2^53 is refused in a file, and stops a run', async () => {
  const { url } = await serve({ flags: FLAGS });
  expect((await post(url, '/api/rooms', solid(27))).body.error.message).toContain('cannot pass 2^53');
  // Under this rule a cell grows into a solid square, whose side is 2g + 1.
  const { link, hostKey } = await createRoom(url, { pattern: 'o!', rule: 'B12345678/S012345678' });
  const host = await join(link, { hostKey });
  await expect(host.propose({ kind: 'step', generations: 1e9 })).rejects.toThrow('cannot pass 2^53');
  const last = Math.floor((Math.sqrt(2 ** 53) - 1) / 2);
  await expect.poll(() => [host.generation, host.picture.population]).toEqual([last, (2 * last + 1) ** 2]);
  expect(host.state.trouble).toContain('cannot pass 2^53');
});
