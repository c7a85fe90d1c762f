import type { Algorithm } from '../algorithms/algorithm.ts';
import { Cells } from '../cells/cells.ts';
import { LAYOUTS } from '../cells/plane-layouts.ts';
import { type Box, type Point, shortWay } from '../cells/torus.ts';
import { crop } from '../pattern/transform.ts';
import { circuitOf } from '../rule/compiler/rule-circuit.ts';

/** The live cells of one generation, apart from where they lie. */
export interface Shape {
  generation: number;
  population: number;
  box: Box;
  cells: Cells;
}

export function shapeOf(universe: Algorithm): Shape {
  const { size, generation, population } = universe;
  const cells = LAYOUTS[universe.format.kind].marksDeadCells ? universe.cells().alive() : universe.cells();
  const box = universe.bounds ?? { x: 0, y: 0, width: 0, height: 0 };
  return { generation, population, box, cells: crop(cells, box, size) };
}

/** How far the shape of another generation has moved, or null if the universe has another shape now. */
export function displacementFrom(other: Shape, universe: Algorithm): Point | null {
  if (universe.population !== other.population) return null;
  const { bounds, size } = universe;
  if (bounds?.width !== other.box.width || bounds.height !== other.box.height) return null;
  const now = shapeOf(universe);
  if (!hasEqualPlanes(now.cells, other.cells)) return null;
  const way = (from: number, to: number, side: number): number =>
    universe.wrap ? shortWay(from, to, side) : to - from;
  const x = way(other.box.x, now.box.x, size[0]);
  const y = way(other.box.y, now.box.y, size[1]);
  // Where a pattern repeats round a torus, its box can jump from one copy to another.
  const farthest = circuitOf(universe.rule).rule.range * Math.abs(now.generation - other.generation);
  return Math.max(Math.abs(x), Math.abs(y)) <= farthest ? { x, y } : null;
}

function hasEqualPlanes(a: Cells, b: Cells): boolean {
  const [ours, theirs] = [a, b].map((cells) => [cells, ...cells.further]);
  return (ours.length > theirs.length ? ours : theirs).every((_, plane) => {
    const [one = new Cells(), other = new Cells()] = [ours[plane], theirs[plane]];
    return one.population() === other.population() && one.alive().subtract(other).population() === 0;
  });
}
