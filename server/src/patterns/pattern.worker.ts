import { invoke } from '@colife/shared/remote.ts';
import { serveThread } from '../threads/thread-server.ts';
import { patternThread } from './pattern-thread.ts';

serveThread((call) => invoke(patternThread, call));
