import type { View } from '@colife/shared/cells/tile-window.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Sample } from '@colife/shared/protocol/broadcast.ts';
import { decodeFrame, encodeFrame, type TileFrame } from '@colife/shared/protocol/frame.ts';
import type { Refusal } from '@colife/shared/refusal.ts';
import type { BroadcastReader } from './broadcast-reader.ts';
import { HeldBlocks, type SegmentEnd } from './held-blocks.ts';
import type { Segment } from './segment-player.ts';

/** Blocks are fetched for a view no more often than this, or a zoom would open those of every level. */
const VIEW_GAP_MS = 200;

export interface FeedListener {
  frame(bytes: Uint8Array): void;
  /** The mirror frames do not build on what the viewer holds. */
  needsKeyframe(): void;
  /** The viewer has been sent what it asked for, or cannot be. */
  settled(refusal: Refusal | null): void;
}

/** Does for one viewer of the broadcast what the server's feed does for a socket: it chooses and makes its frames. */
export class BroadcastFeed {
  private view: View | null = null;
  private wantsMirror = true;
  private blocks: HeldBlocks;
  /** From the one that plays on. */
  private segments: SegmentEnd[] = [];
  private present: { summary: TileFrame; mayMirror: boolean } | null = null;
  /** The last frame that was passed on. With tiles, its view stays on screen until those of a new view come. */
  private shown: { stateNumber: number; running: boolean; mirror: boolean; view: View | null } | null = null;
  private readonly viewAlarm: Alarm;

  constructor(
    private readonly reader: BroadcastReader,
    clock: Clock,
    private readonly listener: FeedListener,
  ) {
    this.blocks = this.noBlocks();
    this.viewAlarm = new Alarm(clock, () => this.fetchBlocks());
  }

  /** Of the sample that plays. */
  get summary(): TileFrame | undefined {
    return this.present?.summary;
  }

  watch(view: View): void {
    this.view = view;
    if (!this.viewAlarm.isSet) this.viewAlarm.set(VIEW_GAP_MS);
    this.refresh();
  }

  configure(wantsMirror: boolean): void {
    this.wantsMirror = wantsMirror;
    this.fetchBlocks();
    this.refresh();
  }

  /** The next frame stands alone. */
  resync(): void {
    this.shown = null;
    this.refresh();
  }

  /** Nothing is sent until the next sample plays. */
  pause(): void {
    this.present = null;
    this.viewAlarm.clear();
  }

  fetched({ recording, segment, samples }: Segment): void {
    if (this.segments[0]?.recording !== recording) {
      // State numbers start again with the room.
      [this.blocks, this.segments, this.present] = [this.noBlocks(), [], null];
      this.shown &&= { ...this.shown, stateNumber: 0 };
    }
    const needsTiles = !this.wantsMirror || samples.some(({ mirror }) => !mirror);
    const last = decodeFrame(samples[samples.length - 1].summary) as TileFrame;
    this.segments = [
      ...this.segments.filter((end) => end.segment === segment - 1),
      { recording, segment, last },
    ];
    this.fetchBlocks(needsTiles);
  }

  play({ summary, mirror }: Sample, { segment }: Segment): void {
    this.present = { summary: decodeFrame(summary) as TileFrame, mayMirror: mirror !== null };
    if (this.segments.length > 1 && this.segments[0].segment < segment) this.segments.shift();
    if (mirror && this.wantsMirror) this.passMirror(mirror);
    else this.fetchBlocks();
    this.refresh();
  }

  private get mirrors(): boolean {
    return this.wantsMirror && (this.present?.mayMirror ?? true);
  }

  private passMirror(bytes: Uint8Array): void {
    const { base, stateNumber, running } = decodeFrame(bytes);
    const held = this.shown?.mirror ? this.shown : null;
    if (base !== 0 && base !== held?.stateNumber) this.shown = null;
    else if (base !== stateNumber || running !== held?.running) {
      this.shown = { stateNumber, running, mirror: true, view: null };
      this.listener.frame(bytes);
    }
  }

  private refresh(): void {
    if (!this.present) return;
    if (!this.mirrors) this.passTiles(this.present.summary);
    else if (this.shown?.mirror) this.listener.settled(null);
    else {
      this.pause();
      this.listener.needsKeyframe();
    }
  }

  private passTiles(summary: TileFrame): void {
    const { view, shown } = this;
    if (this.pass(view, summary)) {
      this.listener.settled(null);
      return;
    }
    const refusal = view && this.blocks.refusalOf(view, summary);
    const keepsOldView = !!shown?.view && this.pass(shown.view, summary);
    if (!keepsOldView && (refusal || !shown)) this.pass(null, summary);
    if (refusal) this.listener.settled(refusal);
  }

  /** False if blocks are missing. */
  private pass(view: View | null, summary: TileFrame): boolean {
    const { shown } = this;
    const { stateNumber, running } = summary;
    const isShown = shown?.stateNumber === stateNumber && shown.running === running && shown.view === view;
    if (isShown && !shown.mirror) return true;
    const frame = view ? this.blocks.frameOf(view, summary) : summary;
    if (!frame) return false;
    this.shown = { stateNumber, running, mirror: false, view };
    this.listener.frame(encodeFrame(frame));
    return true;
  }

  private fetchBlocks(needsTiles = !this.mirrors): void {
    const views = [this.view, this.shown?.view].flatMap((view) => view ?? []);
    if (needsTiles || !this.mirrors) this.blocks.want(views, this.segments);
  }

  private noBlocks(): HeldBlocks {
    return new HeldBlocks(this.reader, () => this.refresh());
  }
}
