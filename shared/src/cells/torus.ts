import { grouped, Refusal } from '../refusal.ts';

export const FULL_SIDE: number = 2 ** 32;

export type Size = readonly [width: number, height: number];

export const FULL_SIZE: Size = [FULL_SIDE, FULL_SIDE];

export interface Point {
  x: number;
  y: number;
}

/** A rectangle of cells. It may run past the seam, where it goes on at the other side. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function checkSize(size: Size): void {
  for (const side of size) {
    if (!Number.isInteger(side) || side < 1 || side > FULL_SIDE) {
      throw new Refusal(
        'bad-request',
        `A side is a whole number from 1 to ${grouped(FULL_SIDE)}, not ${side}.`,
      );
    }
  }
}

/** The coordinate as chunks store it: 0 to side - 1. */
export function wrap(coordinate: number, side: number): number {
  const rest = coordinate % side;
  // Adding 0 turns -0 into 0.
  return rest < 0 ? rest + side : rest + 0;
}

/** The coordinate as people read it: signed on a side of 2^32, otherwise 0 to side - 1. */
export function readable(coordinate: number, side: number): number {
  const wrapped = wrap(coordinate, side);
  return side === FULL_SIDE && wrapped >= FULL_SIDE / 2 ? wrapped - FULL_SIDE : wrapped;
}

/** The signed distance from one coordinate to another, the short way round. */
export function shortWay(from: number, to: number, side: number): number {
  const forward = wrap(to - from, side);
  return forward > side / 2 ? forward - side : forward;
}

export function boxContains(box: Box, x: number, y: number, [width, height]: Size): boolean {
  return wrap(x - box.x, width) < box.width && wrap(y - box.y, height) < box.height;
}

export function boxesOverlap(a: Box, b: Box, [width, height]: Size): boolean {
  return (
    (wrap(b.x - a.x, width) < a.width || wrap(a.x - b.x, width) < b.width) &&
    (wrap(b.y - a.y, height) < a.height || wrap(a.y - b.y, height) < b.height)
  );
}

/** Whether a bounded plane has this cell. Its coordinates are the readable ones. */
export function isOnPlane(x: number, y: number, [width, height]: Size): boolean {
  return readable(x, width) === x && readable(y, height) === y;
}

export function offPlane(x: number, y: number, size: Size): Refusal {
  return new Refusal(
    'bad-request',
    `The cell (${x}, ${y}) lies outside the plane of ${size.map(grouped).join(' x ')}.`,
  );
}

/** The part of a box that lies on a bounded plane. It may have no width or height. */
export function clipToPlane(box: Box, size: Size): Box {
  const field = wholeField(size);
  const [x, y] = [Math.max(box.x, field.x), Math.max(box.y, field.y)];
  const width = Math.min(box.x + box.width, field.x + field.width) - x;
  const height = Math.min(box.y + box.height, field.y + field.height) - y;
  return { x, y, width: Math.max(0, width), height: Math.max(0, height) };
}

/** All cells, from the lowest readable coordinates on. */
export function wholeField([width, height]: Size): Box {
  const lowest = (side: number): number => (side === FULL_SIDE ? -FULL_SIDE / 2 : 0);
  return { x: lowest(width), y: lowest(height), width, height };
}
