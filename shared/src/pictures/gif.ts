import type { Algorithm } from '../algorithms/algorithm.ts';
import { type OpenOptions, openUniverse } from '../algorithms/open-universe.ts';
import { sideOf } from '../analysis/sites.ts';
import { equalBytes } from '../binary/equal-bytes.ts';
import { mergeSpans, type Span, smallestArc } from '../cells/arcs.ts';
import { decodeEdit } from '../cells/edit.ts';
import { windowOf } from '../cells/tile-window.ts';
import { type Box, clipToPlane, type Size, wholeField } from '../cells/torus.ts';
import { peekState } from '../cells/universe-state.ts';
import { Refusal } from '../refusal.ts';
import type { Clip } from './clip.ts';
import { FOLLOWING_SIZE, FollowingCamera } from './following-camera.ts';
import { GifFile } from './gif-file.ts';
import { countFrames, DEFAULT_FPS, GIF_LIMITS, type GifRequest, generationsOf } from './gif-request.ts';
import { type Grid, gridOver, paintTiles, paletteOf, pitchToFit, uncutBySeam } from './paint.ts';

export interface GifOptions extends OpenOptions {
  /** False shows coloured cells like all others. */
  colours?: boolean;
}

/** Work that yields how far it is, from 0 to 1, and may be dropped at any of those. */
type Slices<Result = void> = Generator<number, Result, void>;

const SLICE_MS = 16;
const LARGEST: Size = [GIF_LIMITS.sidePixels, GIF_LIMITS.sidePixels];
/** Of the progress, for the pass that finds the box. */
const MEASURING_SHARE = 0.25;
/** A run is shown whole if it does not spread, or stays within this side, at two pixels a cell or more. */
const STILL_SIDE = 398;
const TIME_LAPSE_FPS = 20;

/** Plays a clip in a universe of its own, and draws each frame from its tiles. The clip may begin before `from`. */
export function* drawGif(clip: Clip, request: GifRequest, options: GifOptions = {}): Slices<Uint8Array> {
  const { timeLapse, fps = timeLapse ? TIME_LAPSE_FPS : DEFAULT_FPS, theme = 'dark' } = request;
  const { size, wrap = true } = peekState(clip.state);
  const follow = request.follow ?? timeLapse;
  let { box } = request;
  let drawingFrom = 0;
  if (!box && !follow) {
    const bounds: Box[] = [];
    const isTooLarge = (all: Box): boolean =>
      follow === undefined &&
      sideOf(all) > Math.max(STILL_SIDE, sideOf(bounds[0]) + 2) &&
      Math.max(...size) > 2 * STILL_SIDE;
    const measure = (universe: Algorithm): unknown => universe.bounds && bounds.push(universe.bounds);
    for (const done of play(clip, request, options, measure)) {
      drawingFrom = done * MEASURING_SHARE;
      yield drawingFrom;
      if (bounds.length > 0 && isTooLarge(bounds[bounds.length - 1])) break;
    }
    box = boxAround(bounds, size, wrap);
    if (bounds.length > 0 && isTooLarge(box)) box = undefined;
  }
  const still = box && stillShot(wrap ? box : clipToPlane(box, size), size);
  const camera = new FollowingCamera(1000 / fps);
  const picture = still?.picture ?? FOLLOWING_SIZE;
  const file = new GifFile(picture, fps, options.memory);
  const frames = countFrames(request);
  let [first, frame, returns] = [new Uint8Array() as Uint8Array, 0, 0];
  const draw = (universe: Algorithm): void => {
    const { grid, pitch } = still ?? camera.frame(universe);
    const pixels = paintTiles(universe.tiles(windowOf(grid.view, size)), grid, pitch, picture);
    if (frame++ === 0) first = pixels.slice();
    const isFirstAgain = frame > 1 && equalBytes(pixels, first);
    // A GIF loops, so a frame that closes exactly one period would show twice in a row.
    if (isFirstAgain && ++returns === 1 && frame === frames && frames > 2) return;
    file.add(pixels, paletteOf(universe.rule, universe.format, { theme, colours: options.colours ?? true }));
  };
  for (const done of play(clip, request, options, draw)) yield drawingFrom + done * (1 - drawingFrom);
  return file.finish();
}

function stillShot(box: Box, size: Size): { grid: Grid; pitch: number; picture: Size } {
  if (box.width === 0 || box.height === 0)
    throw new Refusal('bad-request', 'That box lies outside the plane.');
  const grid = gridOver(box, size, LARGEST);
  const pitch = pitchToFit(grid, LARGEST);
  return { grid, pitch, picture: [(grid.columns + 2) * pitch, (grid.rows + 2) * pitch] };
}

/** Visits each frame's generation, with the edits that were made at it. */
function* play(
  clip: Clip,
  request: GifRequest,
  options: OpenOptions,
  visit: (universe: Algorithm) => unknown,
): Slices {
  const generations = generationsOf(request);
  const universe = openUniverse(clip.state, options);
  const start = universe.generation;
  const last = generations[generations.length - 1];
  let visited = 0;
  let sliceEnds = performance.now() + SLICE_MS;
  function* pauseIfDue(): Slices {
    if (performance.now() < sliceEnds) return;
    yield request.timeLapse
      ? visited / generations.length
      : (universe.generation - start) / (last - start + 1);
    sliceEnds = performance.now() + SLICE_MS;
  }
  function* advanceTo(generation: number): Slices {
    do {
      universe.advance(generation - universe.generation, SLICE_MS);
      yield* pauseIfDue();
    } while (universe.generation < generation);
  }
  try {
    let applied = 0;
    for (const generation of generations) {
      for (; clip.edits[applied]?.generation <= generation; applied++) {
        yield* advanceTo(clip.edits[applied].generation);
        universe.apply(decodeEdit(clip.edits[applied].edit));
      }
      yield* advanceTo(generation);
      visit(universe);
      visited++;
    }
  } finally {
    universe.dispose();
  }
}

/** The smallest box that holds them all, which on a torus may cross the seam. */
function boxAround(boxes: Box[], size: Size, wrap: boolean): Box {
  if (boxes.length === 0) return { x: 0, y: 0, width: 1, height: 1 };
  const field = wholeField(size);
  const around = (spans: Span[], lowest: number, side: number): [start: number, length: number] => {
    const highest = lowest + side - 1;
    const cutAtSeam = spans.flatMap(([first, last]): Span[] =>
      last > highest
        ? [
            [first, highest],
            [lowest, last - side],
          ]
        : [[first, last]],
    );
    const merged = mergeSpans(cutAtSeam);
    const [first, last] = wrap ? smallestArc(merged, side) : [merged[0][0], merged[merged.length - 1][1]];
    return [first, last - first + 1];
  };
  const [x, width] = around(
    boxes.map((box) => [box.x, box.x + box.width - 1]),
    field.x,
    size[0],
  );
  const [y, height] = around(
    boxes.map((box) => [box.y, box.y + box.height - 1]),
    field.y,
    size[1],
  );
  return uncutBySeam({ x, y, width, height }, size);
}
