import { serveThread } from '../threads/thread-server.ts';
import { EngineHost } from './engine-host.ts';

const host = new EngineHost();
serveThread((call) => host.answer(call));
