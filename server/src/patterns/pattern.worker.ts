import { invoke } from '../threads/remote.ts';
import { serveThread } from '../threads/thread-server.ts';
import { patternWork } from './pattern-work.ts';

serveThread((call) => invoke(patternWork, call));
