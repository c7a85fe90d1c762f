// A birth is within range of a live cell, so a generation can widen the areal by only that much on each side.
import { Chunk, EAST, NO_EDGE, NORTH, rowOffset, SOUTH, Universe, WEST } from './layout';
import { liveColumns, liveRows } from './rows';

function before(coordinate: u32, last: u32, distance: u32 = 1): u32 {
  return coordinate >= distance ? coordinate - distance : last - (distance - coordinate - 1);
}

/** The coordinate just past an arc. */
function beyond(start: u32, reach: u32, last: u32): u32 {
  return reach < last - start ? start + reach + 1 : reach - (last - start);
}

function isInside(chunkCoordinate: u32, start: u32, reach: u32, last: u32): bool {
  if (reach === last) return true;
  const first = chunkCoordinate << 5;
  const offset = first >= start ? first - start : first + (last - start) + 1;
  return offset <= reach && reach - offset >= min<u32>(31, last - first);
}

/** For a range above 1. `lines` has a bit for each of a chunk's live columns, or with `isDown` rows. */
function watchFar(universe: Universe, chunkCoordinate: u32, lines: u32, isDown: bool): void {
  const start = isDown ? universe.arealY : universe.arealX;
  const reach = isDown ? universe.arealReachY : universe.arealReachX;
  const last = isDown ? universe.lastY : universe.lastX;
  const edge = isDown ? universe.northEdge : universe.westEdge;
  for (let rest = lines; rest !== 0; rest &= rest - 1) {
    const line = (chunkCoordinate << 5) + ctz(rest);
    const offset = before(line, last, start);
    if (offset <= reach) continue;
    const past = offset - reach;
    const short = last - offset + 1;
    // On a torus the areal grows the shorter way.
    const isBefore = edge === NO_EDGE ? short < past : line - (edge << 5) < start - (edge << 5);
    const direction = isDown ? (isBefore ? NORTH : SOUTH) : isBefore ? WEST : EAST;
    const growth = changetype<usize>(universe) + offsetof<Universe>('arealGrowth') + direction;
    store<u8>(growth, max<u32>(load<u8>(growth), isBefore ? short : past));
  }
}

/** Notes where the chunk's cells have left the areal. True when they never can. */
export function watchAreal(universe: Universe, chunk: Chunk): bool {
  const cells = chunk.cells(universe.parity);
  const insideX = isInside(chunk.x, universe.arealX, universe.arealReachX, universe.lastX);
  const insideY = isInside(chunk.y, universe.arealY, universe.arealReachY, universe.lastY);
  if (universe.range > 1) {
    if (!insideX) watchFar(universe, chunk.x, liveColumns(cells), false);
    if (!insideY) watchFar(universe, chunk.y, liveRows(cells), true);
    return insideX && insideY;
  }
  if (!insideX) {
    const columns = liveColumns(cells);
    const west = before(universe.arealX, universe.lastX);
    const east = beyond(universe.arealX, universe.arealReachX, universe.lastX);
    universe.arealGrowth |= (u32(west >> 5 === chunk.x) & (columns >> (west & 31))) << (8 * WEST);
    universe.arealGrowth |= (u32(east >> 5 === chunk.x) & (columns >> (east & 31))) << (8 * EAST);
  }
  if (!insideY) {
    const north = before(universe.arealY, universe.lastY);
    const south = beyond(universe.arealY, universe.arealReachY, universe.lastY);
    const atNorth = u32(load<u32>(cells + rowOffset(north & 31)) !== 0);
    const atSouth = u32(load<u32>(cells + rowOffset(south & 31)) !== 0);
    universe.arealGrowth |= (u32(north >> 5 === chunk.y) & atNorth) << (8 * NORTH);
    universe.arealGrowth |= (u32(south >> 5 === chunk.y) & atSouth) << (8 * SOUTH);
  }
  return insideX && insideY;
}

/** Runs when a generation is complete, so that the order of its chunks does not matter. */
export function growAreal(universe: Universe): void {
  const growth = universe.arealGrowth;
  universe.arealGrowth = 0;
  universe.arealReachX += u8(growth >> (8 * EAST));
  universe.arealReachY += u8(growth >> (8 * SOUTH));
  const west = min<u32>(u8(growth >> (8 * WEST)), universe.lastX - universe.arealReachX);
  universe.arealX = before(universe.arealX, universe.lastX, west);
  universe.arealReachX += west;
  const north = min<u32>(u8(growth >> (8 * NORTH)), universe.lastY - universe.arealReachY);
  universe.arealY = before(universe.arealY, universe.lastY, north);
  universe.arealReachY += north;
}

/** The address of the four words that `setAreal` takes. */
export function arealOf(universe: Universe): usize {
  return changetype<usize>(universe) + offsetof<Universe>('arealX');
}

export function setAreal(universe: Universe, x: u32, y: u32, reachX: u32, reachY: u32): void {
  universe.arealX = x;
  universe.arealY = y;
  universe.arealReachX = reachX;
  universe.arealReachY = reachY;
}
