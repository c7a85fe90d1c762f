import { grouped, Refusal } from '@colife/shared/refusal.ts';

export interface ChunkLimits {
  chunksPerRoom: number;
  chunksInAll: number;
}

/** A room may have this many chunks, or a sixteenth of all if that is less, whatever the others hold. */
const ASSURED_CHUNKS = 4096;

/** The operator's limits on chunks with life, which hold beside the one on memory. */
export class ChunkQuota {
  /** Of all loaded rooms, which keep it up. */
  used = 0;

  constructor(private readonly limits: ChunkLimits) {}

  /** The most chunks that a room may have, given how many it has now. */
  allowance(own: number): number {
    return Math.min(this.limits.chunksPerRoom, this.shareOfAll(own));
  }

  /** Whether a stored room can be loaded. A lowered limit locks nobody out, if the server is nearly empty. */
  admits(chunks: number): boolean {
    const { chunksInAll } = this.limits;
    return chunks <= this.shareOfAll(0) || (chunks > chunksInAll && this.used <= chunksInAll / 4);
  }

  checkRoomSize(chunks: number): void {
    const { chunksPerRoom } = this.limits;
    if (chunks <= chunksPerRoom) return;
    throw new Refusal(
      'too-large',
      `That is ${grouped(chunks)} chunks; a room holds ${grouped(chunksPerRoom)}.`,
    );
  }

  full(): Refusal {
    const limit = `${grouped(this.limits.chunksInAll)} chunks (--chunks-in-all)`;
    return new Refusal('full', `The server has no room for that just now: all its rooms hold ${limit}.`);
  }

  private shareOfAll(own: number): number {
    const { chunksInAll } = this.limits;
    const assured = Math.min(ASSURED_CHUNKS, Math.floor(chunksInAll / 16));
    return Math.max(assured, own + Math.max(0, chunksInAll - this.used));
  }
}
