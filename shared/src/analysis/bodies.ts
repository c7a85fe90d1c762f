// The proof that a pattern has settled: it is made of bodies that each repeat alone, and no cell ever has two of
// them in its neighbourhood.
import type { Computation } from '../algorithms/computation.ts';
import type { Box } from '../cells/torus.ts';
import type { Specimen } from './isolated.ts';
import { envelopeOf, type Orbit, type Orbits } from './orbits.ts';
import { clusters, gather, joined, type Part, sizeOf, widened } from './parts.ts';

/** One repeating object, or several that lie too close to be run apart. */
export interface Body {
  part: Part;
  orbit: Orbit;
  envelope: Box;
}

export interface Separation {
  bodies: Body[];
  /** For so many generations no two of them meet. It is infinite if they never do. */
  quietFor: number;
}

/** Envelopes have fractional edges, which must not be rounded in favour of a proof. */
const SLACK = 0.01;

/**
 * Null unless every cell belongs to a body with a period of up to `horizon`, and none meet within that time. It also
 * gives up after `mostWork`. The specimen's cells lie from (0, 0) on.
 */
export function* separate(
  specimen: Specimen,
  orbits: Orbits,
  horizon: number,
  mostWork: number,
): Computation<Separation | null> {
  const lastWork = orbits.work + mostWork;
  const reach = 2 * orbits.rule.range;
  let parts = clusters(specimen.cells.occupied(), reach);
  for (let margin = reach; ; margin *= 2) {
    const bodies: Body[] = [];
    // These may be pieces of something larger, as a spark is, or a glider between two reflectors.
    const loose = new Set<Part>();
    for (const part of parts) {
      const orbit = yield* orbits.of(part, specimen, horizon);
      if (typeof orbit === 'string') loose.add(part);
      else bodies.push({ part, orbit, envelope: envelopeOf(part, orbit) });
      orbits.work += 16 * sizeOf(part);
      if (orbits.work > lastWork) return null;
    }
    const fleets = byVelocity(bodies);
    const crowds = fleets.flatMap((fleet) => gather(fleet, ({ envelope }) => envelope, reach + SLACK));
    if (loose.size === 0 && crowds.length === bodies.length) {
      const meetings = yield* firstMeetings(fleets, reach + SLACK);
      const quietFor = [...meetings.values()].reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
      if (quietFor > horizon) return { bodies, quietFor };
      for (const [{ part }, time] of meetings) if (time <= horizon) loose.add(part);
    }
    if (parts.length === 1) return null;
    parts = parts.filter((part) => loose.has(part));
    for (const crowd of crowds)
      if (!loose.has(crowd[0].part)) parts.push(joined(crowd.map(({ part }) => part)));
    if (loose.size > 0)
      parts = gather(parts, (part) => (loose.has(part) ? widened(part.box, margin) : part.box), 0).map(
        joined,
      );
  }
}

/** The bodies that keep their distances, in groups. */
export function byVelocity(bodies: Body[]): Body[][] {
  const fleets = new Map<string, Body[]>();
  for (const body of bodies) {
    const { displacement, period } = body.orbit;
    const key = `${displacement.x / period} ${displacement.y / period}`;
    if (!fleets.get(key)?.push(body)) fleets.set(key, [body]);
  }
  return [...fleets.values()];
}

/** For each body that comes within `reach` of one of another fleet, the generations until it first may. */
function* firstMeetings(fleets: Body[][], reach: number): Computation<Map<Body, number>> {
  const meetings = new Map<Body, number>();
  let pairs = 0;
  for (const [at, fleet] of fleets.entries()) {
    for (const others of fleets.slice(at + 1)) {
      const [ours, theirs] = [fleet[0].orbit, others[0].orbit];
      const speedX = ours.displacement.x / ours.period - theirs.displacement.x / theirs.period;
      const speedY = ours.displacement.y / ours.period - theirs.displacement.y / theirs.period;
      for (const body of fleet) {
        const box = widened(body.envelope, reach - 1);
        for (const other of others) {
          const time = timeToTouch(box, other.envelope, speedX, speedY);
          if (time === null) continue;
          for (const each of [body, other]) meetings.set(each, Math.min(time, meetings.get(each) ?? time));
        }
        pairs += others.length;
        if (pairs % 2 ** 16 < others.length) yield;
      }
    }
  }
  return meetings;
}

/** When a moving box first touches one that stands, or null if it never does from now on. */
function timeToTouch(moving: Box, standing: Box, speedX: number, speedY: number): number | null {
  // A speed of 0 gives infinite times, whose signs say whether the two overlap along that axis.
  const enterX = (standing.x - moving.x - moving.width) / speedX;
  const leaveX = (standing.x + standing.width - moving.x) / speedX;
  const enterY = (standing.y - moving.y - moving.height) / speedY;
  const leaveY = (standing.y + standing.height - moving.y) / speedY;
  const first = Math.max(0, Math.min(enterX, leaveX), Math.min(enterY, leaveY));
  const last = Math.min(Math.max(enterX, leaveX), Math.max(enterY, leaveY));
  return first > last ? null : Math.floor(first) || 0;
}
