import type { Algorithm } from '../algorithms/algorithm.ts';
import { Focus } from '../analysis/focus.ts';
import { gapBetween, sideOf } from '../analysis/sites.ts';
import { type Box, clipToPlane, type Size, shortWay } from '../cells/torus.ts';
import { type Grid, gridOver, pitchToFit } from './paint.ts';

export const FOLLOWING_SIZE: Size = [640, 480];
/** The time in which the camera covers about two thirds of what is left. */
const EASE_MS = 300;
/** So many generations make the focus worth another look. */
const LOOK_GENERATIONS = 8;
const LEAST_SIDE = 32;

/** Chooses what each frame of a GIF shows, by gliding after the focus. */
export class FollowingCamera {
  private readonly focus = new Focus();
  private box: Box | null = null;
  private now = 0;
  private lookedAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly frameMs: number) {}

  /** For the next frame. The grid fills the picture. */
  frame(universe: Algorithm): { grid: Grid; pitch: number } {
    const { size, generation } = universe;
    this.now += this.frameMs;
    if (generation - this.lookedAt >= LOOK_GENERATIONS) {
      this.focus.look(universe, this.now, true);
      this.lookedAt = generation;
    }
    const box = this.glide(this.focus.box ?? this.box ?? { x: 0, y: 0, width: 1, height: 1 }, size);
    this.box = box;
    const around = (width: number, height: number): Box => {
      const [across, down] = [Math.min(Math.ceil(width), size[0]), Math.min(Math.ceil(height), size[1])];
      const wanted = {
        x: Math.round(box.x + (box.width - across) / 2),
        y: Math.round(box.y + (box.height - down) / 2),
        width: across,
        height: down,
      };
      return universe.wrap ? wanted : clipToPlane(wanted, size);
    };
    const snug = gridOver(
      around(Math.max(LEAST_SIDE, box.width), Math.max(LEAST_SIDE, box.height)),
      size,
      FOLLOWING_SIZE,
    );
    const pitch = pitchToFit(snug, FOLLOWING_SIZE);
    // A grid has a margin of a square, and may begin up to a square early.
    const [width, height] = FOLLOWING_SIZE.map(
      (side) => (Math.floor(side / pitch) - 3) * 2 ** snug.view.level,
    );
    return { grid: gridOver(around(width, height), size, FOLLOWING_SIZE), pitch };
  }

  /** It cuts to what is too far away to glide to. */
  private glide(to: Box, size: Size): Box {
    const from = this.box;
    if (!from || gapBetween(from, to, size) > 0 || sideOf(to) > 4 * sideOf(from) + LEAST_SIDE) return to;
    const share = 1 - Math.exp(-this.frameMs / EASE_MS);
    return {
      x: from.x + share * shortWay(from.x, to.x, size[0]),
      y: from.y + share * shortWay(from.y, to.y, size[1]),
      width: from.width + share * (to.width - from.width),
      height: from.height + share * (to.height - from.height),
    };
  }
}
