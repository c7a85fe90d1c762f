import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import type { Verdict } from '@colife/shared/cells/summary.ts';
import { windowOf } from '@colife/shared/cells/tile-window.ts';
import {
  encodeFrame,
  type FrameHeader,
  type TileFrame,
  type TimedEdit,
} from '@colife/shared/protocol/frame.ts';
import type { FrameBatch, FrameQuery, FrameRequest, Held, Playback } from './frame-source.ts';
import { mayMirror, replayIsCheap } from './mirror-policy.ts';
import { RecentEdits, type RecentEditsRecord } from './recent-edits.ts';
import { type HeldStack, TileStack } from './tile-layer.ts';

/** A viewer whose stack is no longer kept gets a frame that stands alone. */
const KEPT_STACKS = 64;
const KEPT_STACK_BYTES = 16 * 2 ** 20;

const NOTHING = new Uint8Array(0);
const EMPTY_LIST = Uint8Array.of(0);

export interface Present {
  universe: Algorithm;
  verdict: Verdict | null;
}

/** Encodes frames beside the universe. It knows nothing of viewers: each request says what is held. */
export class FrameMaker {
  /** By `stateNumber,level`, oldest first. */
  private readonly stacks = new Map<string, TileStack>();
  private currentStacks: TileStack[] = [];
  private edits: RecentEdits;
  /** The whole present, once a mirror has needed it. */
  private state: Uint8Array | null = null;

  constructor(
    public stateNumber: number,
    edits: RecentEditsRecord = { from: stateNumber, edits: [] },
  ) {
    this.edits = new RecentEdits(edits);
  }

  /** The memory of the tiles and the state that it keeps for later frames. */
  get bytes(): number {
    let bytes = this.state?.length ?? 0;
    for (const stack of this.stacks.values()) bytes += stack.bytes;
    return bytes;
  }

  get recentEdits(): RecentEditsRecord {
    return this.edits.record;
  }

  advanced(): void {
    this.stateNumber++;
    this.state = null;
    for (const stack of this.currentStacks) stack.dropBodies();
    this.currentStacks = [];
  }

  edited(edit: TimedEdit): void {
    this.advanced();
    this.edits.add(this.stateNumber, edit);
  }

  rewound(): void {
    this.advanced();
    this.edits = new RecentEdits({ from: this.stateNumber, edits: [] });
  }

  make({ universe, verdict }: Present, { requests, playback }: FrameQuery): FrameBatch {
    const started = performance.now();
    const { generation, population } = universe;
    const header = {
      stateNumber: this.stateNumber,
      base: 0,
      generation,
      population,
      running: playback.running,
      verdict,
    };
    const frames = requests.map((request) =>
      request.mirror
        ? this.mirrorFrame(universe, header, request, playback)
        : this.tileFrame(universe, header, request),
    );
    this.dropOldStacks();
    return { stateNumber: this.stateNumber, generation, frames, workMs: performance.now() - started };
  }

  private mirrorFrame(
    universe: Algorithm,
    header: FrameHeader,
    { held }: FrameRequest,
    playback: Playback,
  ): Uint8Array | null {
    // The universe may have outgrown a mirror since the request was made.
    if (!mayMirror(universe.chunkCount, 0, true)) return null;
    const frame = {
      ...header,
      kind: 'mirror' as const,
      checksum: universe.checksum,
      stride: playback.stride,
    };
    const edits = held?.mirror && this.edits.after(held.stateNumber);
    if (held && edits && replayIsCheap(universe.chunkCount, header.generation - held.generation)) {
      return encodeFrame({
        ...frame,
        base: held.stateNumber,
        state: NOTHING,
        edits,
        playMs: playback.playMs,
      });
    }
    this.state ??= universe.encode();
    return encodeFrame({ ...frame, state: this.state, edits: [], playMs: 0 });
  }

  private tileFrame(universe: Algorithm, header: FrameHeader, request: FrameRequest): Uint8Array {
    const { size, bounds, areal, format, wrap } = universe;
    const { lists, ...tiles } = this.tilesFor(universe, request);
    const [deltas, ...further] = lists;
    const saysMore = format.kind !== 'plain' || !wrap;
    const planes = saysMore ? { ...format, wrap, scores: universe.scores, deltas: further } : undefined;
    return encodeFrame({ ...header, kind: 'tiles', size, bounds, areal, ...tiles, deltas, planes });
  }

  private tilesFor(
    universe: Algorithm,
    { view, held }: FrameRequest,
  ): Pick<TileFrame, 'base' | 'markers' | 'window'> & { lists: Uint8Array[] } {
    if (!view) return { base: 0, markers: [], window: null, lists: [EMPTY_LIST] };
    const window = windowOf(view, universe.size);
    const heldStack = held && this.heldStack(held, view.level, universe);
    const lists = this.stackAt(view.level, universe).deltas(universe, window, heldStack);
    return { base: held && heldStack ? held.stateNumber : 0, markers: universe.markers(view), window, lists };
  }

  private heldStack(held: Held, level: number, { size, format }: Algorithm): HeldStack | null {
    if (held.mirror || held.view?.level !== level) return null;
    const stack = this.stacks.get(`${held.stateNumber},${level}`);
    const window = windowOf(held.view, size);
    return stack?.has(window, format) ? { stack, window } : null;
  }

  private stackAt(level: number, { format }: Algorithm): TileStack {
    const key = `${this.stateNumber},${level}`;
    let stack = this.stacks.get(key);
    if (!stack) {
      stack = new TileStack(format, level);
      this.stacks.set(key, stack);
      this.currentStacks.push(stack);
    }
    return stack;
  }

  private dropOldStacks(): void {
    let bytes = 0;
    for (const stack of this.stacks.values()) bytes += stack.bytes;
    for (const [key, stack] of this.stacks) {
      if (this.stacks.size <= KEPT_STACKS && bytes <= KEPT_STACK_BYTES) return;
      this.stacks.delete(key);
      this.currentStacks = this.currentStacks.filter((current) => current !== stack);
      bytes -= stack.bytes;
    }
  }
}
