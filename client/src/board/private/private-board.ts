import { Cells } from '@colife/shared/cells/cells.ts';
import { encodeEdit } from '@colife/shared/cells/edit.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import type { Label, LabelChange } from '@colife/shared/pattern/labels.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import type { Landing, Outcome, PopulationGraph, Proposal, Task } from '@colife/shared/protocol/model.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { type Remote, remote } from '@colife/shared/remote.ts';
import { Emitter } from '../../connection/emitter.ts';
import type { Board, BoardEvent, BoardFiles, BoardState, Change, CopyOptions, FilePart } from '../board.ts';
import { type OpenPort, openWorkerPort, type PrivatePort } from './private-port.ts';
import type { Opening, PrivateReport, PrivateUniverse, SavedUniverse } from './private-universe.ts';

export interface PrivateOptions {
  /** For the files that are saved from it. */
  name: string;
  colour: number;
  /** For looking only. */
  readOnly?: boolean;
  openPort?: OpenPort;
}

const PROGRESS_MS = 200;

/** A universe of this person's own as a board. Nobody else sees it, and every proposal passes. */
export class PrivateBoard
  extends Emitter<Record<BoardEvent, void> & { rewound: SavedUniverse }>
  implements Board, BoardFiles
{
  // `open` resolves only after the first report has filled these in.
  picture!: Picture;
  state!: BoardState;
  task: Task | null = null;
  labels: Label[] = [];
  /** Counts the commands that have changed something. It changes along with `picture`. */
  revision = 0;
  readonly graphIntervalMs = 250;
  readonly mayDraw: boolean;
  readonly mayPropose: boolean;
  readonly mayReplace: boolean;
  readonly mayChangeRule: boolean;
  readonly colour: number;
  readonly deciding = false;
  readonly awaitsConsent = false;
  readonly others = [];
  private readonly port: PrivatePort;
  private readonly universe: Remote<PrivateUniverse>;
  private lastRead = 0;

  private constructor({ name, colour, readOnly, openPort = openWorkerPort }: PrivateOptions) {
    super();
    this.mayDraw = this.mayPropose = this.mayReplace = this.mayChangeRule = !readOnly;
    this.colour = colour;
    this.port = openPort((report) => this.receive(report, name));
    this.universe = remote((call) => this.port.call(call));
  }

  /** The worker starts while `opening` is still being fetched. */
  static async open(opening: () => Promise<Opening>, options: PrivateOptions): Promise<PrivateBoard> {
    const board = new PrivateBoard(options);
    try {
      await board.reopen(await opening());
      return board;
    } catch (error) {
      board.close();
      throw error;
    }
  }

  /** Puts another universe in the place of this one and all its past. */
  reopen(opening: Opening): Promise<void> {
    return this.universe.open(opening);
  }

  save(): Promise<SavedUniverse> {
    return this.universe.save();
  }

  close(): void {
    this.port.close();
  }

  view(view: View): Promise<void> {
    return this.universe.view(view);
  }

  read(box: Box): Promise<Cells> {
    return this.universe.read(box);
  }

  copy({ signal, ...request }: CopyOptions): Promise<Uint8Array> {
    return this.readUnlessAborted(signal, (id) => this.universe.copy(id, request));
  }

  gif(request: GifRequest, onProgress: (share: number) => void, signal: AbortSignal): Promise<Blob> {
    return this.readUnlessAborted(signal, async (id) => {
      const timer = setInterval(() => this.universe.progressOf(id).then(onProgress, () => {}), PROGRESS_MS);
      const file = await this.universe.gif(id, request).finally(() => clearInterval(timer));
      return new Blob([file as Uint8Array<ArrayBuffer>], { type: 'image/gif' });
    });
  }

  async relabel(change: LabelChange): Promise<void> {
    this.checkWritable();
    return this.universe.relabel(change);
  }

  graph(): Promise<PopulationGraph> {
    return this.universe.graph();
  }

  async edit({ set = new Cells(), clear = new Cells(), clearBox }: Change): Promise<Landing> {
    this.checkWritable();
    return this.universe.edit(encodeEdit({ kind: 'cells', set, clear }), this.colour, clearBox);
  }

  async propose(proposal: Proposal): Promise<Outcome> {
    this.checkWritable();
    return this.universe.propose(proposal);
  }

  point(): void {}

  async follow(): Promise<void> {}

  async upload(file: Blob, onProgress: (share: number) => void): ReturnType<BoardFiles['upload']> {
    onProgress(1);
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Refusal('bad-request', 'That is a folder, or a file that cannot be read.');
    });
    return { uploadId: 'latest', warnings: await this.universe.upload(bytes) };
  }

  async download(extension: string, part: FilePart): Promise<Blob> {
    if (part && 'snapshot' in part) throw new Refusal('not-found', 'Only a room has snapshots.');
    return this.universe.download(extension, part);
  }

  private async readUnlessAborted<Value>(
    signal: AbortSignal | undefined,
    read: (id: number) => Promise<Value>,
  ): Promise<Value> {
    signal?.throwIfAborted();
    const id = ++this.lastRead;
    const cancel = (): void => void this.universe.cancelRead(id).catch(() => {});
    signal?.addEventListener('abort', cancel);
    return read(id).finally(() => {
      signal?.removeEventListener('abort', cancel);
      signal?.throwIfAborted();
    });
  }

  private checkWritable(): void {
    if (!this.mayDraw) throw new Refusal('forbidden', 'This is only for looking at.');
  }

  private receive({ picture, state, task, revision, rewound }: PrivateReport, name: string): void {
    // The picture is still that of what was left.
    if (rewound) this.emit('rewound', rewound);
    const taskChanged = task !== this.task;
    this.picture = picture;
    this.task = task;
    this.revision = revision;
    if (state) this.state = { ...state, name: state.notes.name ?? name };
    if (state) this.labels = state.notes.labels ?? [];
    this.universe.seen().catch(() => {});
    if (state) this.emit('state', undefined);
    if (state) this.emit('labels', undefined);
    if (taskChanged) this.emit('task', undefined);
    this.emit('picture', undefined);
  }
}
