// The 26 states of a Super rule as gates. test/support/plain-super.ts says the same one cell at a time.
import type { Planes, Surroundings } from '../../compiler/circuit.ts';
import { type Logic, not, type Wire } from '../../compiler/logic.ts';
import { TableCircuit } from '../../compiler/table-circuit.ts';
import { anyNear, WALL } from '../history/marks.ts';

const PLANES = [0, 1, 2, 3, 4];
/** The live states that leave no trail, 13 to 25, all differ in these planes. */
const TELLING_PLANES = [1, 2, 3];

/** After signal 0, which is life, a cell shows whether it has one of each set of states. */
const SHOWN = {
  plain: [1, 5],
  marked: [3],
  trailStop: [7],
  trail2: [9],
  trail3: [11],
  wall: [WALL],
  vanishing: [14],
  cycling1: [18],
  cycling2: [20],
  cycling3: [22],
};
type Near = Record<keyof typeof SHOWN, Wire>;
/** Two signals follow for each telling plane: a cell without a trail that is in it, and one that is not. */
const FIRST_TELLING = 1 + Object.keys(SHOWN).length;

type Outcome = [where: Wire, state: number];

export class SuperCircuit extends TableCircuit {
  override readonly planes: number = PLANES.length;
  override readonly signals: number = FIRST_TELLING + 2 * TELLING_PLANES.length;

  override signal(logic: Logic, number: number, planes: Planes): Wire {
    if (number === 0) return planes(0);
    if (number < FIRST_TELLING) return hasState(logic, planes, ...Object.values(SHOWN)[number - 1]);
    const at = number - FIRST_TELLING;
    return logic.all(planes(0), isFrom12(logic, planes), planes(TELLING_PLANES[at >> 1]) ^ (at & 1));
  }

  override next(logic: Logic, surroundings: Surroundings): Wire[] {
    const { own, signals } = surroundings;
    const seen = signals.map((signal) => anyNear(logic, this.rule, signal));
    const near = Object.fromEntries(Object.keys(SHOWN).map((name, at) => [name, seen[1 + at]])) as Near;
    const is = (...states: number[]): Wire => hasState(logic, own, ...states);
    const alive = own(0);

    const isWiped = logic.and(near.wall, logic.or(is(7, 8), logic.and(isFrom12(logic, own), not(is(12)))));
    const [byTable] = super.next(logic, surroundings);
    const lives = logic.all(byTable, not(is(WALL)), not(isWiped), not(logic.and(alive, near.wall)));
    const [isBorn, dies] = [logic.and(lives, not(alive)), logic.all(alive, not(lives), not(isWiped))];
    const rests = logic.all(not(alive), not(lives), not(isWiped));
    const isTouched = logic.or(seen[0], near.vanishing);
    const labelChanges: Outcome[] = [
      [is(14), 0],
      [logic.and(is(16), isTouched), 14],
      [logic.and(is(18), near.cycling3), 22],
      [logic.and(is(20), near.cycling1), 18],
      [logic.and(is(22), near.cycling2), 20],
      [logic.and(is(24), logic.or(isTouched, near.cycling1)), 18],
    ];
    const stays = logic.or(
      logic.and(alive, lives),
      logic.and(rests, not(logic.any(...labelChanges.map(([where]) => where)))),
    );
    const cases: [where: Wire, planes: Wire[]][] = [
      [stays, PLANES.map(own)],
      [rests, planesOf(logic, labelChanges)],
      [
        dies,
        planesOf(logic, [
          [is(1), 2],
          [is(3, 5), 4],
          [is(7), 8],
          [is(9), 10],
          [is(11), 12],
        ]),
      ],
      [
        isBorn,
        planesOf(logic, [
          [is(4), 3],
          [is(8), 7],
        ]),
      ],
      [logic.and(isBorn, not(is(4, 8))), inherited(logic, near, seen.slice(FIRST_TELLING))],
    ];
    return PLANES.map((plane) =>
      plane === 0 ? lives : logic.any(...cases.map(([where, planes]) => logic.and(where, planes[plane]))),
    );
  }
}

/** The planes from 1 on of a newborn's state. Where its parents disagree it is 13 if none leaves a trail, or else 1. */
function inherited(
  logic: Logic,
  { plain, marked, trailStop, trail2, trail3 }: Near,
  telling: Wire[],
): Wire[] {
  const [set, clear] = [0, 1].map((odd) => telling.filter((_, at) => at % 2 === odd));
  const hasTrailless = logic.or(set[0], clear[0]);
  const traillessDiffer = logic.any(...set.map((wire, at) => logic.and(wire, clear[at])));
  const lacksTrails = not(logic.any(plain, trail2, trail3));
  const keepsTrailless = logic.all(lacksTrails, hasTrailless, not(traillessDiffer), not(trailStop));
  const keepsTrail = not(logic.any(plain, marked, hasTrailless));
  const planes = planesOf(logic, [
    [logic.all(keepsTrail, trail2, not(trail3)), 9],
    [logic.all(keepsTrail, trail3, not(trail2)), 11],
    [logic.all(lacksTrails, not(marked), logic.or(trailStop, traillessDiffer)), 13],
  ]);
  // Of the states without a trail, only 13 and 15 are below 16.
  const trailless = [planes[0], ...set, not(logic.and(set[1], set[2]))];
  return planes.map((wire, plane) => logic.or(wire, logic.and(keepsTrailless, trailless[plane])));
}

function hasState(logic: Logic, planes: Planes, ...states: number[]): Wire {
  // From the top down, so that neighbouring states share their gates.
  const matches = (state: number): Wire[] =>
    PLANES.toReversed().map((plane) => planes(plane) ^ (~(state >> plane) & 1));
  return logic.any(...states.map((state) => logic.all(...matches(state))));
}

function isFrom12(logic: Logic, planes: Planes): Wire {
  return logic.or(planes(4), logic.and(planes(3), planes(2)));
}

/** No two outcomes may share a cell. */
function planesOf(logic: Logic, outcomes: Outcome[]): Wire[] {
  return PLANES.map((plane) =>
    logic.any(...outcomes.filter(([, state]) => (state >> plane) & 1).map(([where]) => where)),
  );
}
