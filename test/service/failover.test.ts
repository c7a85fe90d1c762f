// Three real nodes, with people drawing through each of them while something goes wrong.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { describeNeeding } from '../support/describe-needing.ts';
import { GLIDER, moved } from '../support/random-worlds.ts';
import { query } from '../support/scratch-postgres.ts';
import { startCluster, suitePostgres } from './cluster-harness.ts';
import { api, cellsOf, GLIDER_RLE, join, metric, serve, summaryOf, untilOffline } from './harness.ts';
import { Scribe } from './scribe.ts';

const SHORT_LEASE = ['--lease-seconds', '4'];
const progress = (scribes) => Promise.all(scribes.map((scribe) => scribe.progress()));

/** Each node gets a room that is drawn in through all three, and one that runs unwatched. */
async function busyCluster(database, flags = []) {
  const cluster = await startCluster(database, 3, { flags });
  const [drawn, unwatched] = [[], []];
  for (let count = 0; count < 3; count++) {
    const room = await cluster.addRoom();
    const scribes = await Promise.all(
      [0, 1, 2].map(async (node) => new Scribe(await join(room.linkAt(node)), node)),
    );
    drawn.push({ ...room, scribes });
  }
  for (let count = 0; count < 3; count++) {
    const room = await cluster.addRoom({ pattern: GLIDER_RLE });
    const host = await join(room.linkAt(0), { hostKey: room.hostKey });
    await host.configure({ keepRunning: true });
    await host.propose({ kind: 'step', generations: 40 });
    await host.propose({ kind: 'run' });
    host.leave();
    unwatched.push(room);
  }
  const scribes = drawn.flatMap((room) => room.scribes);
  await progress(scribes);

  async function untilRunningOn(nodes) {
    const counts = () => Promise.all(nodes.map(({ url }) => metric(url, 'running_rooms')));
    await expect.poll(async () => (await counts()).reduce((sum, count) => sum + count)).toBe(3);
  }

  async function expectNothingLost(url) {
    await Promise.all(scribes.map((scribe) => scribe.stop()));
    for (const room of drawn) for (const scribe of room.scribes) await scribe.verify(url, room.id);
    for (const { id } of unwatched) {
      expect((await summaryOf(url, id)).running).toBe(true);
      expect(await cellsOf(url, id, 40)).toEqual(moved(GLIDER, 10, 10));
    }
  }

  const notThrough = (node) => drawn.flatMap((room) => room.scribes.toSpliced(node, 1));
  return { ...cluster, drawn, unwatched, scribes, notThrough, untilRunningOn, expectNothingLost };
}

/** A line to the database that the test can cut: what is sent meanwhile is swallowed without an answer. */
async function cuttableLine(port) {
  const line = { cut: false, port: 0 };
  const sockets = [];
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.push(from);
      from.on('data', (data) => line.cut || to.write(data));
      from.on('error', () => {}).on('close', () => line.cut || to.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(line, { port: server.address().port });
}

describeNeeding(['postgresql'], 'a cluster in trouble', () => {
  const postgres = suitePostgres();

  test("a killed node's rooms come back when its lease of 8 seconds has run out", async () => {
    const database = await postgres().createDatabase();
    const cluster = await busyCluster(database);
    const victim = await cluster.ownerOf(cluster.unwatched[0].id);
    expect(await Promise.all(cluster.drawn.map(({ id }) => cluster.ownerOf(id)))).toContain(victim);
    const survivors = cluster.nodes.toSpliced(victim, 1);

    // The lease is what sets the time until the rooms are back.
    const leases = await query(database, 'select (expires_at - renewed_at)::int as ms from nodes');
    expect(leases.map(({ ms }) => Math.round(ms / 1000))).toEqual([8, 8, 8]);
    await cluster.nodes[victim].stop('SIGKILL');
    await Promise.all([progress(cluster.notThrough(victim)), cluster.untilRunningOn(survivors)]);
    await cluster.expectNothingLost(survivors[0].url);
  });

  test('a node frozen past its lease writes nothing when it wakes, and its clients move on', async () => {
    const database = await postgres().createDatabase();
    const cluster = await busyCluster(database, SHORT_LEASE);
    const [{ id, scribes }] = cluster.drawn;
    const victim = await cluster.ownerOf(id);
    const frozen = cluster.nodes[victim];
    const bystander = await join(cluster.drawn[0].linkAt(victim));

    frozen.child.kill('SIGSTOP');
    // This waits in the frozen node's socket, for a room that it believes it still has.
    const late = bystander.draw([[0, 77]]).then(
      () => 'stored',
      ({ code }) => code,
    );
    await expect.poll(() => cluster.ownerOf(id)).toSatisfy((owner) => owner >= 0 && owner !== victim);
    await Promise.all([
      progress(cluster.notThrough(victim)),
      cluster.untilRunningOn(cluster.nodes.toSpliced(victim, 1)),
    ]);
    await Promise.all(scribes.toSpliced(victim, 1).map((scribe) => scribe.stop()));
    const stopping = scribes[victim].stop();
    const journal = () => query(database, 'select * from journal where room_id = $1 order by sequence', [id]);
    const before = await journal();

    frozen.child.kill('SIGCONT');
    expect(await late).toMatch(/unavailable|offline|storage/);
    await stopping;
    await expect.poll(() => frozen.output().match(/joined the cluster/g).length).toBeGreaterThan(1);
    await expect.poll(() => [bystander.status, bystander.population]).toEqual(['online', before.length]);
    expect(await journal()).toEqual(before);
    await bystander.draw([[1, 77]]);
    await cluster.expectNothingLost(frozen.url);
  });

  test('a rolling restart hands rooms over, with no wait for a lease', async () => {
    const cluster = await busyCluster(await postgres().createDatabase(), ['--lease-seconds', '600']);
    for (const index of [0, 1, 2]) {
      const node = cluster.nodes[index];
      await node.stop();
      expect(node.child.exitCode).toBe(0);
      await Promise.all([
        progress(cluster.notThrough(index)),
        cluster.untilRunningOn(cluster.nodes.toSpliced(index, 1)),
      ]);
      await cluster.restart(index);
    }
    await progress(cluster.scribes);
    await cluster.expectNothingLost(cluster.nodes[0].url);
  });

  test('PostgreSQL may restart quickly, or crash and stay away for longer than a lease', async () => {
    const cluster = await busyCluster(await postgres().createDatabase(), SHORT_LEASE);
    await postgres().stop();
    await postgres().start();
    await progress(cluster.scribes);

    await postgres().stop('SIGQUIT');
    await untilOffline(...cluster.scribes.map(({ room }) => room));
    expect((await api(cluster.nodes[0].url, '/healthz')).status).toBe(503);
    expect(cluster.scribes.flatMap(({ refusals }) => refusals)).toContain('storage');
    await postgres().start();
    await Promise.all([
      progress(cluster.scribes),
      cluster.untilHealthy(),
      cluster.untilRunningOn(cluster.nodes),
    ]);
    await cluster.expectNothingLost(cluster.nodes[0].url);
  });

  test('a node whose line to the database goes silent acknowledges nothing, and recovers by itself', async () => {
    const database = await postgres().createDatabase();
    const line = await cuttableLine(postgres().port);
    const overLine = Object.assign(new URL(database), { port: line.port }).href;
    const cluster = await startCluster(overLine, 1, { flags: SHORT_LEASE });
    const { id, linkAt } = await cluster.addRoom();
    const scribe = new Scribe(await join(linkAt(0)), 0);
    await scribe.progress();
    const other = await serve({ flags: ['--database-url', database, ...SHORT_LEASE] });

    line.cut = true;
    await untilOffline(scribe.room);
    await expect.poll(async () => (await summaryOf(other.url, id)).id).toBe(id);
    await scribe.verify(other.url, id);
    line.cut = false;
    await Promise.all([scribe.progress(), cluster.untilHealthy()]);
    await scribe.verify(cluster.nodes[0].url, id);
  });
});
