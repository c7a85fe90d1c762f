// Where the camera goes, and what it shows there.
import { Cells } from '@colife/shared/cells/cells.ts';
import { type Box, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { shifted } from '@colife/shared/game/zones.ts';
import type { Game } from '@colife/shared/protocol/game.ts';
import type { EntryDraft } from './entry-draft.ts';
import type { Scene } from './paint-scene.ts';

const WIDEST_MARGIN = 24;

export function widened({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function unlabelled({ label: _, ...zone }: Scene['zones'][number]): Scene['zones'][number] {
  return zone;
}

/** The zone and the given cells. While they run, also as far as a glider gets. */
export function aroundZone(zone: Box, { given = [], generations }: Game, isRunning: boolean): Box {
  const before = Math.max(0, ...given.flat().map((at) => -at));
  const side = before + Math.max(zone.width, ...given.flat().map((at) => at + 1));
  const margin = isRunning ? Math.min(WIDEST_MARGIN, Math.ceil(generations / 5)) : 0.5;
  return widened({ x: zone.x - before, y: zone.y - before, width: side, height: side }, margin);
}

/** `shared` is a duel's whole board. A challenge is shown alone, as it will be judged. */
export function draftScene(draft: EntryDraft, shared?: Scene): Scene {
  const { game, place } = draft;
  const { zone, colour } = place;
  const trial = draft.trial.value;
  const board = shared ?? {
    view: aroundZone(zone, game, true),
    size: FULL_SIZE,
    wrap: true,
    cells: Cells.fromCells(shifted(game.given ?? [], zone)),
    zones: [{ box: zone, colour, isOwn: true }],
  };
  const view = trial?.isRun ? board.view : aroundZone(zone, game, false);
  const zones = trial?.isRun ? board.zones : board.zones.map(unlabelled);
  const entry = { cells: shifted(draft.cells.value, zone), colour };
  return trial ? { ...board, view, zones, cells: trial.cells } : { ...board, view, zones, entry };
}
