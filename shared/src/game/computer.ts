// The computer player. It is given the board as everyone sees it, and so knows no entry but its own.
import { runAlone, type Specimen } from '../analysis/isolated.ts';
import { Cells } from '../cells/cells.ts';
import { withColour } from '../cells/states.ts';
import { FULL_SIZE, wrap } from '../cells/torus.ts';
import type { CellList, Seat } from '../protocol/game.ts';
import { extentOf, TRAY, turnedPiece } from './pieces.ts';
import { shifted } from './zones.ts';

type Place = Pick<Seat, 'zone' | 'colour' | 'cells'>;

/** About as many entries as a person tries in a round. With more, it would not be fun to play against. */
const MOST_TRIES = 8;
/** In chunks' generations. On a large or wild board it tries fewer. */
const MOST_WORK = 200_000;
const FARTHEST_LOOK = 500;

/** Of some entries made of the tray's pieces, the one that leaves it furthest ahead. It counts from the zone's corner. */
export function computerEntry(
  board: Specimen,
  place: Place,
  generations: number,
  random: () => number,
): CellList {
  const horizon = Math.min(generations, FARTHEST_LOOK);
  let best = { entry: [] as CellList, lead: Number.NEGATIVE_INFINITY };
  for (let tries = 0, work = 0; tries < MOST_TRIES && work < MOST_WORK; tries++) {
    const entry = randomPieces(place, random);
    runAlone(withEntry(board, place, entry), (universe) => {
      universe.advance(horizon);
      work += horizon * universe.chunkCount;
      const { scores } = universe;
      const lead = scores[place.colour] - Math.max(...scores.filter((_, colour) => colour !== place.colour));
      if (lead > best.lead) best = { entry, lead };
    });
  }
  return best.entry;
}

/** The board once an entry has landed on it. */
export function withEntry(
  board: Specimen,
  { zone, colour }: Omit<Place, 'cells'>,
  entry: CellList,
): Specimen {
  const [width, height] = board.size ?? FULL_SIZE;
  const cells = Cells.fromCells(shifted(entry, zone).map(([x, y]) => [wrap(x, width), wrap(y, height)]));
  return { ...board, cells: board.cells.copy().addAll(withColour(cells, colour)) };
}

/** As many pieces as the budget allows, anywhere in the zone. A budget too small for any goes into a row. */
export function randomPieces({ zone, cells: budget }: Place, random: () => number): CellList {
  const below = (bound: number): number => Math.floor(random() * bound);
  const entry = new Map<string, [number, number]>();
  const row: CellList = Array.from({ length: Math.min(budget, 4) }, (_, x) => [x, 0]);
  for (let left = budget; ; ) {
    const affordable = TRAY.filter(({ cells }) => cells.length <= left);
    if (affordable.length === 0 && entry.size > 0) return [...entry.values()];
    const piece = turnedPiece(affordable[below(affordable.length)]?.cells ?? row, below(8));
    const [width, height] = extentOf(piece);
    const corner = { x: below(zone.width - width + 1), y: below(zone.height - height + 1) };
    for (const cell of shifted(piece, corner)) entry.set(cell.join(), cell);
    left -= piece.length;
  }
}
