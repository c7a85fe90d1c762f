import { expect, onTestFinished, test } from 'vitest';
import { listCells } from '../support/cell-lists.ts';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { startNginx } from '../support/nginx.ts';
import { sortCells } from '../support/plain-life.ts';
import { startVarnish } from '../support/proxies.ts';
import { GLIDER } from '../support/random-worlds.ts';
import { GLIDER_RLE, join, serve } from './harness.ts';

const GLIDES_A_SECOND = 5;

async function nginxWith(server, directives = '') {
  const { url, stop } = await startNginx([server], [], directives);
  onTestFinished(stop);
  return url;
}

describeNeeding(['nginx', 'varnish'], 'the broadcast behind caches', () => {
  test('a viewer who joins from an old index is exact, and at most 5 seconds behind', async () => {
    const server = await serve();
    const caches = await Promise.all([
      nginxWith(server),
      nginxWith(server, 'proxy_cache_use_stale updating; proxy_cache_background_update on;'),
      startVarnish(server),
    ]);
    const { link, watchId } = await createRoom(server.url, { pattern: GLIDER_RLE, policy: 'anyone' });
    const player = await join(link);
    await player.propose({ kind: 'speed', delayMs: 1000 / GLIDES_A_SECOND, generationsPerStep: 4 });
    await player.propose({ kind: 'run' });
    const secondsOf = ({ generation }) => generation / 4 / GLIDES_A_SECOND;
    const watchAll = () =>
      Promise.all(caches.map((url) => join(`${url}/watch/${watchId}`, { broadcast: true })));
    // The first viewers leave an index in each cache, and keep its recording going.
    await watchAll();
    const later = secondsOf(player) + 6;
    await expect.poll(() => secondsOf(player)).toBeGreaterThan(later);

    const viewers = await watchAll();
    await Promise.all(viewers.map((viewer) => viewer.view({ x: 0, y: 0, width: 512, height: 512 })));
    const joined = secondsOf(player);
    const delays = viewers.map(() => []);
    for (const [index, viewer] of viewers.entries())
      viewer.on(
        'frame',
        () => secondsOf(player) > joined + 2 && delays[index].push(secondsOf(player) - secondsOf(viewer)),
      );
    await expect.poll(() => secondsOf(player)).toBeGreaterThan(joined + 6);

    for (const [index, { generation, picture }] of viewers.entries()) {
      expect(delays[index].length).toBeGreaterThan(3);
      expect(Math.max(...delays[index]), caches[index]).toBeLessThanOrEqual(5);
      const glided = GLIDER.map(([x, y]) => [x + generation / 4, y + generation / 4]);
      expect(listCells(picture.tiles)).toEqual(sortCells(glided));
    }
  });
});
