import type { Box } from '../cells/torus.ts';
import { decodeState, encodeState, peekState } from '../cells/universe-state.ts';
import { movedPart } from '../pattern/contents.ts';
import { grouped, Refusal } from '../refusal.ts';

/** Which moment and part of a universe to copy. */
export interface CopyRequest {
  /** The present by default. */
  generation?: number;
  /** @internal Of a frame. With `generation`, it leaves out the edits that the frame does not show. */
  stateNumber?: number;
  /** Only these cells, where they are. */
  box?: Box;
  /** The most chunks of 32x32 cells that may have life in them. A larger copy is refused as `too-large`. */
  maxChunks?: number;
  /** A copy that is a tree of at most so many different squares is given, however many chunks it has. */
  maxNodes?: number;
}

/** The part of an encoded universe that a request asks for, encoded likewise. */
export function cutToRequest(state: Uint8Array, { box, maxChunks, maxNodes = 0 }: CopyRequest): Uint8Array {
  const copy = box ? cutToBox(state, box) : state;
  const { chunkCount, isTree, nodeCount } = peekState(copy);
  if (maxChunks === undefined || chunkCount <= maxChunks || (isTree && nodeCount <= maxNodes)) return copy;
  const [found, limit] = [chunkCount, maxChunks].map(grouped);
  throw new Refusal('too-large', `That copy has life in ${found} chunks; the limit is ${limit}.`);
}

function cutToBox(bytes: Uint8Array, box: Box): Uint8Array {
  const state = decodeState(bytes);
  const cells = movedPart(state.cells, box, state.size, box, state.size);
  // The whole's areal and ending say nothing of a part.
  return encodeState({ ...state, cells, areal: null, verdict: null });
}
