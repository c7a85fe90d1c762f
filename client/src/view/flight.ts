import { type Point, type Size, shortWay } from '@colife/shared/cells/torus.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { type Camera, middleOf } from './camera.ts';
import { glideTo, RecentMove } from './glide.ts';
import { nearestCell } from './nearest-cell.ts';

/** After this long, the camera is near enough to keep its target on screen. */
const APPROACH_MS = 500;
/** A mark is any cell of an object, and another picture may have another one. In bits of the picture. */
const OBJECT_SIDE = 16;
/** As shares of the open area's shorter side: how far the target may wander, and the camera lag behind. */
const WANDER = 0.25;
const LAG = 0.35;

/** Takes the camera to live cells, and keeps them in sight for as long as the universe runs. */
export class Flight {
  /** What the camera heads for. It does not follow each flicker of the target. */
  private aim: Point;
  private generation: number;
  private lost = false;
  private flownMs = 0;
  private readonly recentMove = new RecentMove();

  constructor(
    private readonly camera: Camera,
    private target: Point,
    private picture: Picture,
  ) {
    this.aim = target;
    this.generation = picture.generation;
  }

  /** Whether the target will move no more, or has died out. */
  get settled(): boolean {
    return this.lost || !this.picture.running;
  }

  /** Finds the target again, among the cells that it can have reached at one cell a generation. */
  see(picture: Picture): void {
    this.picture = picture;
    const { generation, size, markers, window } = picture;
    if (generation === this.generation) return;
    const { target, camera } = this;
    const reach = Math.abs(generation - this.generation) + OBJECT_SIDE * 2 ** (window?.level ?? 0);
    const [across, down] = size.map((side) => Math.min(reach, Math.floor(side / 2)));
    const around = { x: target.x - across, y: target.y - down, width: 2 * across + 1, height: 2 * down + 1 };
    const [found] = [nearestCell(picture, around, middleOf(around)) ?? [], markers]
      .flat()
      .filter((cell) => distance(target, cell, size) <= reach)
      .sort((a, b) => distance(target, a, size) - distance(target, b, size));
    this.lost = !found;
    if (!found) return;
    this.target = found;
    this.generation = generation;
    this.recentMove.note({ ...found, width: 1, height: 1 }, size);
    if (distance(this.aim, found, size) * camera.across.scale > WANDER * this.shorterSide) this.aim = found;
  }

  /** One animation frame's worth. True when the camera has arrived. */
  steer(elapsedMs: number): boolean {
    const { camera, aim } = this;
    const zoom = camera.zoomToFit(this.recentMove.around({ ...aim, width: 1, height: 1 }));
    if (this.recentMove.cells * camera.across.scale > (WANDER * this.shorterSide) / 2 && zoom < camera.zoom) {
      camera.zoomAt(zoom, middleOf(camera.openArea));
    }
    this.flownMs += elapsedMs;
    const mostLag = this.flownMs < APPROACH_MS ? 4 * camera.screen.width : LAG * this.shorterSide;
    return glideTo(camera, { x: aim.x + 0.5, y: aim.y + 0.5 }, camera.openArea, elapsedMs, mostLag);
  }

  private get shorterSide(): number {
    return Math.min(this.camera.openArea.width, this.camera.openArea.height);
  }
}

/** In moves of a king, the short way round. */
function distance(from: Point, to: Point, [width, height]: Size): number {
  return Math.max(Math.abs(shortWay(from.x, to.x, width)), Math.abs(shortWay(from.y, to.y, height)));
}
