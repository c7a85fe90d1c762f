import type { View } from '@colife/shared/cells/tile-window.ts';
import type { MirrorFrame } from '@colife/shared/protocol/frame.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';

export type MirrorInput =
  /** Reports repeat the `universeId` of the last frame, so that those of a discarded universe can be told. */
  | { kind: 'frame'; frame: MirrorFrame; universeId: number }
  | { kind: 'view'; view: View }
  /** Asks for `settled` once all earlier input shows. With `hurry`, what is left to play is skipped. */
  | { kind: 'settle'; id: number; hurry: boolean }
  | { kind: 'stop' };

export type MirrorReport =
  | { kind: 'picture'; picture: Picture; universeId: number }
  /** The checksum differs from the server's. The mirror waits for a fresh universe. */
  | { kind: 'drift'; universeId: number }
  /** This device cannot keep up. */
  | { kind: 'slow' }
  /** The mirror cannot run here at all, or drifts again and again. */
  | { kind: 'broken' }
  | { kind: 'settled'; id: number };

/** A mirror, in this thread or another. It deals with its input in order. */
export interface MirrorPort {
  post(input: MirrorInput): void;
  close(): void;
}

export type OpenMirror = (report: (report: MirrorReport) => void) => MirrorPort;
