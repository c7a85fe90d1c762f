// How states and colours lie in planes. Plane 0 always holds the cells that count as alive. Every family of rules
// chooses one of these layouts, and several may choose the same.

export const COLOURS = 8;

/**
 * Some dead states of a Super rule change where nothing lives. They all reach this plane or a later one, so a
 * universe is extinct only once those are empty too.
 */
export const FIRST_RESTLESS_PLANE = 3;

export type PlaneKind = 'plain' | 'generations' | 'history' | 'colours';

export interface PlaneLayout {
  /** Stands for the kind in stored states and in frames. 4 to 11 are taken by `plane-codec.ts`. */
  code: number;
  /** How many planes follow plane 0 for colours. */
  colours: number;
  /** Whether the further planes may have cells where nothing lives. */
  marksDeadCells: boolean;
  /** Bit p says whether a cell of this state is in plane p. A higher state has a higher number. */
  bitsOf(state: number): number;
  stateOf(bits: number): number;
}

const TWO_STATES = { marksDeadCells: false, bitsOf: Math.sign, stateOf: (bits: number): number => bits & 1 };

export const LAYOUTS: Record<PlaneKind, PlaneLayout> = {
  plain: { ...TWO_STATES, code: 0, colours: 0 },
  /** Every state but 0 is alive. The further planes are the bits of the state less one. */
  generations: {
    code: 1,
    colours: 0,
    marksDeadCells: false,
    bitsOf: (state) => Math.max(0, 2 * state - 1),
    stateOf: (bits) => (bits + 1) >> 1,
  },
  /** The odd states are alive. The planes are the bits of the state. */
  history: { code: 2, colours: 0, marksDeadCells: true, bitsOf: (state) => state, stateOf: (bits) => bits },
  /** Plane 1 + c is the live cells of colour c. A live cell in none of them has no colour. */
  colours: { ...TWO_STATES, code: 3, colours: COLOURS },
};

/** The kinds, each at its code. */
export const KINDS: readonly PlaneKind[] = (Object.keys(LAYOUTS) as PlaneKind[]).reduce<PlaneKind[]>(
  (kinds, kind) => Object.assign(kinds, { [LAYOUTS[kind].code]: kind }),
  [],
);

/** Whether the further planes hold states. */
export function holdsStates(kind: PlaneKind): boolean {
  return LAYOUTS[kind].bitsOf(2) > 1;
}
