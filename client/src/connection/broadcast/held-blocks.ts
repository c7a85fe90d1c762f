import { ByteWriter } from '@colife/shared/binary/byte-writer.ts';
import { writeChunks } from '@colife/shared/cells/chunk-codec.ts';
import { emptyCells, PLAIN, tilePlaneCount } from '@colife/shared/cells/states.ts';
import { markersAmongTiles } from '@colife/shared/cells/tile-markers.ts';
import { type View, windowOf, windowTest } from '@colife/shared/cells/tile-window.ts';
import { decodeBlockFrames, type SegmentName, type TileBlock } from '@colife/shared/protocol/broadcast.ts';
import { decodeFrame, type TileFrame } from '@colife/shared/protocol/frame.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { blockKey, blocksUnder, viewOfBlock } from '@colife/shared/protocol/tile-blocks.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { applyTileFrame, blankPicture, isSameWindow } from '../tile-picture.ts';
import type { BroadcastReader } from './broadcast-reader.ts';

/** The segment that plays, the next one, and the one before for a universe that stands still. */
const KEPT_ANSWERS = 3;

/** A segment, and the summary of its last sample. */
export interface SegmentEnd extends SegmentName {
  last: TileFrame;
}

class HeldBlock {
  readonly asked = new Set<number>();
  /** Why the server would not show it, when last asked. */
  refusal: Refusal | null = null;
  private answers: TileFrame[][] = [];
  private applied: TileFrame | null = null;
  private picture = blankPicture();

  add(frames: TileFrame[]): void {
    this.refusal = null;
    if (frames.length > 0) this.answers = [...this.answers, frames].slice(-KEPT_ANSWERS);
  }

  /** The frames that lead to that state, from one that stands alone. */
  wayTo(stateNumber: number): TileFrame[] | null {
    for (const frames of this.answers) {
      const way = frames.slice(0, frames.findIndex((frame) => frame.stateNumber === stateNumber) + 1);
      if (way.length > 0) return way;
    }
    return null;
  }

  follow(way: TileFrame[]): Picture {
    for (const frame of way.slice(way.indexOf(this.applied as TileFrame) + 1)) {
      this.picture = applyTileFrame(frame, this.picture);
      this.applied = frame;
    }
    return this.picture;
  }
}

/** The tile blocks of one recording that lie under a viewer's view. It makes frames for the view from them. */
export class HeldBlocks {
  private blocks = new Map<string, HeldBlock>();

  constructor(
    private readonly reader: BroadcastReader,
    private readonly onAnswer: () => void,
  ) {}

  /** Fetches what is missing to show these views through these segments, and forgets all other blocks. */
  want(views: View[], segments: SegmentEnd[]): void {
    const wanted = new Map<string, HeldBlock>();
    for (const { last, ...name } of segments) {
      for (const block of views.flatMap((view) => blocksUnder(view, last.size))) {
        const key = blockKey(block);
        const held = wanted.get(key) ?? this.blocks.get(key) ?? new HeldBlock();
        wanted.set(key, held);
        for (const number of held.asked) if (number < segments[0].segment) held.asked.delete(number);
        if (!held.asked.has(name.segment) && !held.wayTo(last.stateNumber))
          void this.fetch(block, held, name);
      }
    }
    this.blocks = wanted;
  }

  refusalOf(view: View, { size }: TileFrame): Refusal | null {
    const refusals = blocksUnder(view, size).map((block) => this.blocks.get(blockKey(block))?.refusal);
    return refusals.find(Boolean) ?? null;
  }

  /** A frame that stands alone. Null unless every block has the summary's state: a picture is of one generation. */
  frameOf(view: View, summary: TileFrame): TileFrame | null {
    const { size, stateNumber, planes } = summary;
    const pictures: Picture[] = [];
    for (const block of blocksUnder(view, size)) {
      const held = this.blocks.get(blockKey(block));
      const way = held?.wayTo(stateNumber);
      if (!held || !way) return null;
      pictures.push(held.follow(way));
    }
    const window = windowOf(view, size);
    const format = planes ?? PLAIN;
    const tiles = emptyCells(format.kind);
    for (const picture of pictures) tiles.addAll(picture.tiles.copy(windowTest(window, size)));
    const [deltas, ...further] = Array.from({ length: tilePlaneCount(format, view.level) }, (_, plane) => {
      const writer = new ByteWriter();
      writeChunks(writer, tiles.plane(plane));
      return writer.finish();
    });
    const markers = markersAmongTiles(pictures, view, size, planes?.wrap ?? true);
    return { ...summary, window, markers, deltas, planes: planes && { ...planes, deltas: further } };
  }

  private async fetch(block: TileBlock, held: HeldBlock, name: SegmentName): Promise<void> {
    held.asked.add(name.segment);
    try {
      const bytes = await this.reader.bytes({ kind: 'tiles', block, ...name });
      const frames = decodeBlockFrames(name, bytes).map((frame) => decodeFrame(frame) as TileFrame);
      if (frames.every((frame) => isWholeBlock(frame, block))) held.add(frames);
    } catch (error) {
      // Each answer stands alone, so the next segment's makes up for a lost one.
      if (!(error instanceof Refusal) || error.code !== 'full') return;
      held.refusal = error;
    }
    this.onAnswer();
  }
}

/** One that was read just as a load changed the universe's size may be cut wrongly. */
function isWholeBlock({ size, window }: TileFrame, block: TileBlock): boolean {
  const view = viewOfBlock(block, size);
  return view !== null && isSameWindow(windowOf(view, size), window);
}
