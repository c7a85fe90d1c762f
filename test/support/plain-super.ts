const NO_TRAIL = [13, 15, 17, 19, 21, 23, 25];
const AFTER_DEATH: Record<number, number> = { 1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12 };

/** A cell's next state under a Super rule. `lives` is what the two-state rule says, and `around` its neighbours' states. */
export function nextSuperState(state: number, lives: boolean, around: number[]): number {
  const isAlive = state % 2 === 1;
  const isWalled = around.includes(6);
  if (state === 6) return 6;
  if (isWalled && (state === 7 || state === 8 || state >= 13)) return 0;
  if (isAlive) return lives && !isWalled ? state : (AFTER_DEATH[state] ?? 0);
  const parents = [...new Set(around.filter((other) => other % 2 === 1))];
  if (lives) return state === 4 || state === 8 ? state - 1 : newborn(parents);
  const isTouched = parents.length > 0 || around.includes(14);
  if (state === 14) return 0;
  if (state === 16 && isTouched) return 14;
  if (state === 24 && (isTouched || around.includes(18))) return 18;
  const successor = { 18: 22, 20: 18, 22: 20 }[state];
  return successor && around.includes(successor) ? successor : state;
}

function newborn(parents: number[]): number {
  const [besidesMarked, besidesStop] = [3, 7].map((left) => parents.filter((parent) => parent !== left));
  if (besidesMarked.length === 1 && NO_TRAIL.includes(besidesMarked[0])) return besidesMarked[0];
  if (besidesStop.length === 1 && [9, 11].includes(besidesStop[0])) return besidesStop[0];
  return besidesStop.every((parent) => NO_TRAIL.includes(parent)) ? 13 : 1;
}
