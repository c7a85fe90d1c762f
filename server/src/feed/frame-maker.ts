import type { Algorithm } from '@colife/shared/algorithms/algorithm.ts';
import type { Verdict } from '@colife/shared/cells/summary.ts';
import { type TileWindow, windowOf } from '@colife/shared/cells/tile-window.ts';
import { encodeFrame, type FrameHeader, type TimedEdit } from '@colife/shared/protocol/frame.ts';
import type { FrameBatch, FrameQuery, FrameRequest, Held, Tempo } from './frame-source.ts';
import { replayIsCheap } from './mirror-policy.ts';
import { RecentEdits, type RecentEditsRecord } from './recent-edits.ts';
import { type HeldTiles, TileLayer } from './tile-layer.ts';

/** A viewer whose layer is no longer kept gets a frame that stands alone. */
const KEPT_LAYERS = 64;
const KEPT_LAYER_BYTES = 16 * 2 ** 20;

const NOTHING = new Uint8Array(0);
const EMPTY_LIST = Uint8Array.of(0);

export interface Present {
  universe: Algorithm;
  verdict: Verdict | null;
}

/** Encodes frames beside the universe. It knows nothing of viewers: each request says what is held. */
export class FrameMaker {
  /** By `stateNumber,level`, oldest first. */
  private readonly layers = new Map<string, TileLayer>();
  private currentLayers: TileLayer[] = [];
  private edits: RecentEdits;
  private state: Uint8Array | null = null;

  constructor(
    public stateNumber: number,
    edits: RecentEditsRecord = { from: stateNumber, edits: [] },
  ) {
    this.edits = new RecentEdits(edits);
  }

  /** Of the tiles and the state that it keeps for later frames. */
  get bytes(): number {
    let bytes = this.state?.length ?? 0;
    for (const layer of this.layers.values()) bytes += layer.bytes;
    return bytes;
  }

  get recentEdits(): RecentEditsRecord {
    return this.edits.record;
  }

  advanced(): void {
    this.stateNumber++;
    this.state = null;
    for (const layer of this.currentLayers) layer.dropBodies();
    this.currentLayers = [];
  }

  edited(edit: TimedEdit): void {
    this.advanced();
    this.edits.add(this.stateNumber, edit);
  }

  rewound(): void {
    this.advanced();
    this.edits = new RecentEdits({ from: this.stateNumber, edits: [] });
  }

  make({ universe, verdict }: Present, { requests, tempo }: FrameQuery): FrameBatch {
    const { generation, population } = universe;
    const header = {
      stateNumber: this.stateNumber,
      base: 0,
      generation,
      population,
      running: tempo.running,
      verdict,
    };
    const frames = requests.map((request) =>
      request.mirror
        ? this.mirrorFrame(universe, header, request.held, tempo)
        : this.tileFrame(universe, header, request),
    );
    this.dropOldLayers();
    return { stateNumber: this.stateNumber, generation, frames };
  }

  private mirrorFrame(universe: Algorithm, header: FrameHeader, held: Held | null, tempo: Tempo): Uint8Array {
    const frame = { ...header, kind: 'mirror' as const, checksum: universe.checksum, stride: tempo.stride };
    const edits = held?.mirror && this.edits.after(held.stateNumber);
    if (edits && replayIsCheap(universe.chunkCount, header.generation - held.generation)) {
      return encodeFrame({ ...frame, base: held.stateNumber, state: NOTHING, edits, playMs: tempo.playMs });
    }
    this.state ??= universe.encode();
    return encodeFrame({ ...frame, state: this.state, edits: [], playMs: 0 });
  }

  private tileFrame(universe: Algorithm, header: FrameHeader, { view, held }: FrameRequest): Uint8Array {
    const { size, bounds, areal } = universe;
    const frame = { ...header, kind: 'tiles' as const, size, bounds, areal };
    if (!view) return encodeFrame({ ...frame, markers: [], window: null, deltas: EMPTY_LIST });
    const window = windowOf(view, size);
    const heldTiles = held && this.heldTiles(held, window, universe);
    const deltas = this.layerAt(view.level, heldTiles).deltas(universe, window, heldTiles);
    const base = held && heldTiles ? held.stateNumber : 0;
    return encodeFrame({ ...frame, base, markers: universe.markers(view), window, deltas });
  }

  private heldTiles(held: Held, { level }: TileWindow, { size }: Algorithm): HeldTiles | null {
    if (held.mirror || held.view?.level !== level) return null;
    const layer = this.layers.get(`${held.stateNumber},${level}`);
    const window = windowOf(held.view, size);
    return layer?.has(window) ? { layer, window } : null;
  }

  private layerAt(level: number, held: HeldTiles | null): TileLayer {
    const key = `${this.stateNumber},${level}`;
    let layer = this.layers.get(key);
    if (!layer) {
      layer = new TileLayer(Math.ceil((held?.layer.tiles.count ?? 0) * 1.1));
      this.layers.set(key, layer);
      this.currentLayers.push(layer);
    }
    return layer;
  }

  private dropOldLayers(): void {
    let bytes = 0;
    for (const layer of this.layers.values()) bytes += layer.bytes;
    for (const [key, layer] of this.layers) {
      if (this.layers.size <= KEPT_LAYERS && bytes <= KEPT_LAYER_BYTES) return;
      this.layers.delete(key);
      this.currentLayers = this.currentLayers.filter((current) => current !== layer);
      bytes -= layer.bytes;
    }
  }
}
