// Vitest's global setup: one PostgreSQL server for all the suites that neither stop nor reconfigure it.
import type { TestProject } from 'vitest/node';
import { missing } from './needs.ts';
import { startPostgres } from './scratch-postgres.ts';

declare module 'vitest' {
  interface ProvidedContext {
    postgresPort: number;
  }
}

export default async function setUp(project: TestProject): Promise<(() => Promise<void>) | undefined> {
  if (missing('postgresql').length > 0) return;
  const postgres = await startPostgres();
  project.provide('postgresPort', postgres.port);
  return postgres.remove;
}
