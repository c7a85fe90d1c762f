import { serveThread } from '../threads/thread-server.ts';
import { EngineHost } from './engine-host.ts';

serveThread(new EngineHost());
