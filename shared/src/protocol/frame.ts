// The binary frames of docs/protocol.md. Each names the state it leads to and the state it applies to.

import { fromBase64 } from '../binary/base64.ts';
import { ByteReader, damaged } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import { COLOURS } from '../cells/cells.ts';
import { readBox, readVerdict, writeBox, writeVerdict } from '../cells/field-codec.ts';
import { KINDS } from '../cells/plane-codec.ts';
import type { CellFormat } from '../cells/states.ts';
import type { Verdict } from '../cells/summary.ts';
import type { TileWindow } from '../cells/tile-window.ts';
import type { Box, Point, Size } from '../cells/torus.ts';

export interface FrameHeader {
  stateNumber: number;
  /** The state number of the frame that this one builds on; 0 if it stands alone. */
  base: number;
  generation: number;
  population: number;
  running: boolean;
  verdict: Verdict | null;
}

export interface TileFrame extends FrameHeader {
  kind: 'tiles';
  size: Size;
  bounds: Box | null;
  areal: Box | null;
  markers: Point[];
  window: TileWindow | null;
  /** A list of chunks: each tile's XOR with what the viewer holds. Tiles that left the window are dropped. */
  deltas: Uint8Array;
  /** Only where there is more to say than of a plain torus. */
  planes?: TilePlanes;
}

export interface TilePlanes extends CellFormat {
  wrap: boolean;
  scores: number[];
  /** For each plane from 1 on. */
  deltas: Uint8Array[];
}

export interface TimedEdit {
  generation: number;
  edit: Uint8Array;
}

export interface MirrorFrame extends FrameHeader {
  kind: 'mirror';
  /** The whole universe if `base` is 0; otherwise empty. */
  state: Uint8Array;
  edits: TimedEdit[];
  /** Of the universe at the end of this frame. */
  checksum: number;
  /** How long the way there should take on screen, and how many generations each picture moves. */
  playMs: number;
  stride: number;
}

export type Frame = TileFrame | MirrorFrame;

const MIRROR = 1;
const RUNNING = 2;
const PLANES = 4;

/** A viewer is skipped while it has not acknowledged this much weight. */
export const WINDOW_WEIGHT = 512 * 1024;
/** A client acknowledges when it has received this much weight, or else after this time. */
export const ACK_WEIGHT: number = WINDOW_WEIGHT / 4;
export const ACK_DELAY_MS = 4000;

/** Small frames count for more than their bytes, so that a window is at most 16 of tiles or 64 of a mirror. */
export function frameWeight(bytes: Uint8Array): number {
  return Math.max(bytes.length, WINDOW_WEIGHT / (isMirrorFrame(bytes) ? 64 : 16));
}

/** A short mirror frame travels as base64, and a browser's socket gives the others as an ArrayBuffer. */
export function frameBytes(payload: Uint8Array | ArrayBuffer | string): Uint8Array {
  if (typeof payload === 'string') return fromBase64(payload);
  return payload instanceof Uint8Array ? payload : new Uint8Array(payload);
}

function isMirrorFrame(bytes: Uint8Array): boolean {
  return (bytes[0] & MIRROR) !== 0;
}

export function encodeFrame(frame: Frame): Uint8Array {
  const writer = new ByteWriter(256 + (frame.kind === 'tiles' ? frame.deltas : frame.state).length);
  const kind = frame.kind === 'mirror' ? MIRROR : frame.planes ? PLANES : 0;
  writer.byte(kind | (frame.running ? RUNNING : 0));
  for (const value of [frame.stateNumber, frame.base, frame.generation, frame.population])
    writer.unsigned(value);
  writeVerdict(writer, frame.verdict);
  if (frame.kind === 'tiles') writeTileFields(writer, frame);
  else writeMirrorFields(writer, frame);
  return writer.finish();
}

export function decodeFrame(bytes: Uint8Array): Frame {
  const reader = new ByteReader(bytes);
  const flags = reader.byte();
  const header: FrameHeader = {
    stateNumber: reader.unsigned(),
    base: reader.unsigned(),
    generation: reader.unsigned(),
    population: reader.unsigned(),
    running: (flags & RUNNING) !== 0,
    verdict: readVerdict(reader),
  };
  if (flags & MIRROR) return readMirrorFields(reader, header);
  return { ...readTileFields(reader, header), ...(flags & PLANES ? { planes: readTilePlanes(reader) } : {}) };
}

function writeTileFields(writer: ByteWriter, frame: TileFrame): void {
  for (const side of frame.size) writer.unsigned(side);
  writeBox(writer, frame.bounds);
  writeBox(writer, frame.areal);
  writer.unsigned(frame.markers.length);
  for (const { x, y } of frame.markers) {
    writer.signed(x);
    writer.signed(y);
  }
  const { window } = frame;
  writer.unsigned(window?.columns ?? 0);
  if (window) for (const value of [window.rows, window.level, window.x, window.y]) writer.unsigned(value);
  writer.block(frame.deltas);
  if (frame.planes) writeTilePlanes(writer, frame.planes);
}

function writeTilePlanes(writer: ByteWriter, { kind, states, wrap, scores, deltas }: TilePlanes): void {
  for (const value of [KINDS.indexOf(kind), states, Number(wrap), ...scores, deltas.length])
    writer.unsigned(value);
  for (const list of deltas) writer.block(list);
}

function readTilePlanes(reader: ByteReader): TilePlanes {
  return {
    kind: KINDS[reader.unsigned()],
    states: reader.unsigned(),
    wrap: reader.unsigned() !== 0,
    scores: Array.from({ length: COLOURS }, () => reader.unsigned()),
    deltas: readList(reader, () => reader.block()),
  };
}

function readTileFields(reader: ByteReader, header: FrameHeader): TileFrame {
  return {
    ...header,
    kind: 'tiles',
    size: [reader.unsigned(), reader.unsigned()],
    bounds: readBox(reader),
    areal: readBox(reader),
    markers: readList(reader, () => ({ x: reader.signed(), y: reader.signed() })),
    window: readWindow(reader),
    deltas: reader.block(),
  };
}

function readWindow(reader: ByteReader): TileWindow | null {
  const columns = reader.unsigned();
  if (columns === 0) return null;
  return {
    columns,
    rows: reader.unsigned(),
    level: reader.unsigned(),
    x: reader.unsigned(),
    y: reader.unsigned(),
  };
}

function writeMirrorFields(writer: ByteWriter, frame: MirrorFrame): void {
  for (const value of [frame.checksum, frame.playMs, frame.stride]) writer.unsigned(value);
  writer.block(frame.state);
  writer.unsigned(frame.edits.length);
  for (const { generation, edit } of frame.edits) {
    writer.unsigned(frame.generation - generation);
    writer.block(edit);
  }
}

function readMirrorFields(reader: ByteReader, header: FrameHeader): MirrorFrame {
  return {
    ...header,
    kind: 'mirror',
    checksum: reader.unsigned(),
    playMs: reader.unsigned(),
    stride: reader.unsigned(),
    state: reader.block(),
    edits: readList(reader, () => ({
      generation: header.generation - reader.unsigned(),
      edit: reader.block(),
    })),
  };
}

function readList<Item>(reader: ByteReader, readItem: () => Item): Item[] {
  const length = reader.unsigned();
  if (length > reader.remaining) throw damaged('it ends too early');
  return Array.from({ length }, readItem);
}
