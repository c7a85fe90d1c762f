import { serveThread } from '../threads/thread-server.ts';
import { patternWork } from './pattern-work.ts';

serveThread(patternWork);
