// What the HTTP API accepts, as JSON or as a query.

import type { Theme } from '@colife/shared/cells/cell-colours.ts';
import type { Box, Size } from '@colife/shared/cells/torus.ts';
import { boardFor } from '@colife/shared/game/zones.ts';
import { START_NAMES, STARTS, type StartName } from '@colife/shared/pattern/starts.ts';
import { countFrames, GIF_LIMITS, type GifRequest } from '@colife/shared/pictures/gif-request.ts';
import type { CopyRequest } from '@colife/shared/protocol/copy-request.ts';
import * as field from '@colife/shared/protocol/fields.ts';
import { fields, type Schema, validate } from '@colife/shared/protocol/fields.ts';
import { game } from '@colife/shared/protocol/game-fields.ts';
import { DEFAULT_GAME } from '@colife/shared/protocol/game-limits.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import * as v from 'valibot';
import type { Body } from './request-body.ts';

/** Forms and other languages' serialisers write a missing value as null or as nothing. */
function optional<Value>(schema: Schema<Value>): Schema<Value | undefined> {
  const blankToMissing = (value: unknown): unknown => (value === null || value === '' ? undefined : value);
  return v.optional(v.pipe(v.unknown(), v.transform(blankToMissing), v.optional(schema)));
}

function toNumber(text: unknown): unknown {
  return typeof text === 'string' && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

function inQuery(schema: Schema<number>): Schema<number> {
  return v.pipe(v.unknown(), v.transform(toNumber), schema);
}

const flag: Schema<boolean> = v.pipe(
  v.unknown(),
  v.transform((value) => (value === 'true' || value === 'false' ? value === 'true' : value)),
  field.flag,
);

const SIZE_MESSAGE = 'must be a width and a height: [100, 80] in JSON, 100x80 in a query';
const DENSITY_MESSAGE = 'must be a number from 0 to 1';

const size: Schema<Size> = v.pipe(
  v.unknown(),
  v.transform((value) => (typeof value === 'string' ? value.split(/x/i).map(toNumber) : value)),
  v.strictTuple([field.side, field.side], SIZE_MESSAGE),
);

/** The start that is a game, and has no cells. */
const DUEL_START = 'four-colours';

const creation = fields({
  name: optional(field.title),
  brief: optional(field.brief),
  policy: optional(field.policy),
  listing: optional(field.listing),
  whenSettled: optional(field.whenSettled),
  rule: optional(field.ruleText),
  size: optional(size),
  wrap: optional(flag),
  colours: optional(flag),
  game: optional(game),
  density: optional(
    inQuery(
      v.pipe(v.number(DENSITY_MESSAGE), v.minValue(0, DENSITY_MESSAGE), v.maxValue(1, DENSITY_MESSAGE)),
    ),
  ),
  start: optional(
    v.picklist([...START_NAMES, DUEL_START], `must be ${DUEL_START} or one of ${START_NAMES.join(', ')}`),
  ),
  pattern: v.nullish(v.union([v.string(), v.instance(Uint8Array)], 'must be text')),
});

const fork = fields({
  template: optional(flag),
  generation: optional(inQuery(field.generation)),
  name: optional(field.title),
  listing: optional(field.listing),
});

const download = fields({
  snapshot: optional(field.reference),
  generation: optional(inQuery(field.generation)),
  x: optional(inQuery(field.coordinate)),
  y: optional(inQuery(field.coordinate)),
  width: optional(inQuery(field.side)),
  height: optional(inQuery(field.side)),
});

const theme = optional<Theme>(v.picklist(['dark', 'light'], 'must be dark or light'));

const gif = fields({
  from: inQuery(field.generation),
  to: inQuery(field.generation),
  step: optional(inQuery(field.wholeNumber(1, Number.MAX_SAFE_INTEGER))),
  fps: optional(inQuery(field.wholeNumber(1, GIF_LIMITS.fps))),
  follow: optional(flag),
  theme,
});

const copy = fields({
  stateNumber: optional(inQuery(field.generation)),
  maxChunks: optional(inQuery(field.generation)),
  maxNodes: optional(inQuery(field.generation)),
});

function jsonObject(json: unknown): object {
  if (typeof json === 'object' && json !== null && !Array.isArray(json)) return json;
  throw new Refusal('bad-request', 'The JSON body must be an object.');
}

type Creation = Omit<v.InferOutput<typeof creation>, 'start'> & { start?: StartName };

export function parseCreation(body: Body, query: object): Creation {
  const given = 'file' in body ? { pattern: body.file } : jsonObject(body.json);
  const options = validate(creation, { ...query, ...given }, 'room');
  if (options.density !== undefined && options.pattern != null) {
    throw new Refusal('bad-request', 'A room starts from a pattern or from a density, not from both.');
  }
  const { start, density, pattern, colours } = options;
  if (start === undefined) return suitedToGame({ ...options, start });
  // A request without a body is read as an empty file.
  if (density !== undefined || pattern?.length)
    throw new Refusal('bad-request', 'A start takes the place of a pattern or a density.');
  if (start === DUEL_START)
    return suitedToGame({ ...options, start: undefined, game: options.game ?? DEFAULT_GAME });
  return { ...options, start, colours: colours ?? STARTS[start].colours };
}

function suitedToGame(options: Creation): Creation {
  const { game, size, pattern, density, colours = true } = options;
  if (!game) return options;
  const isEmpty = !pattern?.length && density === undefined;
  return { ...options, colours, ...(isEmpty && { pattern: undefined, size: size ?? boardFor(game) }) };
}

export function parseFork(body: Body, query: object): v.InferOutput<typeof fork> {
  if ('file' in body && body.file.length > 0) throw new Refusal('bad-request', 'The body must be JSON.');
  const options = validate(fork, { ...query, ...('json' in body && jsonObject(body.json)) }, 'fork');
  if (options.template && options.generation !== undefined)
    throw new Refusal('bad-request', 'A template is of the start, so it takes no generation.');
  return options;
}

export function parseUpload(body: Body): Uint8Array {
  if ('file' in body) return body.file;
  const { pattern } = validate(
    fields({ pattern: v.string('must be text') }),
    jsonObject(body.json),
    'upload',
  );
  return Buffer.from(pattern);
}

export function parseDownload(query: object): { generation?: number; snapshot?: string; box?: Box } {
  const { generation, snapshot, x, y, width, height } = validate(download, query, 'query');
  if (generation !== undefined && snapshot !== undefined)
    throw new Refusal('bad-request', 'A download is of a generation or of a snapshot, not of both.');
  if ([x, y, width, height].every((part) => part === undefined)) return { generation, snapshot };
  if (x === undefined || y === undefined || width === undefined || height === undefined) {
    throw new Refusal('bad-request', 'A box needs all of x, y, width and height.');
  }
  return { generation, snapshot, box: { x, y, width, height } };
}

export function parseGif(query: object): GifRequest {
  const { generation, snapshot, box } = parseDownload(query);
  if (generation !== undefined || snapshot !== undefined)
    throw new Refusal('bad-request', 'A GIF takes from and to, not a generation or a snapshot.');
  const { timeLapse } = validate(fields({ timeLapse: optional(flag) }), query, 'query');
  const wholeRun = timeLapse && { from: 0, to: Number.MAX_SAFE_INTEGER };
  const request = { ...validate(gif, { ...wholeRun, ...query }, 'query'), timeLapse, box };
  countFrames(request);
  return request;
}

export function parseTheme(query: object): Theme {
  return validate(fields({ theme }), query, 'query').theme ?? 'dark';
}

export function parseCopy(query: object): CopyRequest {
  const { generation, box, snapshot } = parseDownload(query);
  if (snapshot !== undefined)
    throw new Refusal('bad-request', 'A copy is of a generation, not of a snapshot.');
  return { generation, box, ...validate(copy, query, 'query') };
}
