// A birth is next to a live cell, so a generation can widen the areal by only one cell on each side.
import { Chunk, EAST, NORTH, rowOffset, SOUTH, Universe, WEST } from './layout';
import { liveColumns } from './rows';

function before(coordinate: u32, last: u32): u32 {
  return coordinate === 0 ? last : coordinate - 1;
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

/** Notes where the chunk's cells have left the areal. True when they never can. */
export function watchAreal(universe: Universe, chunk: Chunk): bool {
  const cells = chunk.cells(universe.parity);
  const insideX = isInside(chunk.x, universe.arealX, universe.arealReachX, universe.lastX);
  const insideY = isInside(chunk.y, universe.arealY, universe.arealReachY, universe.lastY);
  if (!insideX) {
    const columns = liveColumns(cells);
    const west = before(universe.arealX, universe.lastX);
    const east = beyond(universe.arealX, universe.arealReachX, universe.lastX);
    universe.arealGrowth |= (u32(west >> 5 === chunk.x) & (columns >> (west & 31))) << WEST;
    universe.arealGrowth |= (u32(east >> 5 === chunk.x) & (columns >> (east & 31))) << EAST;
  }
  if (!insideY) {
    const north = before(universe.arealY, universe.lastY);
    const south = beyond(universe.arealY, universe.arealReachY, universe.lastY);
    const atNorth = u32(load<u32>(cells + rowOffset(north & 31)) !== 0);
    const atSouth = u32(load<u32>(cells + rowOffset(south & 31)) !== 0);
    universe.arealGrowth |= (u32(north >> 5 === chunk.y) & atNorth) << NORTH;
    universe.arealGrowth |= (u32(south >> 5 === chunk.y) & atSouth) << SOUTH;
  }
  return insideX && insideY;
}

/** Runs when a generation is complete, so that the order of its chunks does not matter. */
export function growAreal(universe: Universe): void {
  const growth = universe.arealGrowth;
  universe.arealGrowth = 0;
  if (growth & (1 << EAST)) universe.arealReachX++;
  if (growth & (1 << SOUTH)) universe.arealReachY++;
  if (growth & (1 << WEST) && universe.arealReachX < universe.lastX) {
    universe.arealX = before(universe.arealX, universe.lastX);
    universe.arealReachX++;
  }
  if (growth & (1 << NORTH) && universe.arealReachY < universe.lastY) {
    universe.arealY = before(universe.arealY, universe.lastY);
    universe.arealReachY++;
  }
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
