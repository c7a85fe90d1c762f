import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileFor, type RuleFinder } from '@colife/shared/pattern/rule-files.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import compression from 'compression';
import contentDisposition from 'content-disposition';
import express, {
  type ErrorRequestHandler,
  type Express,
  type Request,
  type RequestHandler,
  type Response,
  Router,
} from 'express';
import helmet from 'helmet';
import type { RoomKey } from '../store/catalogue.ts';
import type { LinkKind } from '../store/records.ts';
import { REPAIR_HASH, REPAIR_TAG } from './embed-repair.ts';
import { answerWithFault } from './http-errors.ts';
import { linkPreview } from './link-preview.ts';
import type { PatternFolder } from './pattern-folder.ts';
import { type RoomRouteServices, roomRoutes } from './room-routes.ts';

export interface AppServices extends RoomRouteServices {
  /** Where the built page is. */
  pageFolder: string;
  patterns: PatternFolder | null;
  ruleFile: RuleFinder;
  /** False while the server could not load a room. */
  isServing(): boolean;
}

/** What is missing under these is said in JSON, whoever asks. */
const NOT_PAGES = /^\/(api|assets)(\/|$)/;

const EMBED_CACHING = 'public, max-age=10, stale-while-revalidate=10';

/** It spares the page a try of the id as a view id. */
const BY_WATCH_ID = '<meta name="watch-id" />';

const SELF = "'self'";
const NONE = "'none'";

/** No upgrade-insecure-requests and no HSTS: plain http on a LAN must work, and https is the proxy's job. */
const securityHeaders = (mayBeFramed: boolean): RequestHandler =>
  helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        'default-src': [NONE],
        'script-src': [SELF, "'wasm-unsafe-eval'", ...(mayBeFramed ? [REPAIR_HASH] : [])],
        'style-src': [SELF],
        'worker-src': [SELF],
        'connect-src': [SELF],
        'img-src': [SELF, 'data:', 'blob:'],
        'font-src': [SELF],
        'manifest-src': [SELF],
        'base-uri': [NONE],
        'form-action': [SELF],
        ...(!mayBeFramed && { 'frame-ancestors': [NONE] }),
      },
    },
    strictTransportSecurity: false,
    // Browsers ignore these two over plain http, and say so in the console.
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // A room's link is its key. Under no-referrer some browsers would also blank the Origin of a POST.
    referrerPolicy: { policy: 'same-origin' },
    xFrameOptions: !mayBeFramed && { action: 'deny' },
    crossOriginResourcePolicy: { policy: mayBeFramed ? 'cross-origin' : 'same-origin' },
  });

/** A sandboxed frame has no origin, so even its own page and scripts are another site's to it. */
const forAnyOrigin: RequestHandler = (_, response, next) => {
  response.set('access-control-allow-origin', '*');
  next();
};

function patternRoutes(patterns: PatternFolder | null): Router {
  const router = Router();
  router.get('/', async (_, response) => {
    response.json({ patterns: (await patterns?.list()) ?? [] });
  });
  router.get('/file', async (request, response) => {
    const { path } = request.query;
    const found = typeof path === 'string' && (await patterns?.resolve(path));
    if (!found) throw new Refusal('not-found', 'There is no such pattern file.');
    response.type(/\.(gz|zip)$/i.exec(found.file)?.[1] ?? 'text/plain');
    response.set('content-disposition', contentDisposition(basename(found.file)));
    // The folder itself may lie under one whose name starts with a dot.
    response.sendFile(found.file, { dotfiles: 'allow' });
  });
  return router;
}

/** The one page, which shows what its address names, or that there is no such thing. */
async function sendPage(
  response: Response,
  pageFolder: string,
  status: number,
  tags: string[] = [],
): Promise<void> {
  const page = await readFile(join(pageFolder, 'index.html'), 'utf8').catch(() => {
    throw new Refusal('not-found', 'The page has not been built.');
  });
  if (!response.hasHeader('cache-control')) response.set('cache-control', 'no-cache');
  // By a function, since a `$` in a room's name would otherwise be a pattern.
  const tagged = page.replace('<title>', (title) => [...tags, title].join('\n'));
  response.status(status).type('html').send(tagged);
}

function wantsPage(request: Request): boolean {
  const reads = request.method === 'GET' || request.method === 'HEAD';
  return reads && !NOT_PAGES.test(request.path) && request.accepts('html', 'json') === 'html';
}

function pageRoutes({ pageFolder, store }: AppServices): Router {
  const router = Router();
  async function sendRoom(response: Response, room: RoomKey): Promise<void> {
    // If the store cannot say, the page will find out, and keep trying.
    const preview = await store.call('readPreview', room).catch(() => undefined);
    const exists = preview ?? (await store.call('findRoom', room).catch(() => true));
    await sendPage(
      response.set('x-robots-tag', 'noindex'),
      pageFolder,
      exists ? 200 : 404,
      preview && linkPreview(preview, response.req),
    );
  }
  router.get(['/', '/solo', '/learn', '/join'], (_, response) => sendPage(response, pageFolder, 200));
  router.get('/r/:id', ({ params: { id } }, response) => sendRoom(response, { linkKind: 'room', id }));
  router.get('/watch/:id', ({ params: { id } }, response) => sendRoom(response, { linkKind: 'watch', id }));
  // The only page that other sites may frame. It says nothing of its room, and a cache may keep it.
  router.get('/embed/:id', securityHeaders(true), forAnyOrigin, async ({ params: { id } }, response) => {
    const find = (linkKind: LinkKind): Promise<unknown> =>
      store.call('findRoom', { linkKind, id: String(id) });
    // If the store cannot say, the page tries the id as either kind.
    const isView = await find('view').catch(() => true);
    const isWatch = !isView && (await find('watch').catch(() => true));
    response.removeHeader('x-frame-options');
    response.set({ 'x-robots-tag': 'noindex', 'cache-control': EMBED_CACHING });
    await sendPage(response, pageFolder, isView || isWatch ? 200 : 404, [
      REPAIR_TAG,
      isWatch ? BY_WATCH_ID : '',
    ]);
  });
  router.use(
    '/assets',
    forAnyOrigin,
    express.static(join(pageFolder, 'assets'), { immutable: true, maxAge: '1y', redirect: false }),
  );
  router.use(express.static(pageFolder, { index: false, redirect: false }));
  return router;
}

/** express marks what is the client's fault, such as a path that cannot be decoded, with a status. */
function fromExpress(error: unknown): unknown {
  const status = (error as { status?: number } | null)?.status ?? 500;
  if (status === 404) return new Refusal('not-found', 'There is no such file.');
  return status < 500
    ? new Refusal('bad-request', 'The path or a header of the request is malformed.')
    : error;
}

export function createApp(services: AppServices): Express {
  const { metrics, patterns, pageFolder, isServing } = services;
  const app = express();
  app.enable('case sensitive routing').disable('etag');
  app.use(securityHeaders(false), compression());

  app.use(['/api', '/healthz', '/metrics'], (_, response, next) => {
    response.set('cache-control', 'no-store');
    next();
  });
  app.get('/healthz', (_, response) => {
    if (!isServing()) throw new Refusal('unavailable', 'This server is stopping, or has lost its database.');
    response.json({ status: 'ok' });
  });
  // Only in this spelling, which is the one that a proxy is told to block.
  app.get(/^\/metrics$/, async (_, response) => {
    response.type(metrics.registry.contentType).send(await metrics.registry.metrics());
  });
  app.use('/api/patterns', patternRoutes(patterns));
  app.get('/api/rules/:name.rule', (request, response) => {
    const file = fileFor(request.params.name, services.ruleFile);
    if (!file) throw new Refusal('not-found', 'There is no such rule file.');
    response.type('text/plain').send(file);
  });
  app.use('/api', roomRoutes(services));

  app.use(pageRoutes(services), () => {
    throw new Refusal('not-found', 'There is nothing at this path for this method.');
  });
  app.use((async (error, request, response, next) => {
    const isUnknown = error instanceof URIError || (error instanceof Refusal && error.code === 'not-found');
    if (isUnknown && wantsPage(request)) await sendPage(response, pageFolder, 404);
    else next(error);
  }) satisfies ErrorRequestHandler);
  app.use(((error, _request, response, _next) => {
    const fault = metrics.refused(fromExpress(error));
    answerWithFault(response, fault, error);
  }) satisfies ErrorRequestHandler);
  return app;
}
