import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { describeNeeding } from '../support/describe-needing.ts';
import { PlainLife } from '../support/plain-life.ts';
import { seededRandom } from '../support/seeded-random.ts';
import { newDatabase } from './cluster-harness.ts';
import { cellsOf, join, scratch, serve, untilOffline, untilOnline } from './harness.ts';

const SIDE = 24;
const ROUNDS = 8;
const EDITS_A_ROUND = 60;
const KILLS = 6;

async function killDuringReverts(flags) {
  const random = seededRandom(13);
  const below = (limit) => Math.floor(random() * limit);
  const data = scratch();
  let server = await serve({ data, flags });
  const { url, port } = server;
  const { id, link, hostKey } = await createRoom(url, { size: [SIDE, SIDE], policy: 'anyone' });
  const [host, vandal] = [await join(link, { hostKey }), await join(link)];
  const [withVandal, without] = [new PlainLife(SIDE, SIDE), new PlainLife(SIDE, SIDE)];
  for (let round = 0; round < ROUNDS; round++) {
    for (const player of [host, vandal]) {
      const cells = Array.from({ length: EDITS_A_ROUND }, () => [below(SIDE), below(SIDE)]);
      await Promise.all(cells.map((cell) => player.draw([cell])));
      for (const life of player === host ? [withVandal, without] : [withVandal])
        for (const [x, y] of cells) life.set(x, y, true);
    }
    await host.propose({ kind: 'step', generations: 2 });
    for (const life of [withVandal, without]) life.step(2);
  }
  const playerId = vandal.self.id;
  vandal.leave();

  /** Whether the vandal's edits are out: all of them, in the history and in the cells, or none. */
  async function isReverted() {
    const history = await host.history({ limit: 1000 });
    const reverted = history.filter((edit) => edit.reverted).length;
    expect([history.length, reverted]).toEqual([
      2 * ROUNDS * EDITS_A_ROUND,
      reverted && ROUNDS * EDITS_A_ROUND,
    ]);
    expect(await cellsOf(url, id)).toEqual((reverted ? without : withVandal).cells());
    return reverted > 0;
  }

  const started = performance.now();
  await host.propose({ kind: 'revert', playerId });
  const takesMs = performance.now() - started;
  let reverted = await isReverted();
  expect(reverted).toBe(true);
  for (let kill = 0; kill < KILLS; kill++) {
    const answered = host
      .propose({ kind: reverted ? 'reinstate' : 'revert', playerId })
      .then(Boolean, () => false);
    await sleep((takesMs * 1.5 * (kill + random())) / KILLS);
    await server.stop('SIGKILL');
    await untilOffline(host);
    server = await serve({ data, port, flags });
    await untilOnline(host);
    const before = reverted;
    reverted = await isReverted();
    if (await answered) expect(reverted).toBe(!before);
  }
}

const NAME = 'SIGKILL during a revert leaves the state before it or after it';

test(NAME, { timeout: 300_000 }, () => killDuringReverts([]));

describeNeeding(['postgresql'], 'on PostgreSQL', () => {
  test(NAME, { timeout: 300_000 }, async () =>
    killDuringReverts(['--database-url', await newDatabase(), '--lease-seconds', '3']),
  );
});
