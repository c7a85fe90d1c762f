import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FIELD, SIZE } from '../support/coloured-rooms.ts';
import { api, join, post, scratch, serve, summaryOf } from './harness.ts';

const MARKED = 'x = 3, y = 1, rule = LifeHistory\nABC!';

test('HTTP makes rooms with colours, planes and marks, and marks the files that cannot be opened', async () => {
  const folder = scratch();
  writeFileSync(`${folder}/a.rle`, MARKED);
  writeFileSync(`${folder}/b.rle.gz`, gzipSync('x = 1, y = 1, rule = JvN29\nA!'));
  const { url } = await serve({ flags: ['--patterns', folder] });
  const { patterns } = (await api(url, '/api/patterns')).body;
  expect(patterns.map(({ problem }) => problem)).toEqual([undefined, expect.stringContaining('JvN29')]);

  const create = async (options, path = '/api/rooms') => (await post(url, path, options)).body.id;
  const summary = async (options) => summaryOf(url, await create(options));
  expect(await summary({})).toMatchObject({ wrap: true });
  expect(await summary({ rule: 'Life:P30,20', density: 1 })).toMatchObject({
    size: [30, 20],
    wrap: false,
    population: 600,
  });
  expect(await summary({ rule: 'B3/S23:T50,40' })).toMatchObject({
    rule: 'B3/S23',
    size: [50, 40],
    wrap: true,
  });
  expect(await summary({ pattern: MARKED, rule: 'Life' })).toMatchObject({ rule: 'B3/S23', population: 2 });
  expect(await summary({ pattern: MARKED })).toMatchObject({
    rule: 'LifeHistory',
    population: 2,
  });
  expect((await post(url, '/api/rooms', { colours: 'yes' })).status).toBe(400);

  const id = await create({ colours: true, wrap: false, size: SIZE });
  await (await join(`${url}/r/${id}`, { colour: 5 })).draw([[1, 1]]);
  const fork = await join(`${url}/r/${await create({}, `/api/rooms/${id}/forks`)}`, { colour: 2 });
  await fork.view(FIELD);
  await fork.draw([[2, 2]]);
  expect([fork.colourAt(1, 1), fork.colourAt(2, 2), fork.state.wrap]).toEqual([5, 2, false]);

  const file = await (await fetch(`${url}/api/rooms/${id}/pattern.mc`)).text();
  const copy = await join(`${url}/r/${await create({ pattern: file })}`);
  await copy.view(FIELD);
  expect([copy.colourAt(1, 1), copy.state.colours]).toEqual([5, true]);
});
