// Small requests that ask a test's own server for much.
import { once } from 'node:events';
import { type ClientRequest, request } from 'node:http';

/** A macrocell square of 2^level cells a side. `children` gives a node's four, from its level and the node before. */
function macrocell(
  leaf: string,
  level: number,
  children: (level: number, child: number) => number[],
): string {
  const nodes = Array.from({ length: level - 3 }, (_, at) => [at + 4, ...children(at + 4, at + 1)].join(' '));
  return ['[M2] (golly 3.3)', '#R B3/S23', leaf, ...nodes].join('\n');
}

/** A square of 2^level cells a side, with the leaf in each of its 8 x 8. */
export function tiled(leaf: string, level: number): string {
  return macrocell(leaf, level, (_, child) => Array(4).fill(child));
}

/** A solid square of 2^level cells a side, in a few hundred bytes. Level 12 is stored in over 2 MiB; from 13 it may stay a tree. */
export function solid(level: number): string {
  return tiled('********$'.repeat(8), level);
}

/** 4^(level - 7) lone cells, each in a corner of its chunk, so that a step makes three empty neighbours for each. */
export function sparse(level: number): string {
  return macrocell('$$$$$$$*$', level, (at, child) => (at <= 7 ? [0, 0, child, 0] : Array(4).fill(child)));
}

export interface StalledUpload {
  sent: ClientRequest;
  /** Stays open while the server waits for the last byte. */
  status: Promise<number | undefined>;
}

/** Sends all of a file but its last byte. */
export function stallUpload(url: string, bytes: number): StalledUpload {
  const sent = request(url, { method: 'POST', headers: { 'content-length': bytes }, agent: false });
  sent.write(Buffer.alloc(bytes - 1, ' '));
  const status = once(sent, 'response').then(
    ([response]) => response.resume().statusCode,
    () => undefined,
  );
  sent.on('error', () => {});
  return { sent, status };
}
