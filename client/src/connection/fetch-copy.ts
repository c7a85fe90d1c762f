import type { CopyRequest } from '@colife/shared/protocol/copy-request.ts';
import { type Fault, fromFault, Refusal } from '@colife/shared/refusal.ts';

export interface CopyOptions extends CopyRequest {
  /**
   * An `AbortSignal`, which cancels the copy on the server too. The type is spelt out so that it needs no DOM or Node
   * types.
   */
  signal?: typeof globalThis extends { AbortSignal: { prototype: infer Signal } } ? Signal : never;
}

/** Resolves with the universe as `encodeState` writes it. */
export type FetchCopy = (watchId: string, options: CopyOptions) => Promise<Uint8Array>;

/** Fetches copies over HTTP, so that a large one holds up no frame and counts as a download. */
export function copiesFrom(roomLink: string): FetchCopy {
  return async (watchId, { signal, box, generation, stateNumber, maxChunks, maxNodes }) => {
    const { x, y, width, height } = box ?? {};
    const fields = Object.entries({ generation, stateNumber, maxChunks, maxNodes, x, y, width, height });
    const query = new URLSearchParams(
      fields.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
    );
    let answer: Response;
    try {
      answer = await fetch(new URL(`/api/watch/${watchId}/universe?${query}`, roomLink), { signal });
      if (answer.ok) return new Uint8Array(await answer.arrayBuffer());
    } catch {
      signal?.throwIfAborted();
      throw new Refusal('offline', 'The server cannot be reached.');
    }
    throw await refusalIn(answer);
  };
}

export async function refusalIn(answer: Response): Promise<Refusal> {
  return refusalFrom(answer.status, await answer.json().catch(() => null));
}

/** A proxy in front of the server may answer with something that is not our JSON. */
export function refusalFrom(status: number, body: { error?: Fault } | null): Refusal {
  if (body?.error) return fromFault(body.error);
  if (status === 413) return new Refusal('too-large', 'The file is larger than this server takes.');
  return new Refusal('unavailable', `The server answered with status ${status}.`);
}
