// What each tool does from a press to its release, whether by mouse, finger or keyboard.

import { Cells } from '@colife/shared/cells/cells.ts';
import { withState } from '@colife/shared/cells/states.ts';
import { boxContains, type Point } from '@colife/shared/cells/torus.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { boxWithinEdges, cutAtEdges, strokeSize } from './edges.ts';
import type { Editor } from './editor.ts';
import { problem } from './notify.ts';
import {
  addLine,
  boxBetween,
  flattenPath,
  LONGEST_LINE,
  lineLength,
  pathCells,
  rectanglePath,
  squared,
  straightened,
} from './paths.ts';
import type { Selection } from './selection.ts';

export interface Drag {
  /** `constrained` is the Shift key. */
  move(cell: Point, constrained: boolean): void;
  finish(): void;
  cancel(): void;
}

/** Null where the tool cannot work: the hand, and anything that draws while a pixel is many cells. */
export function beginDrag(editor: Editor, selection: Selection, start: Point): Drag | null {
  const tool = editor.tool.value;
  editor.viewport.endFlight();
  if (tool === 'select') {
    const box = editor.selection.value;
    const grabbed = box && editor.board.mayDraw && boxContains(box, start.x, start.y, editor.size);
    return grabbed ? moveDrag(editor, selection, start) : selectDrag(editor, start);
  }
  if (tool === 'hand' || editor.viewport.camera.level > 0) return null;
  if (tool === 'pencil' || tool === 'eraser') {
    return freehandDrag(editor, start, tool === 'pencil' && editor.stateAt(start) !== editor.pencilState);
  }
  return shapeDrag(editor, start, (end, constrained) =>
    tool === 'line'
      ? [start, constrained ? straightened(start, end) : end]
      : rectanglePath(start, constrained ? squared(start, end) : end),
  );
}

function showStroke(editor: Editor, path: Point[], stroke: Cells, alive: boolean): void {
  const { pencilState, board } = editor;
  const shape = cutAtEdges(stroke, board.picture);
  const cells = alive && pencilState > 1 ? withState(shape, board.picture.tiles.kind, pencilState) : shape;
  editor.stroke = { cells, alive, colour: editor.colour };
  editor.board.point({ ghost: { alive, path: flattenPath(path, LIMITS.strokePoints) } });
  editor.viewport.redraw();
}

function strokeEnds(editor: Editor): Pick<Drag, 'finish' | 'cancel'> {
  const withdrawGhost = (): void => {
    if (!editor.stroke) editor.board.point({ ghost: null });
  };
  return {
    finish() {
      const { stroke } = editor;
      editor.stroke = null;
      // Others keep seeing the ghost until the cells have landed.
      if (stroke)
        editor.draw(stroke.alive ? { set: stroke.cells } : { clear: stroke.cells }).then(withdrawGhost);
    },
    cancel() {
      editor.stroke = null;
      withdrawGhost();
      editor.viewport.redraw();
    },
  };
}

function freehandDrag(editor: Editor, start: Point, alive: boolean): Drag {
  const path = [start];
  const size = strokeSize(editor.board.picture);
  const cells = new Cells();
  addLine(cells, start, start, size);
  showStroke(editor, path, cells, alive);
  return {
    ...strokeEnds(editor),
    move(cell) {
      const last = path[path.length - 1];
      const length = lineLength(last, cell);
      if (length === 0 || length > LONGEST_LINE || editor.viewport.camera.level > 0) return;
      addLine(cells, last, cell, size);
      path.push(cell);
      showStroke(editor, path, cells, alive);
    },
  };
}

function shapeDrag(
  editor: Editor,
  start: Point,
  pathTo: (end: Point, constrained: boolean) => Point[],
): Drag {
  const move = (cell: Point, constrained: boolean): void => {
    if (lineLength(start, cell) > LONGEST_LINE) return;
    const path = pathTo(cell, constrained);
    showStroke(editor, path, pathCells(path, strokeSize(editor.board.picture), LIMITS.cellsPerEdit), true);
  };
  move(start, false);
  return { ...strokeEnds(editor), move };
}

/** A click without a drag removes the selection, as in Golly. */
function selectDrag(editor: Editor, start: Point): Drag {
  const before = editor.selection.value;
  editor.selection.value = null;
  return {
    move(cell, constrained) {
      if (!editor.selection.value && lineLength(start, cell) === 0) return;
      const end = constrained ? squared(start, cell) : cell;
      const { picture } = editor.board;
      const box = boxBetween(start, end, 2 ** editor.viewport.camera.level, strokeSize(picture));
      editor.selection.value = boxWithinEdges(box, picture);
    },
    finish() {},
    cancel() {
      editor.selection.value = before;
    },
  };
}

/** The cells have to be read from the board, so the drag may be over before they are in hand. */
function moveDrag(editor: Editor, selection: Selection, start: Point): Drag {
  let end = start;
  let lifted: Promise<void> | null = null;
  const follow = (): void => {
    const { box, liftedFrom } = editor.floating.value ?? {};
    if (!box || !liftedFrom) return;
    editor.floatBy(liftedFrom.box.x + end.x - start.x - box.x, liftedFrom.box.y + end.y - start.y - box.y);
  };
  return {
    move(cell, constrained) {
      end = constrained ? straightened(start, cell) : cell;
      if (lineLength(start, end) > 0) {
        lifted ??= selection.lift().then(follow, (error) => editor.notify(problem(error)));
      }
      follow();
    },
    finish() {
      if (lifted) lifted.then(() => editor.place());
      else editor.selection.value = null;
    },
    cancel() {
      lifted?.then(() => {
        editor.floating.value = null;
      });
    },
  };
}

/**
 * Carries the floating piece under the pointer; `onRelease` decides whether it lands. The press alone moves
 * nothing, since it may be the first finger of a pinch.
 */
export function carryDrag(editor: Editor, start: Point, onRelease: () => void): Drag {
  const before = editor.floating.value;
  let end = start;
  return {
    move(cell) {
      end = cell;
      editor.floatTo(cell);
    },
    finish() {
      editor.floatTo(end);
      onRelease();
    },
    cancel() {
      editor.floating.value &&= before;
    },
  };
}

/** Moves the floating piece by as much as the pointer moves, and leaves it floating. */
export function shiftDrag(editor: Editor, start: Point): Drag {
  const before = editor.floating.value;
  let last = start;
  return {
    move(cell) {
      editor.floatBy(cell.x - last.x, cell.y - last.y);
      last = cell;
    },
    finish() {},
    cancel() {
      editor.floating.value &&= before;
    },
  };
}
