import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { tooManyBytes } from '@colife/shared/pattern/pattern-limits.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { MEBIBYTE } from '../memory/account.ts';
import type { AddressLimits } from './address-limits.ts';
import type { Job } from './address-share.ts';
import { factsOf } from './request-facts.ts';

/** A pattern file, or the value of a JSON text. */
export type Body = { file: Uint8Array } | { json: unknown };

const STALL_MS = 30_000;
/** Options need few brackets and commas, and millions of them would take JSON.parse seconds. */
const JSON_PUNCTUATION = 1000;
const JSON_TYPE = /\bjson\b/i;
const [QUOTE, BACKSLASH] = Buffer.from('"\\');
const [BRACE, BRACKET, COMMA] = Buffer.from('{[,');
/** Joining and parsing a body larger than this holds up the socket thread for long enough to matter. */
const LARGE_BODY = 256 * 1024;
/** After such a body, the thread is left alone for this many times as long as it took. */
const REST_FACTOR = 24;
const LONGEST_REST_MS = 5000;

function hasTooManyValues(bytes: Buffer): boolean {
  let count = 0;
  let inString = false;
  for (let at = 0; at < bytes.length && count <= JSON_PUNCTUATION; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) at++;
    else if (!inString && (byte === BRACE || byte === BRACKET || byte === COMMA)) count++;
  }
  return count > JSON_PUNCTUATION;
}

function opening(bytes: Buffer): string {
  return bytes.toString('utf8', 0, 256).trimStart();
}

/** The content decides, since tools label files and JSON alike as they please. */
function isJson(bytes: Buffer, type: string): boolean {
  const start = opening(bytes);
  if (/^\{\s*["}]/.test(start)) return true;
  return JSON_TYPE.test(type) && /^(\{|"|\[(?!M2\]|code)|(null|true|false|-?\d+)\s*$)/i.test(start);
}

function parseJson(bytes: Buffer): unknown {
  if (hasTooManyValues(bytes)) throw new Refusal('bad-request', 'The JSON body has too many values.');
  try {
    return JSON.parse(bytes.toString().trimStart());
  } catch {
    throw new Refusal('bad-request', 'The body is not valid JSON.');
  }
}

function toBody(bytes: Buffer, type: string | undefined): Body {
  if (bytes.length === 0 && (type === undefined || JSON_TYPE.test(type))) return { json: {} };
  return isJson(bytes, type ?? '') ? { json: parseJson(bytes) } : { file: bytes };
}

/** Reads request bodies within a limit for each. Their memory is their job's. */
export class BodyReader {
  private rested: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly maxBytes: number,
    private readonly limits: AddressLimits,
  ) {}

  async read(request: IncomingMessage, job: Job): Promise<Body> {
    if (Number(request.headers['content-length']) > this.maxBytes) throw this.tooLarge();
    const pieces: Buffer[] = [];
    let length = 0;
    const stall = setTimeout(() => request.destroy(), STALL_MS);
    try {
      for await (const piece of arriving(request)) {
        stall.refresh();
        const mebibytes = Math.floor((length + piece.length) / MEBIBYTE) - Math.floor(length / MEBIBYTE);
        length += piece.length;
        if (length > this.maxBytes) throw this.tooLarge();
        await job.receive(piece.length);
        if (mebibytes > 0) await this.limits.uploads.spend(factsOf(request).address, mebibytes);
        pieces.push(piece);
      }
      clearTimeout(stall);
      // For the pieces joined.
      await job.reserve(length);
      const read = (): Body => toBody(Buffer.concat(pieces.splice(0)), request.headers['content-type']);
      return length > LARGE_BODY ? await this.paced(read) : read();
    } finally {
      clearTimeout(stall);
      // A client that is still sending reads no answer until the rest has been taken.
      request.resume();
    }
  }

  private paced(read: () => Body): Promise<Body> {
    let started = 0;
    const body = this.rested.then(() => {
      started = performance.now();
      return read();
    });
    const rest = (): Promise<void> =>
      sleep(Math.min(LONGEST_REST_MS, (performance.now() - started) * REST_FACTOR));
    this.rested = body.then(rest, rest);
    return body;
  }

  private tooLarge(): Refusal {
    return tooManyBytes('The upload is', this.maxBytes);
  }
}

async function* arriving(request: IncomingMessage): AsyncGenerator<Buffer> {
  try {
    yield* request.iterator({ destroyOnReturn: false });
  } catch {
    throw new Refusal('bad-request', 'The upload was cut off.');
  }
}
