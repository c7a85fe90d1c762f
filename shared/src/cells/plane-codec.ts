// The planes after the first, as edits and stored states hold them behind the list of plane 0:
//
//   planes   a byte for the kind, a byte for how many planes follow, and a list of chunks for each
//            or, if every live cell has one colour: a byte of 4 plus that colour, and nothing more
import { type ByteReader, damaged } from '../binary/byte-reader.ts';
import type { ByteWriter } from '../binary/byte-writer.ts';
import { type Cells, COLOURS, type PlaneKind } from './cells.ts';
import { readChunks, writeChunks } from './chunk-codec.ts';
import { KINDS, LAYOUTS } from './plane-layouts.ts';
import { planeCount, scoresOf } from './states.ts';

export { KINDS } from './plane-layouts.ts';

/** Stored rooms rely on this number, however many kinds there are. */
const SOLE_COLOUR = 4;

/** Without them, the list of plane 0 says all. */
export function hasPlanes(cells: Cells): boolean {
  return cells.further.some((plane) => plane.liveChunks() > 0);
}

/** The list of plane 0, and the other planes if any has a cell. It must come last, for `readCells` to tell. */
export function writeCells(writer: ByteWriter, cells: Cells): void {
  writeChunks(writer, cells);
  if (hasPlanes(cells)) writePlanes(writer, cells);
}

export function readCells(reader: ByteReader): Cells {
  const cells = readChunks(reader);
  return reader.remaining > 0 ? readPlanes(reader, cells) : cells;
}

export function writePlanes(writer: ByteWriter, cells: Cells): void {
  const { kind, further } = cells;
  if (writeSoleColour(writer, scoresOf(cells), cells.population())) return;
  const planes = further.slice(0, further.findLastIndex((plane) => plane.liveChunks() > 0) + 1);
  writePlanesHeader(writer, kind, planes.length);
  for (const plane of planes) writeChunks(writer, plane);
}

/** Writes the short form if it applies, and says whether it did. */
export function writeSoleColour(writer: ByteWriter, scores: number[], population: number): boolean {
  const colour = population > 0 ? scores.indexOf(population) : -1;
  if (colour >= 0) writer.byte(SOLE_COLOUR + colour);
  return colour >= 0;
}

export function writePlanesHeader(writer: ByteWriter, kind: PlaneKind, count: number): void {
  writer.byte(LAYOUTS[kind].code);
  writer.byte(count);
}

/** The colour of every live cell if the short form comes next, and otherwise null. It reads nothing. */
export function peekSoleColour({ buffer, offset }: ByteReader): number | null {
  const colour = buffer[offset] - SOLE_COLOUR;
  return colour >= 0 && colour < COLOURS ? colour : null;
}

/** Adds the planes to `cells`, which has plane 0. */
export function readPlanes(reader: ByteReader, cells: Cells, maxChunks?: number): Cells {
  const colour = peekSoleColour(reader);
  const tag = reader.byte();
  if (colour !== null) {
    cells.plane(1 + colour).addAll(cells.alive());
    return Object.assign(cells, { kind: 'colours' as const });
  }
  const [kind, count] = [KINDS[tag], reader.byte()];
  if (tag === 0 || !kind || count >= planeCount({ kind, states: 256 })) {
    throw damaged('its planes are of no known kind');
  }
  const further = Array.from({ length: count }, () => readChunks(reader, maxChunks));
  // These bytes may come from anyone, and the algorithms rely on what a layout promises.
  const allowed = LAYOUTS[kind].marksDeadCells ? null : cells.alive();
  for (const plane of further) {
    if (allowed) plane.intersect(allowed);
    if (kind === 'colours') allowed?.subtract(plane);
  }
  return Object.assign(cells, { kind, further });
}
