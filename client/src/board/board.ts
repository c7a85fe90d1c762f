import type { Cells } from '@colife/shared/cells/cells.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import type { Label, LabelChange } from '@colife/shared/pattern/labels.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import type {
  Landing,
  Outcome,
  PlayerPointer,
  Pointer,
  PopulationGraph,
  Proposal,
  RoomState,
  Task,
} from '@colife/shared/protocol/model.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import type { CopyOptions } from '../connection/fetch-copy.ts';

export type { CopyOptions };

export type BoardState = Pick<
  RoomState,
  | 'name'
  | 'rule'
  | 'size'
  | 'running'
  | 'speed'
  | 'timeline'
  | 'start'
  | 'pastDropped'
  | 'futureEnd'
  | 'notes'
  | 'trouble'
> &
  Partial<Pick<RoomState, 'colours'>>;

/** One edit. What lives in `clearBox` is cleared along with `clear`, and `set` wins over both. */
export interface Change {
  set?: Cells;
  clear?: Cells;
  clearBox?: Box;
}

export interface NamedPointer extends PlayerPointer {
  name: string;
  colour: number;
}

/**
 * Each says that the property of its name has changed. `state` also covers `mayDraw` and `mayPropose`,
 * and `ballot` covers `deciding` and `awaitsConsent`.
 */
export type BoardEvent = 'picture' | 'state' | 'task' | 'ballot' | 'others' | 'labels' | 'focus';

/**
 * A universe as tools, camera and renderer know it, wherever it is computed and whoever shares it.
 * A method that changes the universe resolves once `picture` shows the change, or rejects with a `Refusal`.
 */
export interface Board {
  readonly picture: Picture;
  readonly state: BoardState;
  /** The box worth looking at. Only a room knows one. */
  readonly focus?: Box | null;
  /** Returns a function that removes the listener. */
  on(event: BoardEvent, listener: () => void): () => void;

  /** Chooses the cells that `picture` holds. */
  view(view: View): Promise<void>;
  /** The live cells of a box, in the view or not. */
  read(box: Box): Promise<Cells>;
  /** The universe as `encodeState` writes it, at any generation of its past. It moves nobody. */
  copy(options: CopyOptions): Promise<Uint8Array>;
  /** Changes when someone else may have rewritten that past. */
  readonly pastVersion?: number;
  graph(): Promise<PopulationGraph>;
  /** How long to leave between two calls of `graph`. */
  readonly graphIntervalMs: number;

  readonly mayDraw: boolean;
  edit(change: Change): Promise<Landing>;
  readonly labels: readonly Label[];
  relabel(change: LabelChange): Promise<void>;

  readonly mayPropose: boolean;
  /** Whether this person may propose a clear, load or restore. */
  readonly mayReplace: boolean;
  readonly mayChangeRule: boolean;
  /**
   * Runs, pauses, steps or replaces the universe, or undoes an edit, which takes only `mayDraw`. Where nobody
   * else has a say, it always passes.
   */
  propose(proposal: Proposal): Promise<Outcome>;
  /** A proposal is waiting for other people's consent. */
  readonly deciding: boolean;
  /** That proposal is this person's. */
  readonly awaitsConsent: boolean;
  readonly task: Task | null;

  /** This person's colour, as `Player.colour`. */
  readonly colour: number;
  /** Other people's pointers in the view. */
  readonly others: readonly NamedPointer[];
  /** Shows this person's pointer to the others. */
  point(pointer: Partial<Pointer>): void;
  /** That player's pointer is then always among `others`, with their view. */
  follow(playerId: string | null): Promise<void>;
}

/** A box, a snapshot by its id, or null for all of the present. */
export type FilePart = Box | { snapshot: string } | null;

/** A board's universe to and from files. */
export interface BoardFiles {
  /** Reads a file, ready for a `load` proposal. Progress is from 0 to 1. */
  upload(file: Blob, onProgress: (share: number) => void): Promise<{ uploadId: string; warnings: string[] }>;
  /** The universe, or a part of it, in the format that the extension names. */
  download(extension: string, part: FilePart): Promise<Blob>;
  gif(request: GifRequest, onProgress: (share: number) => void, signal: AbortSignal): Promise<Blob>;
}
