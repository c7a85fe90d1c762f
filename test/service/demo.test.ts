import { expect, test } from 'vitest';
import { api, join, serve } from './harness.ts';

const BLOCK = [0, 1].flatMap((x) => [0, 1].map((y) => [x, y]));

test("the demo starts afresh, and keeps each visitor's work: in a snapshot, or else in a room of its own", async () => {
  const { url } = await serve({ demo: true, flags: ['--idle-seconds', '1', '--snapshots-per-room', '2'] });
  const lobby = async () => (await api(url, '/api/rooms')).body.rooms;
  const [fresh] = await lobby();
  /** Resolves once the demo is back at its start. */
  const visit = async (name, work) => {
    const visitor = await join(url + fresh.link, { name });
    await visitor.propose({ kind: 'pause' });
    await work(visitor);
    await expect.poll(lobby).toMatchObject([{ running: false }]);
    visitor.leave();
    await expect.poll(lobby).toMatchObject([{ name: 'Demo', running: true, generation: 0 }]);
  };
  const authors = async (visitor) => (await visitor.history()).map(({ author }) => author.name);

  await visit('Idle', async () => {});
  await visit('Ann', async (ann) => {
    expect(await ann.snapshots()).toEqual([]);
    await ann.draw(BLOCK);
  });
  expect(await lobby()).toEqual([fresh]);
  await visit('Bob', async (bob) => {
    expect(await authors(bob)).toEqual([]);
    expect(await bob.snapshots()).toMatchObject([{ name: 'Before starting afresh', past: { edits: 1 } }]);
    await bob.draw(BLOCK);
  });
  expect((await lobby())[0].link).not.toBe(fresh.link);

  const back = await join(url + fresh.link);
  expect([await authors(back), back.state.listing, back.running]).toEqual([['Bob'], 'unlisted', false]);
  const [{ id }] = await back.snapshots();
  const file = await fetch(`${url}${fresh.link.replace('/r/', '/api/rooms/')}/pattern.rle?snapshot=${id}`);
  expect(file.status).toBe(200);
});
