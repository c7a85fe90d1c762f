/** Every story makes these drawings at these generations, in one colour, and goes on to `END`. */
export const EDITS = [
  [0, 'pentomino'],
  [5, 'block'],
  [10, 'late'],
] as const;
export const END = 20;
export const COLOUR = 5;

const rewind = (to) => ({ kind: 'rewind', to });

/** What each does next, and where it then stands: at which generation, and with how many of the drawings. */
export const STORIES = {
  noEditAhead: { moves: [rewind(12)], generation: 12, drawn: 3 },
  rewoundTwice: { moves: [rewind(7), rewind(2)], generation: 2, drawn: 1 },
  steppedPast: { moves: [rewind(2), { kind: 'step', generations: 5 }], generation: 7, drawn: 1 },
  followedHalfway: {
    moves: [rewind(2), { kind: 'goto', generation: 7, keptFuture: true }],
    generation: 7,
    drawn: 2,
  },
  undone: { moves: [{ kind: 'undo' }, { kind: 'undo' }], generation: END, drawn: 1 },
};
