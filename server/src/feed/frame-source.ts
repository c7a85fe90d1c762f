// How the feed, on the socket thread, asks for frames from the universe, in its worker.
import type { View } from '@colife/shared/cells/tile-window.ts';

/** What a viewer holds: the last frame that it was sent. */
export interface Held {
  stateNumber: number;
  generation: number;
  mirror: boolean;
  view: View | null;
}

export interface FrameRequest {
  held: Held | null;
  mirror: boolean;
  view: View | null;
}

export interface Playback {
  running: boolean;
  playMs: number;
  stride: number;
}

export interface FrameQuery {
  requests: FrameRequest[];
  playback: Playback;
}

export interface FrameBatch {
  stateNumber: number;
  generation: number;
  /** One for each request; null for a mirror of a universe that has just outgrown one. */
  frames: (Uint8Array | null)[];
  /** How long the worker took to make them. */
  workMs: number;
}

export interface FrameSource {
  frames(query: FrameQuery): Promise<FrameBatch>;
}

export type Cause = 'edit' | 'proposal';

/** Frames that are asked for together with a change, which spares its sender a further trip to the worker. */
export interface EarlyFrames {
  query: FrameQuery;
  /** Called right after the feed has heard of the change. */
  deliver(batch: FrameBatch): Promise<void>;
}
