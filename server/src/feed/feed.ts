import { tileSpan, type View } from '@colife/shared/cells/tile-window.ts';
import { groupBy } from '@colife/shared/group-by.ts';
import type { FeedMode } from '@colife/shared/protocol/model.ts';
import type { Audience } from './audience.ts';
import type {
  Cause,
  EarlyFrames,
  FrameBatch,
  FrameQuery,
  FrameRequest,
  FrameSource,
  Playback,
} from './frame-source.ts';
import { Pacer } from './pacer.ts';
import type { Viewer } from './viewer.ts';

const TILE_GAP_MS = 15;
const MIRROR_GAP_MS = 100;
/** The gap between frames after changes that a mirror cannot foresee: edits, steps and pauses. */
const SUDDEN_GAP_MS = 15;
const LONGEST_GAP_MS = 500;
/** Each group of a room gets about this many frames a second in all, until the longest gap is reached. */
const DELIVERIES_A_SECOND = 4000;
/** Few enough that ticks and players get their turn in the worker between two batches. */
const REQUESTS_A_BATCH = 16;
const TILES_A_BATCH = 16_384;
/** Each batch waits for a generation, so batches grow in proportion once a universe has more chunks than this. */
const CHUNKS_OF_A_BATCH = 16_384;
/** Up to here base64 costs less than the second WebSocket message that binary requests. */
const TEXT_FRAME_BYTES = 16_384;

/** What the feed needs to know of its room. */
export interface FeedSubject extends FrameSource {
  playback(): Omit<Playback, 'playMs'>;
  /** May change only together with a call of `changed`. */
  mayMirror(): boolean;
  listedChunks(): number;
  fail(error: unknown): void;
}

/** Viewers that are served together, at one pace. */
interface PacedGroup {
  viewers: Set<Viewer>;
  mirror: boolean;
  pacer: Pacer;
}

interface ViewerRequest {
  viewer: Viewer;
  request: FrameRequest;
}

interface Delivery extends ViewerRequest {
  waiters: (() => void)[];
}

/** Decides which viewer gets which frame, and when. Viewers that hold the same thing share one frame. */
export class Feed {
  private changes = 0;
  private readonly pacedGroups: PacedGroup[];
  private readonly urgent = new Set<Viewer>();
  private readonly urgentPacer: Pacer;
  /** One entry for each command whose result is awaited. */
  private readonly senders = new Set<{ viewer: Viewer; cause: Cause }>();

  constructor(
    private readonly audience: Audience,
    private readonly subject: FeedSubject,
  ) {
    const { clock, players, spectators } = audience;
    this.pacedGroups = [players, spectators].flatMap((viewers) =>
      [true, false].map((mirror) => {
        const paced: PacedGroup = {
          viewers,
          mirror,
          pacer: new Pacer(clock, (ms) => this.serveGroup(paced, ms)),
        };
        return paced;
      }),
    );
    this.urgentPacer = new Pacer(clock, () => this.serveUrgent());
  }

  /** The universe, or whether it runs, has changed. `sudden` is false for a tick; mirrors get other changes sooner. */
  changed(sudden: boolean): void {
    this.changes++;
    for (const paced of this.pacedGroups) this.wake(paced, sudden);
  }

  /** Resolves when the viewer has been sent all that has happened so far, or has no use for it. */
  catchUp(viewer: Viewer): Promise<void> {
    if (viewer.hidden || !this.audience.has(viewer)) return Promise.resolve();
    if (viewer.changesSeen === this.changes && !viewer.served) return Promise.resolve();
    return new Promise((resolve) => {
      viewer.waiters.push(resolve);
      this.hurry(viewer);
    });
  }

  /** The sender of a command gets the frame that shows the result before it gets the answer. */
  async showResult<Value>(viewer: Viewer, cause: Cause, command: () => Promise<Value>): Promise<Value> {
    const sender = { viewer, cause };
    this.senders.add(sender);
    let value: Value;
    try {
      value = await command();
    } finally {
      this.senders.delete(sender);
    }
    await this.catchUp(viewer);
    return value;
  }

  /** A frame that no longer fits its viewer when it arrives is dropped, and the viewer is served as usual. */
  earlyFrames(cause: Cause): EarlyFrames {
    const senders = new Set(
      [...this.senders].flatMap((sender) => (sender.cause === cause ? sender.viewer : [])),
    );
    const free = [...senders].filter((viewer) => this.isFree(viewer));
    const [groups = []] = batches(
      free.map((viewer) => this.requestOf(viewer)),
      1,
    );
    const query = this.queryFor(groups, 0);
    const stillFits = ({ viewer, request }: ViewerRequest): boolean =>
      this.isFree(viewer) && requestKey(this.requestOf(viewer).request) === requestKey(request);
    const deliver = async (batch: FrameBatch): Promise<void> => {
      if (this.subject.playback().running !== query.playback.running) return;
      const deliveries = groups.map((requests) =>
        requests.filter(stillFits).map(({ viewer }) => this.startDelivery(viewer)),
      );
      await this.deliver(deliveries, query, batch);
    };
    return { query, deliver };
  }

  watch(viewer: Viewer, view: View): Promise<void> {
    viewer.view = view;
    // A mirror holds every cell already.
    if (viewer.held?.mirror && !viewer.served && this.mirrors(viewer)) return Promise.resolve();
    return this.refresh(viewer);
  }

  configure(viewer: Viewer, mode: FeedMode, hidden: boolean): Promise<void> {
    viewer.mode = mode;
    viewer.hidden = hidden;
    if (hidden) this.release(viewer);
    return this.refresh(viewer);
  }

  resync(viewer: Viewer): Promise<void> {
    viewer.wantsFresh = true;
    return this.refresh(viewer);
  }

  acknowledge(viewer: Viewer, frames: number): void {
    const wasStalled = viewer.stalled;
    viewer.acknowledge(frames);
    if (wasStalled) this.reconsider(viewer);
  }

  /** Ends every wait for this viewer's next frame. */
  release(viewer: Viewer): void {
    this.urgent.delete(viewer);
    for (const resolve of viewer.takeWaiters()) resolve();
  }

  stop(): void {
    this.urgentPacer.stop();
    for (const paced of this.pacedGroups) paced.pacer.stop();
  }

  private refresh(viewer: Viewer): Promise<void> {
    viewer.changesSeen = -1;
    return this.catchUp(viewer);
  }

  private mirrors({ mode, view }: Viewer): boolean {
    return this.subject.mayMirror() && (mode === 'mirror' || (mode === 'auto' && view !== null));
  }

  private gapMs({ viewers, mirror }: PacedGroup, sudden: boolean): number {
    const least = mirror ? (sudden ? SUDDEN_GAP_MS : MIRROR_GAP_MS) : TILE_GAP_MS;
    return Math.min(LONGEST_GAP_MS, Math.max(least, (viewers.size * 1000) / DELIVERIES_A_SECOND));
  }

  private wake(paced: PacedGroup, sudden: boolean): void {
    if (paced.viewers.size > 0) paced.pacer.request(this.gapMs(paced, sudden));
  }

  private hurry(viewer: Viewer): void {
    this.urgent.add(viewer);
    this.urgentPacer.request(0);
  }

  /** A viewer that was passed over, because it was stalled or being served, gets back in line. */
  private reconsider(viewer: Viewer): void {
    if (viewer.waiters.length > 0) this.hurry(viewer);
    else if (viewer.changesSeen !== this.changes) {
      const viewers = this.audience.groupOf(viewer);
      for (const paced of this.pacedGroups) if (paced.viewers === viewers) this.wake(paced, false);
    }
  }

  private isFree(viewer: Viewer): boolean {
    return !viewer.hidden && !viewer.served && !viewer.stalled;
  }

  private serveGroup(paced: PacedGroup, sinceLastMs: number): Promise<void> {
    const due = [...paced.viewers].filter(
      (viewer) =>
        viewer.changesSeen !== this.changes && this.isFree(viewer) && this.mirrors(viewer) === paced.mirror,
    );
    return this.serve(due, Math.round(Math.min(sinceLastMs, this.gapMs(paced, false) * 1.5)));
  }

  private serveUrgent(): Promise<void> {
    const due = [...this.urgent].filter((viewer) => this.isFree(viewer) && viewer.waiters.length > 0);
    this.urgent.clear();
    const playersFirst = due.sort((a, b) => Number(a.spectator) - Number(b.spectator));
    return this.serve(playersFirst, 0);
  }

  private async serve(viewers: Viewer[], playMs: number): Promise<void> {
    const deliveries = viewers.map((viewer) => this.startDelivery(viewer));
    const batchScale = Math.max(1, this.subject.listedChunks() / CHUNKS_OF_A_BATCH);
    try {
      for (const groups of batches(deliveries, batchScale)) {
        const query = this.queryFor(groups, playMs);
        await this.deliver(groups, query, await this.subject.frames(query));
      }
    } catch (error) {
      for (const { waiters } of deliveries) for (const resolve of waiters) resolve();
      this.subject.fail(error);
    }
  }

  private requestOf(viewer: Viewer): ViewerRequest {
    const mirror = this.mirrors(viewer);
    const held = viewer.wantsFresh ? null : viewer.held;
    return { viewer, request: { held, mirror, view: mirror ? null : viewer.view } };
  }

  private startDelivery(viewer: Viewer): Delivery {
    const request = this.requestOf(viewer);
    viewer.served = true;
    viewer.wantsFresh = false;
    viewer.changesSeen = this.changes;
    return { ...request, waiters: viewer.takeWaiters() };
  }

  private serveAgain({ viewer, waiters }: Delivery): void {
    Object.assign(viewer, { served: false, wantsFresh: true, changesSeen: -1 });
    viewer.waiters.unshift(...waiters);
    if (viewer.hidden || !this.audience.has(viewer)) this.release(viewer);
    else this.reconsider(viewer);
  }

  private queryFor(groups: ViewerRequest[][], playMs: number): FrameQuery {
    const { running, stride } = this.subject.playback();
    const requests = groups.map(([first]) => first.request);
    return { requests, playback: { running, stride, playMs: running ? playMs : 0 } };
  }

  private async deliver(groups: Delivery[][], { requests }: FrameQuery, batch: FrameBatch): Promise<void> {
    const { stateNumber, generation, frames } = batch;
    for (const [index, deliveries] of groups.entries()) {
      const frame = frames[index];
      if (!frame) {
        for (const delivery of deliveries) this.serveAgain(delivery);
        continue;
      }
      const held = { stateNumber, generation, mirror: requests[index].mirror, view: requests[index].view };
      const viewers = deliveries.map(({ viewer }) => viewer);
      for (const viewer of viewers) viewer.sent(frame);
      await this.audience.send(viewers, 'frame', held.mirror ? shortAsText(frame) : frame);
      for (const { viewer, waiters } of deliveries) {
        viewer.held = held;
        viewer.served = false;
        for (const resolve of waiters) resolve();
        this.reconsider(viewer);
      }
    }
  }
}

/** Equal requests form a group, and a few groups a batch. */
function* batches<Item extends ViewerRequest>(requests: Item[], scale: number): Generator<Item[][]> {
  let batch: Item[][] = [];
  let tiles = 0;
  for (const group of groupBy(requests, ({ request }) => requestKey(request))) {
    const { view } = group[0].request;
    batch.push(group);
    tiles += view ? (view.width * view.height) / tileSpan(view.level) ** 2 : 0;
    if (batch.length < REQUESTS_A_BATCH * scale && tiles < TILES_A_BATCH * scale) continue;
    yield batch;
    batch = [];
    tiles = 0;
  }
  if (batch.length > 0) yield batch;
}

function shortAsText(frame: Uint8Array): Uint8Array | string {
  if (frame.length > TEXT_FRAME_BYTES) return frame;
  return Buffer.from(frame.buffer, frame.byteOffset, frame.length).toString('base64');
}

function requestKey({ held, mirror, view }: FrameRequest): string {
  if (mirror) return `mirror ${held?.mirror ? held.stateNumber : ''}`;
  return `${viewKey(view)} ${held && !held.mirror ? `${held.stateNumber} ${viewKey(held.view)}` : ''}`;
}

function viewKey(view: View | null): string {
  return view ? `${view.level},${view.x},${view.y},${view.width},${view.height}` : 'none';
}
