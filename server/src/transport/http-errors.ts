import { type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { Fault, RefusalCode } from '@colife/shared/refusal.ts';
import { TooFast } from './rate-limit.ts';

const STATUSES: Partial<Record<RefusalCode, number>> = {
  forbidden: 403,
  'not-found': 404,
  deleted: 404,
  'too-large': 413,
  'too-fast': 429,
  damaged: 500,
  internal: 500,
  full: 503,
  busy: 503,
  storage: 503,
  unavailable: 503,
};

const JSON_TYPE = 'application/json; charset=utf-8';

function statusOf({ code }: Fault): number {
  return STATUSES[code] ?? 400;
}

export function answerWithFault(
  response: ServerResponse,
  fault: Fault,
  cause: unknown,
  caching = 'no-store',
): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  // These describe the answer that was being prepared.
  for (const name of ['content-disposition', 'content-range', 'etag', 'last-modified'])
    response.removeHeader(name);
  const body = JSON.stringify({ error: fault });
  if (cause instanceof TooFast) response.setHeader('retry-after', cause.retryAfterSeconds);
  response.writeHead(statusOf(fault), {
    'content-type': JSON_TYPE,
    'content-length': Buffer.byteLength(body),
    'cache-control': caching,
    'x-content-type-options': 'nosniff',
  });
  response.end(body);
}

/** For an upgrade or an unreadable request, which have a socket but no response. */
export function refuseSocket(socket: Duplex, fault: Fault): void {
  const status = statusOf(fault);
  const body = JSON.stringify({ error: fault });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'connection: close',
    `content-type: ${JSON_TYPE}`,
    `content-length: ${Buffer.byteLength(body)}`,
  ];
  if (socket.writable) socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
  else socket.destroy();
}
