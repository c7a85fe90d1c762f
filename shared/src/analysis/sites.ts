// Where in a universe there is something to look at. The universe is cut into a few hundred squares, finely near its
// edges and coarsely elsewhere. One chunk of each is run ahead alone, which tells ash from ships and from action.
import type { Algorithm } from '../algorithms/algorithm.ts';
import type { Square } from '../algorithms/pyramid.ts';
import { Cells, CHUNK_SIDE, countBits, lowestBit } from '../cells/cells.ts';
import { type Box, type Point, type Size, wholeField, wrap } from '../cells/torus.ts';
import { parseRule } from '../rule/rule.ts';
import { runAlone } from './isolated.ts';
import { gather, widened } from './parts.ts';

/** Cells that lie together, away from others. */
export interface Site {
  /** The part of it that is worth a look. */
  box: Box;
  /** Changing cells count most, and ships least. */
  interest: number;
}

/** A square of the universe, with an estimate of its cells of each kind. */
interface Patch {
  box: Box;
  changing: number;
  resting: number;
  flying: number;
}

const MOST_SQUARES = 384;
/** The least number of squares along the pattern. */
const COARSEST = 12;
/** Common ash repeats after this many generations, and common ships have moved by whole cells. */
const AHEAD = 12;
const SHIP_MOVES = [3, 6, 4, 2, 1, 12].flatMap((length) =>
  [-length, 0, length]
    .flatMap((x) => [-length, 0, length].map((y) => ({ x, y })))
    .filter(({ x, y }) => x || y),
);
/** So many cells of a chunk are tested for being part of a ship, each with all that lies within `SHIP_REACH`. */
const SHIP_TESTS = 4;
const SHIP_REACH = 2;
/** A pattern of this side is one site, and so is a universe of `SMALL_UNIVERSE`. */
const SMALL_PATTERN = 48;
const SMALL_UNIVERSE = 256;
const SITE_GAP = 64;
/** How much of the ash around the action is shown. */
const SURROUNDINGS = 112;
/** On each side, this share of the action may be left out. */
const OUTLIERS = 0.04;
const CHANGE_INTEREST = 16;

/** The most interesting first. Ships count only if there is nothing else. The squares are finest around `near`. */
export function sitesOf(universe: Algorithm, near?: Box | null): Site[] {
  const { bounds, size, population } = universe;
  if (!bounds) return [];
  if (Math.max(...size) <= SMALL_UNIVERSE)
    return [
      {
        box: bounds.width > size[0] / 2 || bounds.height > size[1] / 2 ? wholeField(size) : bounds,
        interest: population,
      },
    ];
  if (sideOf(bounds) <= SMALL_PATTERN) return [{ box: bounds, interest: population }];
  const patches = patchesOf(universe, bounds, near);
  const staying = patches.filter(({ flying }) => flying === 0);
  const spaced = (box: Box): Box => widened(box, sideOf(box) / 4);
  // The larger a group is, the wider the gaps that it bridges.
  const groups = gather(staying.length > 0 ? staying : patches, ({ box }) => spaced(box), SITE_GAP);
  return gather(groups, (group) => spaced(around(group)), SITE_GAP)
    .map((joined) => siteOf(joined.flat()))
    .sort((a, b) => b.interest - a.interest);
}

export function sideOf({ width, height }: Box): number {
  return Math.max(width, height);
}

/** The cells between two boxes, the short way round. It is 0 if they touch. */
export function gapBetween(a: Box, b: Box, [width, height]: Size): number {
  const along = (start: number, length: number, other: number, otherLength: number, side: number): number =>
    Math.min(wrap(other - start, side) - length, wrap(start - other, side) - otherLength);
  return Math.max(0, along(a.x, a.width, b.x, b.width, width), along(a.y, a.height, b.y, b.height, height));
}

function siteOf(patches: Patch[]): Site {
  const all = around(patches);
  const interest = patches.reduce(
    (sum, each) => sum + CHANGE_INTEREST * each.changing + each.resting + each.flying,
    0,
  );
  const active = patches.filter(({ changing }) => changing > 0);
  if (active.length === 0) return { box: all, interest };
  const spare = OUTLIERS * active.reduce((sum, { changing }) => sum + changing, 0);
  /** The lowest value of an edge, once the outliers are left out. */
  const least = (edge: (box: Box) => number): number => {
    let passed = 0;
    const sorted = active.toSorted((a, b) => edge(a.box) - edge(b.box));
    for (const { box, changing } of sorted) {
      passed += changing;
      if (passed > spare) return edge(box);
    }
    return edge(all);
  };
  const [left, right] = [least(({ x }) => x), -least(({ x, width }) => -x - width)];
  const [top, bottom] = [least(({ y }) => y), -least(({ y, height }) => -y - height)];
  const action = { x: left, y: top, width: right - left, height: bottom - top };
  const reach = widened(action, Math.max(SURROUNDINGS, Math.ceil(sideOf(action) / 8)));
  const [x, y] = [Math.max(all.x, reach.x), Math.max(all.y, reach.y)];
  const width = Math.min(all.x + all.width, reach.x + reach.width) - x;
  const height = Math.min(all.y + all.height, reach.y + reach.height) - y;
  return { box: { x, y, width, height }, interest };
}

function around(items: { box: Box }[]): Box {
  const [x, y] = [Math.min(...items.map(({ box }) => box.x)), Math.min(...items.map(({ box }) => box.y))];
  const width = Math.max(...items.map(({ box }) => box.x + box.width)) - x;
  return { x, y, width, height: Math.max(...items.map(({ box }) => box.y + box.height)) - y };
}

function patchesOf(universe: Algorithm, bounds: Box, near?: Box | null): Patch[] {
  const { size, rule, generation, pyramid } = universe;
  // Counted on from the bounds' corner, so that the seam parts nothing.
  const boxOf = ({ left, top, right, bottom }: Square): Box => ({
    x: bounds.x + wrap(left - bounds.x, size[0]),
    y: bounds.y + wrap(top - bounds.y, size[1]),
    width: right - left + 1,
    height: bottom - top + 1,
  });
  const isSmall = universe.chunkCount <= MOST_SQUARES;
  const squares = isSmall ? chunksUnder(universe) : cutUp(universe, boxOf, near);
  const probes = squares.map((square) => {
    const { left, top } = chunkIn(universe, square, (each) => -each.level);
    return { x: left >>> 5, y: top >>> 5 };
  });
  const sample = isSmall ? universe.cells() : new Cells();
  for (const { x, y } of isSmall ? [] : probes) {
    const chunk = { x: x * CHUNK_SIDE, y: y * CHUNK_SIDE, width: CHUNK_SIDE, height: CHUNK_SIDE };
    sample.addAll(universe.cellsIn(widened(chunk, 2 * AHEAD)));
  }
  const before = probes.map(({ x, y }) => pyramid.readChunk(x, y).slice(0, CHUNK_SIDE));
  const cells = sample.kind === 'colours' ? sample.alive() : sample;
  return runAlone({ cells, rule, generation, size, wrap: universe.wrap }, (ahead) => {
    ahead.advance(Math.ceil(AHEAD / parseRule(rule).range));
    const later = ahead.cells();
    return probes.map((probe, at) => {
      const box = boxOf(squares[at]);
      const chunks = Math.max(1, sideOf(box) / CHUNK_SIDE);
      const after = ahead.pyramid.readChunk(probe.x, probe.y);
      const gone = before[at].map((row, y) => row & ~after[y]);
      const [all, changing] = [before[at], gone].map(
        (rows) => chunks * rows.reduce((sum, row) => sum + countBits(row), 0),
      );
      const flies =
        changing > 0 && someCellsOf(gone, probe).every((cell) => hasMoved(cell, cells, later, size));
      return flies
        ? { box, changing: 0, resting: 0, flying: all }
        : { box, changing, resting: all - changing, flying: 0 };
    });
  });
}

function chunksUnder(universe: Algorithm, branch?: Square): Square[] {
  return universe.pyramid
    .children(branch)
    .flatMap((square) => (square.level > 0 ? chunksUnder(universe, square) : square));
}

/** Goes down to a chunk, each time by the child of the lowest rank. */
function chunkIn(universe: Algorithm, square: Square | undefined, rank: (square: Square) => number): Square {
  if (square?.level === 0) return square;
  const lowest = universe.pyramid
    .children(square)
    .reduce((best, each) => (rank(each) < rank(best) ? each : best));
  return chunkIn(universe, lowest, rank);
}

/** A gun or a puffer is a speck beside what it has made, but it lies at an end of that. */
function cutUp(universe: Algorithm, boxOf: (square: Square) => Box, near?: Box | null): Square[] {
  const edges: ((box: Box) => number)[] = [
    ({ x }) => x,
    ({ y }) => y,
    ({ x, width }) => -x - width,
    ({ y, height }) => -y - height,
  ];
  const ends = edges.map((edge) => boxOf(chunkIn(universe, undefined, (square) => edge(boxOf(square)))));
  const middle = near && {
    x: near.x + (near.width >>> 1),
    y: near.y + (near.height >>> 1),
    width: 1,
    height: 1,
  };
  const anchors = [...ends, middle ?? { x: 0, y: 0, width: 1, height: 1 }];
  const coarsest = sideOf(universe.bounds as Box) / COARSEST;
  const ranked = (square: Square): { square: Square; excess: number } => {
    const box = boxOf(square);
    const allowed = Math.min(
      coarsest,
      ...anchors.map((anchor) => CHUNK_SIDE / 2 + gapBetween(box, anchor, universe.size)),
    );
    return { square, excess: square.level > 0 ? sideOf(box) / allowed : 0 };
  };
  const squares = universe.pyramid.children().map(ranked);
  for (;;) {
    squares.sort((a, b) => a.excess - b.excess);
    const worst = squares[squares.length - 1];
    if (worst.excess <= 1 || squares.length >= MOST_SQUARES) return squares.map(({ square }) => square);
    squares.splice(-1, 1, ...universe.pyramid.children(worst.square).map(ranked));
  }
}

/** From rows that are spread over the chunk. */
function someCellsOf(rows: Uint32Array, chunk: Point): Point[] {
  const filled = [...rows.keys()].filter((y) => rows[y] !== 0);
  const every = Math.ceil(filled.length / SHIP_TESTS);
  return filled
    .filter((_, at) => at % every === 0)
    .map((y) => ({ x: chunk.x * CHUNK_SIDE + lowestBit(rows[y]), y: chunk.y * CHUNK_SIDE + y }));
}

/** Whether the cell and its surroundings are found again where a ship would have taken them. */
function hasMoved({ x, y }: Point, before: Cells, after: Cells, [width, height]: Size): boolean {
  const has = (cells: Cells, dx: number, dy: number): boolean =>
    cells.has(wrap(x + dx, width), wrap(y + dy, height));
  return SHIP_MOVES.some((move) => {
    if (!has(after, move.x, move.y)) return false;
    for (let dy = -SHIP_REACH; dy <= SHIP_REACH; dy++) {
      for (let dx = -SHIP_REACH; dx <= SHIP_REACH; dx++)
        if (has(before, dx, dy) !== has(after, dx + move.x, dy + move.y)) return false;
    }
    return true;
  });
}
