// Facts about a 3x3 square that are cheap to compute, from which a rule's circuit is put together.
// A square is nine wires, row by row.
import { type Neighbourhood, SHAPES } from '../neighbourhood.ts';
import { FALSE, type Logic, not, type Wire } from './logic.ts';

/** The sums of a square. Those of a row serve three squares, and that of the upper two rows serves two. */
export interface Sums {
  /** The wires that cost little because other squares need them too. */
  shared: Wire[];
  /** Facts about how many cells live, the bits of that number among them. */
  ofCount: Wire[];
  /** Steps on the way, which depend also on the rows in which the cells lie. */
  partial: Wire[];
}

export function sumsOf(logic: Logic, square: Wire[], neighbourhood: Neighbourhood): Sums {
  return neighbourhood === 'moore' ? sumsOfNine(logic, square) : sumsOfFew(logic, square, neighbourhood);
}

function sumsOfNine(logic: Logic, square: Wire[]): Sums {
  const cell = square[4];
  const [[a1, a2], [b1, b2], [c1, c2]] = [0, 3, 6].map((at) =>
    logic.add(square[at], square[at + 2], square[at + 1]),
  );
  const [pair1, pairCarry] = logic.add(a1, b1);
  const [pair2, pair4] = logic.add(a2, b2, pairCarry);
  const [ones, carry] = logic.add(pair1, c1);
  const [twos, secondCarry] = logic.add(pair2, c2, carry);
  const [fours, eights] = logic.add(pair4, secondCarry);

  // Half the count, rounded up. B3/S23 is: that is 2, and the count is odd or the cell alive.
  const roundedUp = logic.or(pair1, c1);
  const [halfOnes, halfCarry] = logic.add(pair2, c2, roundedUp);
  const [halfTwos, halfFours] = logic.add(pair4, halfCarry);
  const some = logic.or(c2, roundedUp);
  const halfIsTwo = logic.and(logic.xor(pair4, some), not(halfOnes));
  const oddOrAlive = logic.or(ones, cell);
  const conway = logic.and(halfIsTwo, oddOrAlive);
  const atLeastTwo = logic.any(a2, b2, pairCarry, c2, carry);
  return {
    shared: [pair1, pair2, pair4, c1, c2],
    ofCount: [
      ...[cell, ones, twos, fours, eights, halfOnes, halfTwos, halfFours, halfIsTwo, oddOrAlive, conway],
      ...[
        atLeastTwo,
        logic.or(pair4, secondCarry),
        logic.or(pair4, halfCarry),
        logic.any(pair2, pair4, some),
      ],
      ...parities(logic, [cell, ones, twos, fours]),
      ...[
        logic.xor(cell, halfOnes),
        logic.and(ones, cell),
        logic.and(ones, not(cell)),
        logic.and(cell, not(ones)),
      ],
    ],
    partial: [pair1, pair2, pair4, c1, c2, carry, secondCarry, roundedUp, some, logic.xor(pair2, c2)],
  };
}

function sumsOfFew(logic: Logic, square: Wire[], neighbourhood: Neighbourhood): Sums {
  const cells = square.filter((_, at) => (SHAPES[neighbourhood].mask >> at) & 1);
  const [a1, a2] = logic.add(cells[0], cells[1], cells[2]);
  const [b1, b2] = logic.add(cells[3], cells[4] ?? FALSE, cells[5] ?? FALSE);
  const [ones, carry] = logic.add(a1, b1);
  const [twos, fours] = logic.add(a2, b2, carry);
  return {
    shared: [],
    ofCount: [square[4], ones, twos, fours, ...parities(logic, [square[4], ones, twos, fours])],
    partial: [a1, a2, b1, b2, carry, logic.xor(a2, b2), logic.or(a2, b2), ...cells],
  };
}

function parities(logic: Logic, wires: Wire[]): Wire[] {
  return wires.flatMap((wire, at) => wires.slice(0, at).map((other) => logic.xor(other, wire)));
}

/** Facts that no turn or reflection changes. With the count, they tell all the lettered arrangements apart. */
export function arrangementSignals(logic: Logic, [nw, n, ne, w, , e, sw, s, se]: Wire[]): Wire[] {
  const edges = ofTwoAxes(logic, [n, s], [w, e]);
  const corners = ofTwoAxes(logic, [nw, se], [ne, sw]);
  // Each side of the square: the edge cell, and whether one, an odd number or both of its corners live.
  const sides = [
    [n, nw, ne],
    [s, sw, se],
    [w, nw, sw],
    [e, ne, se],
  ].map(([edge, a, b]) => ({ edge, one: logic.or(a, b), odd: logic.xor(a, b), both: logic.and(a, b) }));
  const anySide = (test: (side: (typeof sides)[0]) => Wire): Wire => logic.any(...sides.map(test));
  const [north, south, west, east] = sides;
  const anyCorner = (flip: number, cornerFlip: number): Wire =>
    logic.or(
      logic.and(
        n ^ flip,
        logic.or(logic.and(w ^ flip, nw ^ cornerFlip), logic.and(e ^ flip, ne ^ cornerFlip)),
      ),
      logic.and(
        s ^ flip,
        logic.or(logic.and(w ^ flip, sw ^ cornerFlip), logic.and(e ^ flip, se ^ cornerFlip)),
      ),
    );
  return [
    ...edges.all,
    ...corners.all,
    logic.xor(north.odd, south.odd),
    logic.any(north.odd, south.odd, west.odd),
    logic.or(edges.lopsided, corners.lopsided),
    anySide(({ edge, one }) => logic.and(edge, one)),
    anySide(({ edge, both }) => logic.and(edge, both)),
    anySide(({ edge, odd }) => logic.and(edge, odd)),
    anySide(({ edge, one }) => logic.and(edge, not(one))),
    anySide(({ edge, both }) => logic.and(not(edge), both)),
    anySide(({ edge, both }) => logic.and(edge, not(both))),
    anySide(({ edge, one }) => logic.and(not(edge), one)),
    anySide(({ edge, one }) => logic.and(not(edge), not(one))),
    [north, south, west, east].reduce((sum, { edge, odd }) => logic.xor(sum, logic.and(edge, odd)), FALSE),
    // A corner between two live edges or two dead ones, itself alive or dead.
    ...[anyCorner(0, 0), anyCorner(0, 1), anyCorner(1, 0), anyCorner(1, 1)],
  ];
}

/** Of the four edges or the four corners, as two pairs that lie opposite. */
function ofTwoAxes(logic: Logic, [a, b]: Wire[], [c, d]: Wire[]): { all: Wire[]; lopsided: Wire } {
  const pairs = [
    [logic.xor(a, b), logic.xor(c, d)],
    [logic.and(a, b), logic.and(c, d)],
    [logic.or(a, b), logic.or(c, d)],
  ];
  const all = pairs.flatMap(([one, other]) => [
    logic.or(one, other),
    logic.and(one, other),
    logic.xor(one, other),
  ]);
  return { all, lopsided: all[0] };
}
