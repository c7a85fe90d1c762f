import { readFileSync, writeFileSync } from 'node:fs';
import { join as joinPath } from 'node:path';
import { expect, test } from 'vitest';
import { readGif, readPng } from '../support/pictures.ts';
import { api, colife, GLIDER_RLE, join, metric, post, scratch, serve, summaryOf } from './harness.ts';

const [GROUND, CELL, GREEN] = ['#10141b', '#f1ede2', '#009e73'];
/** Of a cell at the largest size, less the gap to the next. */
const CELL_PIXELS = 15 * 15;
const BLOCK = [
  [6, 0],
  [7, 0],
  [6, 1],
  [7, 1],
];
const WITH_PROGRESS = { headers: { accept: 'application/x-ndjson' } };

const bytesOf = async (address) => new Uint8Array(await (await fetch(address)).arrayBuffer());

test('a thumbnail loads no room, follows its edits, outlasts a restart, and ends with its link', async () => {
  const data = scratch();
  const first = await serve({ data });
  let { url } = first;
  const name = '"><script>$& </head>';
  const { id, watchId, viewId, hostKey } = (
    await post(url, '/api/rooms', { pattern: GLIDER_RLE, colours: true, name })
  ).body;
  const thumbnail = async (room, query = '') =>
    readPng(await bytesOf(`${url}/api/${room}/thumbnail.png${query}`));
  const fresh = await thumbnail(`watch/${watchId}`);
  expect([fresh.width, fresh.height, fresh.counts()[CELL]]).toEqual([600, 315, 5 * CELL_PIXELS]);
  expect((await thumbnail(`rooms/${id}`, '?theme=light')).colours()).toEqual(['#1b2230', '#faf8f2']);

  for (const path of [`/r/${id}`, `/watch/${watchId}`]) {
    const page = await (await fetch(url + path, { headers: { 'x-forwarded-proto': 'https' } })).text();
    expect(page).toContain(
      `"og:image" content="${url.replace('http', 'https')}/api/view/${viewId}/thumbnail.png"`,
    );
    expect(page).toContain('"og:title" content="&quot;&gt;&lt;script&gt;$&amp; &lt;/head&gt;"');
    expect(page).not.toContain(id);
  }
  expect(await metric(url, 'rooms')).toBe(0);

  const host = await join(`${url}/r/${id}`, { hostKey, colour: 3 });
  await host.draw(BLOCK);
  await expect.poll(async () => (await thumbnail(`rooms/${id}`)).counts()[GREEN]).toBe(4 * CELL_PIXELS);
  await host.configure({ colours: false });
  expect((await thumbnail(`rooms/${id}`)).colours()).toEqual([GROUND, CELL]);
  const newId = await host.replaceLink('spectator');
  await host.draw(BLOCK, false);
  host.leave();
  await first.stop();

  ({ url } = await serve({ data }));
  expect((await thumbnail(`watch/${newId}`)).counts()[CELL]).toBe(5 * CELL_PIXELS);
  expect((await api(url, `/api/watch/${watchId}/thumbnail.png`)).status).toBe(404);
  expect((await api(url, `/api/rooms/${newId}/thumbnail.png`)).status).toBe(404);
  expect(await (await fetch(`${url}/watch/${watchId}`)).text()).not.toContain(newId);
  expect(await metric(url, 'rooms')).toBe(0);
});

test("a large soup's thumbnail shows cells, not a solid block", async () => {
  const { url } = await serve();
  const { id } = (await post(url, '/api/rooms', { size: [1000, 1000], density: 0.3 })).body;
  const counts = readPng(await bytesOf(`${url}/api/rooms/${id}/thumbnail.png`)).counts();
  expect(counts[CELL] / (596 * 310)).toBeCloseTo(0.3, 1);
});

test("a room's GIF shows its past with the edits, goes on past the present, and moves nobody", async () => {
  const { url } = await serve();
  const { id, watchId } = (await post(url, '/api/rooms', { pattern: '3o!', colours: true })).body;
  const room = await join(`${url}/r/${id}`, { colour: 3 });
  await room.propose({ kind: 'step', generations: 2 });
  await room.draw(BLOCK);
  await room.propose({ kind: 'step', generations: 1 });
  const path = `/api/watch/${watchId}/pattern.gif?from=1&to=4&x=0&y=0&width=8&height=1`;
  const file = await bytesOf(url + path);
  const signs = { [GROUND]: '.', [CELL]: 'o', [GREEN]: 'g' };
  const rows = readGif(file).frames.map((frame) =>
    frame
      .squares(8, 1)[0]
      .map((colour) => signs[colour])
      .join(''),
  );
  expect(rows).toEqual(['.o......', 'ooo...gg', '.o....gg', 'ooo...gg']);
  expect((await summaryOf(url, id)).generation).toBe(3);

  const lines = (await (await fetch(url + path, WITH_PROGRESS)).text()).trim().split('\n');
  expect(JSON.parse(lines.at(-1))).toEqual({ gif: Buffer.from(file).toString('base64') });
  const refusals = {
    'from=0&to=2000': 413,
    'from=3&to=2': 400,
    'to=2': 400,
    'from=0&to=1&fps=51': 400,
    'from=0&to=1&x=1': 400,
  };
  for (const [query, status] of Object.entries(refusals))
    expect([query, (await api(url, `/api/rooms/${id}/pattern.gif?${query}`, WITH_PROGRESS)).status]).toEqual([
      query,
      status,
    ]);
  expect((await api(url, `/api/rooms/${id}/pattern.gif?from=0`)).body.error.message).toBe(
    'The last generation (to) is missing.',
  );
});

test('a long GIF reports its progress, holds up no file and no short GIF, and stops when its reader hangs up', async () => {
  const { url } = await serve();
  const { id } = (await post(url, '/api/rooms', { size: [700, 700], density: 0.37 })).body;
  await summaryOf(url, id);
  const before = await metric(url, 'memory_reserved_bytes');
  const response = await fetch(`${url}/api/rooms/${id}/pattern.gif?from=0&to=1999`, WITH_PROGRESS);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const progress = async () => JSON.parse((await reader.read()).value.split('\n')[0]).progress;
  while ((await progress()) === 0);
  expect((await fetch(`${url}/api/rooms/${id}/pattern.rle?x=0&y=0&width=9&height=9`)).status).toBe(200);
  // The long one would go on for many seconds more than either of these may wait.
  const short = await fetch(`${url}/api/rooms/${id}/pattern.gif?from=0&to=0&x=0&y=0&width=9&height=9`, {
    signal: AbortSignal.timeout(15_000),
  });
  expect(readGif(new Uint8Array(await short.arrayBuffer())).frames).toHaveLength(1);
  await expect.poll(() => metric(url, 'memory_reserved_bytes')).toBeGreaterThan(before + 2 ** 20);
  await reader.cancel();
  await expect
    .poll(() => metric(url, 'memory_reserved_bytes'), { timeout: 5000 })
    .toBeLessThan(before + 2 ** 20);
});

test('a room starts from a ready-made universe, and the demo has its colours', async () => {
  const { url } = await serve({ demo: true });
  const [demo] = (await api(url, '/api/rooms')).body.rooms;
  const demoPicture = await bytesOf(`${url}${demo.link.replace('/r/', '/api/rooms/')}/thumbnail.png`);
  expect(readPng(demoPicture).colours()).toHaveLength(6);
  const { id } = (await post(url, '/api/rooms?start=kaleidoscope')).body;
  expect(await summaryOf(url, id)).toMatchObject({ name: 'Kaleidoscope', rule: '345/2/4' });
  const coloured = await join(
    `${url}/r/${(await post(url, '/api/rooms', { start: 'four-colours' })).body.id}`,
  );
  expect([coloured.state.colours, coloured.state.game.goal.kind]).toEqual([true, 'duel']);
  for (const body of [{ start: 'constructor' }, { start: 'acorn', density: 0.5 }])
    expect((await post(url, '/api/rooms', body)).status).toBe(400);
});

test('colife run writes a GIF of the generations that it runs', async () => {
  const [input, output] = ['glider.rle', 'out.gif'].map((name) => joinPath(scratch(), name));
  writeFileSync(input, GLIDER_RLE);
  const run = (flags) => colife(['run', input, '--out', output, '--json', ...flags.split(' ')]);
  expect(JSON.parse((await run('--generations 12 --from 4 --step 4 --fps 5')).stdout).generation).toBe(12);
  const { frames } = readGif(readFileSync(output));
  // The glider's lowest row, one cell further each time.
  const lowestRows = frames.map((frame, index) => frame.squares(5, 5)[2 + index].slice(index, index + 3));
  expect(lowestRows).toEqual(Array(3).fill([CELL, CELL, CELL]));
  expect(frames[0].delay).toBe(20);
  expect(await run('--generations 1e6')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('step of 501'),
  });
  expect((await colife(['run', input, '--step', '2'])).status).toBe(2);
});
