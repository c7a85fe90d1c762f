import { afterAll, beforeAll, expect, inject } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { createDatabase, query, type ScratchPostgres, startPostgres } from '../support/scratch-postgres.ts';
import { serve } from './harness.ts';

/** The URL of a new, empty database on the PostgreSQL server that the suites share. */
export function newDatabase(encoding?: string) {
  return createDatabase(inject('postgresPort'), encoding);
}

/** A PostgreSQL server of the suite's own, which it may stop. */
export function suitePostgres(options = {}) {
  let postgres: ScratchPostgres;
  beforeAll(async () => {
    postgres = await startPostgres(options);
  });
  afterAll(() => postgres.remove());
  return () => postgres;
}

/** Nodes that start at the same moment on one database. */
export async function startCluster(database, count, { flags = [], ...options } = {}) {
  const start = (port = 0) => serve({ ...options, port, flags: ['--database-url', database, ...flags] });
  const nodes = await Promise.all(Array.from({ length: count }, () => start()));

  /** The index of the node that has the room, or -1. */
  async function ownerOf(id) {
    const text = 'select address from rooms join nodes on owner = nodes.id where rooms.id = $1';
    const [row] = await query(database, text, [id]);
    return nodes.findIndex(({ url }) => url === row?.address);
  }

  return {
    nodes,
    ownerOf,
    async restart(index) {
      nodes[index] = await start(nodes[index].port);
    },
    async addRoom(options = {}) {
      const room = await createRoom(nodes[0].url, options);
      return { ...room, linkAt: (index) => `${nodes[index].url}/r/${room.id}` };
    },
    async untilHealthy() {
      const statuses = () =>
        Promise.all(nodes.map(async ({ url }) => (await fetch(`${url}/healthz`)).status));
      await expect.poll(statuses).toEqual(nodes.map(() => 200));
    },
  };
}
