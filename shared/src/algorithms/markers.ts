import { CHUNK_SIDE, lowestBit } from '../cells/cells.ts';
import { DIRECTIONS, directionOf } from '../cells/tile-markers.ts';
import { type Box, type Point, readable, shortWay, wrap } from '../cells/torus.ts';
import type { Pyramid, Square } from './pyramid.ts';

/** A square is passed over unless it could hold a cell this much nearer than the one already found. */
const NEARER = 0.95;

interface Candidate {
  square: Square;
  distance: number;
  /** The directions in which it may have cells: `spread` more after the first. */
  firstDirection: number;
  spread: number;
}

/** For each direction from the box's centre, a live cell outside the box that is about the nearest. */
export function findMarkers(pyramid: Pyramid, box: Box): Point[] {
  const [width, height] = pyramid.size;
  const centreX = box.x + (box.width - 1) / 2;
  const centreY = box.y + (box.height - 1) / 2;
  const distances = new Float64Array(DIRECTIONS).fill(Number.POSITIVE_INFINITY);
  const markers: (Point | undefined)[] = [];

  const { wraps } = pyramid;
  const way = (from: number, to: number, side: number): number =>
    wraps ? shortWay(from, to, side) : readable(to, side) - from;

  /** The least and greatest offset from the centre along one axis. */
  const offsets = (centre: number, first: number, last: number, side: number): [number, number] => {
    const start = way(centre, first, side);
    return wraps && start + last - first > side / 2 ? [-side / 2, side / 2] : [start, start + last - first];
  };

  const isWithin = (start: number, length: number, first: number, last: number, side: number): boolean => {
    const offset = wraps ? wrap(first - start, side) : way(start, first, side);
    return (wraps && length >= side) || (offset >= 0 && offset + last - first < length);
  };

  const isInside = (left: number, top: number, right: number, bottom: number): boolean =>
    isWithin(box.x, box.width, left, right, width) && isWithin(box.y, box.height, top, bottom, height);

  const survey = (square: Square): Candidate => {
    const [west, east] = offsets(centreX, square.left, square.right, width);
    const [north, south] = offsets(centreY, square.top, square.bottom, height);
    const nearX = Math.max(west, 0, -east);
    const nearY = Math.max(north, 0, -south);
    const distance = Math.sqrt(nearX * nearX + nearY * nearY);
    if (distance === 0) return { square, distance, firstDirection: 0, spread: DIRECTIONS - 1 };
    // The two corners that are seen first and last when turning clockwise.
    const first = directionOf(
      north > 0 || (south >= 0 && east < 0) ? east : west,
      west > 0 || (east >= 0 && north > 0) ? north : south,
    );
    const last = directionOf(
      south < 0 || (north <= 0 && east < 0) ? east : west,
      east < 0 || (west <= 0 && north > 0) ? north : south,
    );
    return { square, distance, firstDirection: first, spread: (last - first) & (DIRECTIONS - 1) };
  };

  const isPromising = ({ distance, firstDirection, spread }: Candidate): boolean => {
    for (let turn = 0; turn <= spread; turn++) {
      if (distance < distances[(firstDirection + turn) % DIRECTIONS] * NEARER) return true;
    }
    return false;
  };

  const searchChunk = (square: Square): void => {
    const rows = pyramid.readChunk(square.left >>> 5, square.top >>> 5);
    const left = square.left - (square.left % CHUNK_SIDE);
    for (let y = square.top; y <= square.bottom; y++) {
      for (let bits = rows[y % CHUNK_SIDE] | 0; bits !== 0; bits &= bits - 1) {
        const x = left + lowestBit(bits);
        if (isInside(x, y, x, y)) continue;
        const dx = way(centreX, x, width);
        const dy = way(centreY, y, height);
        const direction = directionOf(dx, dy);
        const distance = Math.sqrt(dx * dx + dy * dy);
        if (distance >= distances[direction]) continue;
        distances[direction] = distance;
        markers[direction] = { x: readable(x, width), y: readable(y, height) };
      }
    }
  };

  let opened = 0;
  const search = (branch?: Square): void => {
    if (++opened > pyramid.mostSquares) return;
    const candidates = pyramid
      .children(branch)
      .filter(({ left, top, right, bottom }) => !isInside(left, top, right, bottom))
      .map(survey)
      .sort((a, b) => a.distance - b.distance);
    for (const candidate of candidates) {
      if (!isPromising(candidate)) continue;
      if (candidate.square.level > 0) search(candidate.square);
      else searchChunk(candidate.square);
    }
  };

  search();
  return markers.filter((marker) => marker !== undefined);
}
