import type { Algorithm } from '../algorithms/algorithm.ts';
import { type Box, clipToPlane, readable, type Size, shortWay, wholeField, wrap } from '../cells/torus.ts';
import { widened } from './parts.ts';
import { gapBetween, type Site, sideOf, sitesOf } from './sites.ts';

/** A rival takes the focus when it has been this many times as interesting for `RIVAL_MS`. */
const CLEARLY = 2;
const RIVAL_MS = 3000;
const LEAST_STAY_MS = 10_000;
/** The box is drawn tighter only when it has been this many times too wide for `LOOSE_MS`. */
const LOOSE = 1.4;
const LOOSE_MS = 4000;
/** The margin of a new box, as a share of its side, so that the next few looks fit in it. */
const MARGIN = 1 / 24;
/** An edge that moves outward is given room for so many more moves. */
const MOVES_AHEAD = 1.5;

/** The box worth looking at. It stays with one site, and changes seldom. */
export class Focus {
  /** Null while nothing lives. */
  box: Box | null = null;
  /** What it was made from: the chosen site's box at the last look, without a margin. */
  site: Box | null;
  private generation = Number.NEGATIVE_INFINITY;
  private switchedAt = Number.NEGATIVE_INFINITY;
  private rivalSince: number | null = null;
  private looseSince: number | null = null;

  constructor(site: Box | null = null) {
    this.site = site;
  }

  /** `now` is in milliseconds. A universe that is not `running` will not change soon, so nothing is waited for. */
  look(universe: Algorithm, now: number, running: boolean): Box | null {
    const { size, generation } = universe;
    const [last, generations] = [this.site, Math.abs(generation - this.generation)];
    const site = this.choose(sitesOf(universe, last), size, generations, now, running)?.box ?? null;
    [this.site, this.generation] = [site, generation];
    if (!site) this.box = null;
    else {
      const wanted =
        running && last && gapBetween(last, site, size) <= generations
          ? withLead(site, last, generations, size)
          : site;
      if (!this.stillFits(wanted, size, now, running))
        this.box = inField(widened(wanted, Math.ceil(sideOf(wanted) * MARGIN)), size, universe.wrap);
    }
    return this.box;
  }

  private choose(
    sites: Site[],
    size: Size,
    generations: number,
    now: number,
    running: boolean,
  ): Site | undefined {
    const [[best], last] = [sites, this.site];
    if (!best || !last) return best;
    const gapTo = ({ box }: Site): number => gapBetween(last, box, size);
    const held = sites.reduce((nearest, site) => (gapTo(site) < gapTo(nearest) ? site : nearest));
    const isGone = gapTo(held) > generations + sideOf(last);
    this.rivalSince = best.interest > CLEARLY * held.interest ? (this.rivalSince ?? now) : null;
    const isBeaten = this.rivalSince !== null && (!running || now - this.rivalSince >= RIVAL_MS);
    if (!isGone && !(isBeaten && (!running || now - this.switchedAt >= LEAST_STAY_MS))) return held;
    [this.switchedAt, this.rivalSince] = [now, null];
    return best;
  }

  private stillFits(wanted: Box, size: Size, now: number, running: boolean): boolean {
    const { box } = this;
    if (!box) return false;
    const isLoose = box.width + box.height > LOOSE * (wanted.width + wanted.height) + 8;
    this.looseSince = isLoose ? (this.looseSince ?? now) : null;
    const holds = (start: number, length: number, first: number, count: number, side: number): boolean =>
      length >= side || wrap(first - start, side) + count <= length;
    return (
      holds(box.x, box.width, wanted.x, wanted.width, size[0]) &&
      holds(box.y, box.height, wanted.y, wanted.height, size[1]) &&
      (this.looseSince === null || (running && now - this.looseSince < LOOSE_MS))
    );
  }
}

/** With room where it is heading. Hardly anything is faster than a cell in two generations. */
function withLead(box: Box, last: Box, generations: number, [width, height]: Size): Box {
  const lead = (move: number): number =>
    move > 0 && move <= generations / 2 + 2 ? Math.ceil(move * MOVES_AHEAD) : 0;
  const [dx, dy] = [shortWay(last.x, box.x, width), shortWay(last.y, box.y, height)];
  const [left, top] = [lead(-dx), lead(-dy)];
  return {
    x: box.x - left,
    y: box.y - top,
    width: box.width + left + lead(dx + box.width - last.width),
    height: box.height + top + lead(dy + box.height - last.height),
  };
}

function inField(box: Box, size: Size, wraps: boolean): Box {
  if (!wraps) return clipToPlane(box, size);
  const field = wholeField(size);
  const [x, width] = box.width >= size[0] ? [field.x, size[0]] : [readable(box.x, size[0]), box.width];
  const [y, height] = box.height >= size[1] ? [field.y, size[1]] : [readable(box.y, size[1]), box.height];
  return { x, y, width, height };
}
