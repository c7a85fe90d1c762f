// The broadcast of docs/protocol.md: its addresses, and what is found at them.
import { ByteReader, damaged } from '../binary/byte-reader.ts';
import { ByteWriter } from '../binary/byte-writer.ts';
import type { Events } from './events.ts';

export const SEGMENT_MS = 2000;
/** The server answers for this many of the latest segments. */
export const KEPT_SEGMENTS = 4;
/** A round of the head count lasts this long, and a viewer reads the index once in each. */
export const SEGMENTS_A_ROUND = 15;
/** The tickets of the head count come in ranks of this many. Each rank is drawn half as often as the last. */
export const TICKETS_A_RANK = 32;
export const TICKET_RANKS = 24;

export interface BroadcastIndex {
  /** New whenever the broadcast starts again, so that no address ever means two things. */
  recording: string;
  /** The latest one. */
  segment: number;
  /** When the one after it is due, counted from when this was sent. */
  nextInMs: number;
  /** Of the head count, and the share of viewers that should report in it. */
  round: number;
  share: number;
}

/** The room at one instant. */
export interface Sample {
  /** By event name: what has changed since the sample before, or at the start of a keyframe everything. */
  announcements: Partial<Events>;
  /** A frame of tiles without a view. */
  summary: Uint8Array;
  /** Null while the universe cannot be mirrored. */
  mirror: Uint8Array | null;
}

export interface SegmentName {
  recording: string;
  segment: number;
}

/** A square of tiles on the fixed grid of a level; see tile-blocks.ts. */
export interface TileBlock {
  level: number;
  x: number;
  y: number;
}

/** The commands whose answers are the same for every viewer, and have an address. */
export const LOOK_UPS = ['graph', 'snapshots', 'chronicle', 'soups'] as const;
export type LookUp = (typeof LOOK_UPS)[number];

export type BroadcastAddress =
  | { kind: 'index' }
  | { kind: LookUp }
  | ({ kind: 'segment' | 'keyframe' } & SegmentName)
  | ({ kind: 'tiles'; block: TileBlock } & SegmentName)
  | { kind: 'count'; recording: string; round: number; ticket: number };

/** What follows /api/watch/ID/broadcast. */
export function pathOf(address: BroadcastAddress): string {
  switch (address.kind) {
    case 'index':
      return '';
    case 'segment':
      return `/${address.recording}/${address.segment}`;
    case 'keyframe':
      return `/${address.recording}/${address.segment}/key`;
    case 'tiles':
      return `/${address.recording}/${address.segment}/${address.block.level}/${address.block.x}/${address.block.y}`;
    case 'count':
      return `/${address.recording}/count/${address.round}/${address.ticket}`;
    default:
      return `/${address.kind}`;
  }
}

/** Only what `pathOf` writes is an address, so that no other spelling of one gets past a cache. */
export function addressAt(path: string): BroadcastAddress | null {
  const [, recording, ...parts] = path.split('/');
  const [segment, a, b, c] = [0, 1, 2, 3].map((at) => (/^\d{1,12}$/.test(parts[at]) ? Number(parts[at]) : 0));
  const candidates: BroadcastAddress[] = [
    { kind: 'segment', recording, segment },
    { kind: 'tiles', recording, segment, block: { level: a, x: b, y: c } },
    { kind: 'index' },
    { kind: 'keyframe', recording, segment },
    { kind: 'count', recording, round: a, ticket: b },
    ...LOOK_UPS.map((kind) => ({ kind })),
  ];
  return candidates.find((address) => pathOf(address) === path) ?? null;
}

export function encodeSegment(name: SegmentName, samples: Sample[]): Uint8Array {
  return encodeList(name, samples, (writer, { announcements, summary, mirror }) => {
    writer.text(JSON.stringify(announcements));
    writer.block(summary);
    writer.block(mirror ?? new Uint8Array(0));
  });
}

export function decodeSegment(name: SegmentName, bytes: Uint8Array): Sample[] {
  return decodeList(name, bytes, (reader) => {
    const [announcements, summary, mirror] = [JSON.parse(reader.text()), reader.block(), reader.block()];
    return { announcements, summary, mirror: mirror.length > 0 ? mirror : null };
  });
}

/** The frames of one tile block in one segment. The first stands alone. */
export function encodeBlockFrames(name: SegmentName, frames: Uint8Array[]): Uint8Array {
  return encodeList(name, frames, (writer, frame) => writer.block(frame));
}

export function decodeBlockFrames(name: SegmentName, bytes: Uint8Array): Uint8Array[] {
  return decodeList(name, bytes, (reader) => reader.block());
}

function encodeList<Item>(
  { recording, segment }: SegmentName,
  items: Item[],
  write: (writer: ByteWriter, item: Item) => void,
): Uint8Array {
  const writer = new ByteWriter();
  writer.text(recording);
  writer.unsigned(segment);
  for (const item of items) write(writer, item);
  return writer.finish();
}

function decodeList<Item>(
  { recording, segment }: SegmentName,
  bytes: Uint8Array,
  read: (reader: ByteReader) => Item,
): Item[] {
  const reader = new ByteReader(bytes);
  if (reader.text() !== recording || reader.unsigned() !== segment) throw damaged('it is of another segment');
  const items: Item[] = [];
  while (reader.remaining > 0) items.push(read(reader));
  return items;
}
