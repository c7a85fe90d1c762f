// How the feed, on the socket thread, asks for frames from the universe, in its worker.
import type { View } from '@colife/shared/cells/tile-window.ts';

/** What a viewer holds: the last frame that it was sent. */
export interface Held {
  sequence: number;
  generation: number;
  mirror: boolean;
  view: View | null;
}

export interface FrameRequest {
  held: Held | null;
  mirror: boolean;
  view: View | null;
}

export interface Tempo {
  running: boolean;
  playMs: number;
  stride: number;
}

export interface FrameBatch {
  sequence: number;
  generation: number;
  /** One for each request. */
  frames: Uint8Array[];
}

export interface FrameSource {
  frames(requests: FrameRequest[], tempo: Tempo): Promise<FrameBatch>;
}
