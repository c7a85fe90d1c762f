import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal } from '@colife/shared/refusal.ts';
import cors from 'cors';
import type { Trust } from './client-address.ts';

function isSameHost(origin: URL, host: string | undefined): boolean {
  const own = `${origin.protocol}//${host}`;
  return host !== undefined && URL.canParse(own) && new URL(own).host === origin.host;
}

/**
 * Refuses a request that a browser makes for another site's page. Programs send no Origin, and pass. The
 * scheme is not compared, since a proxy in front may be what speaks https.
 */
export function checkOrigin(request: IncomingMessage, trust: Trust, allowed: string[]): void {
  const { origin, host } = request.headers;
  if (origin === undefined || allowed.includes(origin)) return;
  const hosts = [host];
  const forwarded = request.headers['x-forwarded-host'];
  if (typeof forwarded === 'string' && trust(request.socket.remoteAddress ?? '', 0)) {
    hosts.push(forwarded.split(',')[0].trim());
  }
  if (URL.canParse(origin) && hosts.some((own) => isSameHost(new URL(origin), own))) return;
  throw new Refusal('forbidden', 'Pages of other sites may not use this server.');
}

const PREFLIGHT_SECONDS = 600;

/** Lets the allowed sites' pages read every answer. What it returns says whether it has answered a preflight. */
export function shareWith(
  allowed: string[],
): (request: IncomingMessage, response: ServerResponse) => boolean {
  const addHeaders = cors({
    origin: allowed,
    exposedHeaders: ['content-disposition', 'retry-after'],
    maxAge: PREFLIGHT_SECONDS,
  });
  return (request, response) => {
    const isForeignPreflight =
      request.method === 'OPTIONS' && !allowed.includes(request.headers.origin ?? '');
    if (allowed.length > 0 && !isForeignPreflight) addHeaders(request, response, () => {});
    return response.writableEnded;
  };
}
