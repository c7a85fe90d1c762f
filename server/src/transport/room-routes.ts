import { peekState } from '@colife/shared/cells/universe-state.ts';
import { formatOfExtension } from '@colife/shared/pattern/format-extensions.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import contentDisposition from 'content-disposition';
import { type Request, type Response, Router } from 'express';
import type { Cluster } from '../cluster/cluster.ts';
import { type Directory, noSuchRoom } from '../directory/directory.ts';
import { Lobby } from '../directory/lobby.ts';
import { Thumbnails } from '../directory/thumbnails.ts';
import { type Log, roomLabel } from '../log.ts';
import type { AsJob } from '../memory/requester.ts';
import type { PatternJobs, Seed } from '../patterns/pattern-jobs.ts';
import { keyMatches } from '../room/keys.ts';
import { type NewRoomOptions, newRoom } from '../room/ledger/new-room.ts';
import { linkReplaced } from '../room/people/links.ts';
import type { Room } from '../room/room.ts';
import type { LinkKind } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { AddressLimits } from './address-limits.ts';
import type { Job } from './address-share.ts';
import { WITH_PROGRESS, withProgressLines } from './gif-progress.ts';
import { joinCodeRoutes } from './join-codes.ts';
import type { Metrics } from './metrics.ts';
import { type Body, BodyReader } from './request-body.ts';
import { factsOf, LINK_KIND_AT } from './request-facts.ts';
import {
  parseCopy,
  parseCreation,
  parseDownload,
  parseFork,
  parseGif,
  parseTheme,
  parseUpload,
} from './room-requests.ts';

export interface RoomRouteServices {
  store: Store;
  directory: Directory;
  cluster: Cluster | null;
  jobs: PatternJobs;
  limits: AddressLimits;
  metrics: Metrics;
  log: Log;
  settings: { roomLimit: number; uploadBytes: number };
}

interface RoomStart {
  seed: Seed;
  settings: NewRoomOptions;
}

/** A soup takes about ten seconds at this speed. */
const SOUP_CHANNEL = {
  whenSettled: 'reseed',
  running: true,
  speed: { delayMs: 25, generationsPerStep: 3 },
} as const;
const COPY_SUFFIX = ' (fork)';
/** For a client that does not read its download. */
const DOWNLOAD_STALL_MS = 60_000;
/** With the time between two saves of its tiles, this keeps a thumbnail under a minute old. */
const THUMBNAIL_SECONDS = 15;

/** A path under the players' link and under the spectators'. */
function eitherDoor(path: string): string[] {
  return [`/rooms/:id${path}`, `/watch/:id${path}`];
}

/** A room's name as a file's: nothing that a file system or a shell treats specially. */
function saveAs(response: Response, name: string, extension: string): void {
  const stem = name.replace(/[^\p{L}\p{M}\p{N}_]+/gu, '-').replace(/^-|-$/g, '');
  response.set('content-disposition', contentDisposition(`${stem || 'pattern'}.${extension}`));
}

function withoutUndefined<Value extends object>(value: Value): Partial<Value> {
  return Object.fromEntries(Object.entries(value).filter(([, part]) => part !== undefined)) as Partial<Value>;
}

/** A fork is no more public than its source, and shows only as much of itself. */
function forkSettings({ name, brief, listing, colours }: RoomSettings): Partial<RoomSettings> {
  const kept = name.slice(0, LIMITS.titleLength - COPY_SUFFIX.length).replace(/\p{Cs}/gu, '');
  return { name: kept + COPY_SUFFIX, brief, listing, colours };
}

export function roomRoutes(services: RoomRouteServices): Router {
  const { store, directory, cluster, jobs, limits, metrics, log, settings } = services;
  const bodies = new BodyReader(settings.uploadBytes, limits);
  const lobby = new Lobby(store, async () => ({
    ...(await cluster?.crowdsElsewhere()),
    ...directory.crowds,
  }));
  const thumbnails = new Thumbnails(store, jobs);
  const router = Router({ caseSensitive: true });

  /** What it gives is masked for the request's kind of link, or for `reader`. */
  function inRoom<Value>(
    request: Request,
    work: (room: Room, linkKind: LinkKind) => Promise<Value>,
    reader?: LinkKind,
  ): Promise<Value> {
    const { room: key } = factsOf(request);
    if (!key) throw noSuchRoom();
    const { linkKind } = key;
    return directory.use(key, async (room) => {
      // A request does not say who sends it, so a replaced link serves nobody.
      if (room.links[linkKind] !== key.id) throw linkReplaced();
      try {
        const value = await work(room, linkKind);
        return room.mask.hide(value, reader ?? linkKind);
      } catch (error) {
        throw room.mask.hideInError(error, linkKind);
      }
    });
  }

  /** The request's room, if the request has its host key. */
  async function hostedRoom(request: Request): Promise<{ id: string; hostKeyHash: string }> {
    const key = factsOf(request).room;
    const room = key && (await store.call('findRoom', key));
    if (!room) throw noSuchRoom();
    const hostKey = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (!keyMatches(hostKey, room.hostKeyHash)) throw new Refusal('forbidden', 'Only the host can do that.');
    return room;
  }

  /** Answers with the file that `make` gives, as one of the address's jobs. */
  function download(
    request: Request,
    response: Response,
    make: (job: Job) => Promise<Uint8Array>,
    kind?: 'copies',
  ): Promise<void> {
    const answer = async (job: Job): Promise<void> => send(response, await make(job), metrics);
    return limits.job(factsOf(request).address, response, answer, kind);
  }

  function withBody<Value>(
    request: Request,
    response: Response,
    work: (body: Body, job: Job) => Promise<Value>,
  ): Promise<Value> {
    return limits.job(factsOf(request).address, response, async (job) =>
      work(await bodies.read(request, job), job),
    );
  }

  async function create(
    request: Request,
    response: Response,
    prepare: (body: Body, job: Job) => Promise<RoomStart>,
  ): Promise<void> {
    const { address } = factsOf(request);
    try {
      await limits.newRooms.spend(address);
      await withBody(request, response, async (body, job) => {
        const { seed, settings: chosen } = await prepare(body, job);
        const { record, changes, hostKey } = newRoom(seed, withoutUndefined(chosen), Date.now());
        await store.call('createRoom', { record, changes, address }, settings.roomLimit);
        log.info({ room: roomLabel(record.id) }, 'room created');
        const { id, watchId, viewId } = record;
        response.status(201).json({ id, hostKey, watchId, viewId, warnings: seed.warnings });
      });
    } catch (error) {
      limits.newRooms.refund(address);
      throw error;
    }
  }

  router.get('/rooms', async (_, response) => {
    response.type('json').send(await lobby.json());
  });

  router.post('/rooms', (request, response) =>
    create(request, response, async (body, job) => {
      const { name, brief, whenSettled, policy, listing, game, pattern, ...universe } = parseCreation(
        body,
        request.query,
      );
      const seed = await jobs.seed(withoutUndefined({ ...universe, pattern: pattern ?? undefined }), job);
      return {
        seed,
        settings: {
          ...(universe.start === 'soups' && SOUP_CHANNEL),
          ...(whenSettled && { whenSettled }),
          name,
          brief,
          policy,
          listing,
          game,
          colours: universe.colours ?? peekState(seed.state).colours,
        },
      };
    }),
  );

  router.get(eitherDoor(''), async (request, response) => {
    const summary = await inRoom(request, async (room, linkKind) => ({
      ...(linkKind === 'room' && { id: room.links.room }),
      watchId: room.links.watch,
      viewId: room.links.view,
      name: room.settings.name,
      brief: room.brief,
      ...(await room.story.findings()),
      ...(await room.summary()),
      running: room.running,
    }));
    response.json(summary);
  });

  for (const [path, linkKind] of Object.entries(LINK_KIND_AT)) {
    router.get(`/${path}/:id/chronicle`, async (request, response) => {
      response.json({ entries: await inRoom(request, (room) => room.story.entries()) });
    });

    router.get(`/${path}/:id/soups`, async (request, response) => {
      response.json({ census: await inRoom(request, async (room) => room.story.channel.census) });
    });

    router.get(`/${path}/:id/thumbnail.png`, async (request, response) => {
      const asJob: AsJob = (work) => limits.job(factsOf(request).address, response, work, 'copies');
      const key = { linkKind, id: request.params.id };
      const file = await thumbnails.png(key, parseTheme(request.query), asJob);
      response.set({
        'cache-control': `max-age=${THUMBNAIL_SECONDS}`,
        'cross-origin-resource-policy': 'cross-origin',
      });
      await send(response.type('png'), file, metrics);
    });
  }

  router.get(eitherDoor('/pattern.gif'), (request, response) => {
    const wanted = parseGif(request.query);
    const progress = new Float32Array(new SharedArrayBuffer(Float32Array.BYTES_PER_ELEMENT));
    return download(request, response, async (job) => {
      const making = inRoom(
        request,
        async (room) => [room.settings.name, await room.gif(wanted, progress, job)] as const,
      );
      if (request.accepts('gif', WITH_PROGRESS) === WITH_PROGRESS) {
        const file = making.then(([, gif]) => gif);
        const lastLine = await withProgressLines(response, file, progress, (error) => metrics.refused(error));
        job.hold(lastLine.length);
        return lastLine;
      }
      const [name, file] = await making;
      saveAs(response.type('gif'), name, 'gif');
      return file;
    });
  });

  router.get(eitherDoor('/pattern.:extension'), (request, response) => {
    const extension = String(request.params.extension);
    const format = extension === 'png' ? extension : formatOfExtension(extension);
    if (!format) throw new Refusal('not-found', 'The formats are rle, cells, lif, mc, png and gif.');
    const options = { format, ...parseDownload(request.query) } as const;
    return download(request, response, async (job) => {
      const [name, file] = await inRoom(
        request,
        async (room, reader) => [room.settings.name, await room.export({ ...options, reader }, job)] as const,
      );
      saveAs(response.type(format === 'png' ? 'image/png' : 'text/plain; charset=utf-8'), name, extension);
      return file;
    });
  });

  router.get(eitherDoor('/universe'), (request, response) => {
    const wanted = parseCopy(request.query);
    response.type('application/octet-stream');
    return download(request, response, (job) => inRoom(request, (room) => room.copy(wanted, job)), 'copies');
  });

  router.post(eitherDoor('/forks'), (request, response) =>
    create(request, response, (body, job) => {
      const { generation, template, ...chosen } = parseFork(body, request.query);
      const again = async (room: Room): Promise<RoomStart> => {
        await hostedRoom(request);
        const { seed, plots } = await room.template(job);
        // Places for rooms that keep running are few, so each room asks for its own.
        return {
          seed,
          settings: { ...room.settings, keepRunning: false, plots, ...withoutUndefined(chosen) },
        };
      };
      const start = async (room: Room): Promise<RoomStart> => ({
        settings: { ...forkSettings(room.settings), ...withoutUndefined(chosen) },
        seed: await room.seedAt(generation, job),
      });
      // The fork will not know this room's ids, and so could not keep them from its own spectators.
      return inRoom(request, template ? again : start, 'view');
    }),
  );

  // It loads no room, so it also works for one that cannot be loaded.
  router.delete('/rooms/:id', async (request, response) => {
    const { id } = await hostedRoom(request);
    await store.call('deleteRoom', id);
    log.info({ room: roomLabel(id) }, 'room deleted');
    response.status(204).end();
  });

  router.post('/rooms/:id/uploads', async (request, response) => {
    const upload = await inRoom(request, (room) =>
      withBody(request, response, (body, job) => room.addUpload(parseUpload(body), job)),
    );
    response.status(201).json(upload);
  });

  return router.use(joinCodeRoutes(store, limits, hostedRoom));
}

/** Resolves once the file is out of memory, so that unread downloads count as jobs. */
function send(response: Response, file: Uint8Array, metrics: Metrics): Promise<void> {
  metrics.bytesSent += file.length;
  return new Promise((resolve) => {
    if (response.destroyed) return resolve();
    response.once('close', resolve).setTimeout(DOWNLOAD_STALL_MS, () => response.destroy());
    const body = Buffer.from(file.buffer, file.byteOffset, file.length);
    if (response.headersSent) response.end(body);
    else response.send(body);
  });
}
