// libsql keeps a file open after `close`, until its statements are collected or their thread ends, and
// Windows neither renames nor removes an open file. So the copy from PostgreSQL has a thread of its own.
import { invoke } from '@colife/shared/remote.ts';
import { serveThread } from '../threads/thread-server.ts';
import { copyFromPostgres } from './transfer.ts';

const api = { copyFromPostgres };

export type BackupApi = typeof api;

serveThread((call) => invoke(api, call));
