import { arealOf, growAreal } from './areal';
import { sweep } from './chunks';
import { advanceAll } from './generation';
import { squaresOf, Universe } from './layout';
import { EXCHANGE } from './memory';
import { requeueEdited, scheduleAll } from './schedule';
import { hasRestlessStates } from './states';

/** A sweep visits every chunk, so it waits until this many times as many have been computed. */
const SWEEP_SPACING: u32 = 128;

let work: u32 = 0;
let growth: u32 = 0;
const EARLIER_AREAL: usize = memory.data(16, 16);

function flip(universe: Universe): void {
  const hash = universe.hash;
  universe.hash = universe.earlierHash;
  universe.earlierHash = hash;
  const stateHash = universe.stateHash;
  universe.stateHash = universe.earlierStateHash;
  universe.earlierStateHash = stateHash;
  universe.parity ^= 1;
  universe.phase ^= universe.alternates;
}

function step(universe: Universe): void {
  const list = universe.active;
  const count = universe.activeCount;
  universe.active = universe.running;
  universe.running = list;
  universe.activeCount = 0;
  flip(universe);
  work += advanceAll(universe, count);
  if (universe.editedCount > 0) requeueEdited(universe);
  work += count * universe.chunkWork + 1;
  universe.workSinceSweep += count;
  const chunks = universe.chunkCount;
  if (
    universe.workSinceSweep > SWEEP_SPACING * (chunks + 4) ||
    universe.madeSinceSweep > chunks / 2 + 8 ||
    (universe.activeCount === 0 && count > 0)
  ) {
    sweep(universe);
  }
}

/** 53 bits of the hash of the present states and phase. It is 0 when nothing lives. */
export function hashOf(universe: Universe): f64 {
  if (universe.hash === 0 && !hasRestlessStates(universe, universe.root)) return 0;
  return f64(i64((universe.hash + universe.stateHash + (u64(universe.phase) << 11)) >> 11));
}

/** The host has to put the rule's code in the function table before each run. */
export function setRule(
  universe: Universe,
  alternates: bool,
  hasTies: bool,
  range: u32,
  chunkWork: u32,
): void {
  universe.range = range;
  universe.chunkWork = chunkWork;
  universe.alternates = u32(alternates);
  universe.phase = 0;
  universe.hasTies = hasTies;
  universe.unscheduled = true;
}

export function setPhase(universe: Universe, phase: u32): void {
  if (phase !== universe.phase) universe.unscheduled = true;
  universe.phase = phase;
}

/**
 * Runs generations and leaves their hashes in the exchange buffer. Returns how many it ran, which is 0
 * only for want of squares. It stops at a hash of 0, and runs a generation that may hold more than
 * `maxChunks` only on its own, so that `undoStep` can take it back.
 */
export function run(universe: Universe, generations: u32, maxWork: u32, maxChunks: u32): u32 {
  if (universe.unscheduled) scheduleAll(universe);
  work = 0;
  growth = 0;
  let done: u32 = 0;
  while (done < generations && work < maxWork && !universe.unscheduled) {
    if (universe.colourPlaneCount > 0 && squaresOf(universe) > universe.mostSquares) break;
    const mayOverflow = universe.chunkCount > maxChunks;
    if (mayOverflow && done > 0) break;
    if (mayOverflow) v128.store(EARLIER_AREAL, v128.load(arealOf(universe)));
    step(universe);
    if (universe.arealGrowth !== 0) {
      growAreal(universe);
      growth = done + 1;
    }
    const hash = hashOf(universe);
    store<f64>(EXCHANGE + 8 * done++, hash);
    if (mayOverflow || hash === 0) break;
  }
  return done;
}

/** What the last run cost, in chunks computed. */
export function lastWork(): u32 {
  return work;
}

/** After how many generations of the last run the areal last grew; 0 if it did not. */
export function lastGrowth(): u32 {
  return growth;
}

/** Takes back the generation just computed on its own. */
export function undoStep(universe: Universe): void {
  flip(universe);
  v128.store(arealOf(universe), v128.load(EARLIER_AREAL));
  universe.unscheduled = true;
}
