import { hasPlanes } from '@colife/shared/cells/plane-codec.ts';
import { convertCells } from '@colife/shared/cells/states.ts';
import { boxesOverlap, FULL_SIZE, readable, type Size } from '@colife/shared/cells/torus.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { gollyOrigin } from '@colife/shared/pattern/golly-grid.ts';
import { movedLabels } from '@colife/shared/pattern/labels.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import { middleOf } from '../view/camera.ts';
import { pushedInside } from './edges.ts';
import type { Editor, Floating } from './editor.ts';
import { hasCode, type Message, problem } from './notify.ts';
import { pieceOf } from './piece.ts';

/** A file beyond this would hold up the page while it is read, and is far beyond one edit anyway. */
const LARGEST_PASTE_BYTES = 2_000_000;

/** Makes a pattern file float. What cannot be one edit is offered to `load`, to replace the universe. */
export async function paste(
  editor: Editor,
  file: Blob,
  name: string,
  load?: (file: Blob) => void,
): Promise<void> {
  const offer = load && { label: 'Load it instead', accept: () => load(file) };
  try {
    const remarks = await float(editor, file, name);
    if (remarks.length > 0) editor.notify({ text: remarks.join(' '), topic: 'paste', offer });
  } catch (error) {
    const message: Message = hasCode(error, 'too-large')
      ? { text: problem(error).text, offer }
      : problem(error);
    editor.notify({ ...message, topic: 'paste' });
  }
}

/** Returns what the person should know about the pattern. */
async function float(editor: Editor, file: Blob, name: string): Promise<string[]> {
  const limit = `An edit holds at most ${grouped(LIMITS.cellsPerEdit)} cells.`;
  const tooLarge = new Refusal('too-large', `This pattern is too large to paste. ${limit}`);
  if (file.size > LARGEST_PASTE_BYTES) throw tooLarge;
  const { parsePattern, takeLabels } = await import('./paste-reading.ts');
  const bytes = await file.arrayBuffer();
  let pattern: ReturnType<typeof parsePattern>;
  try {
    pattern = parsePattern(bytes, { maxChunks: LIMITS.chunksPerEdit, maxInflatedBytes: LARGEST_PASTE_BYTES });
  } catch (error) {
    throw hasCode(error, 'too-large') ? tooLarge : error;
  }
  const { tiles, states } = editor.board.picture;
  const read = expanded(pattern.cells);
  // Pasted cells get the colour of whoever sets them down.
  const given = read.kind === 'colours' ? read.alive() : read;
  const cells = convertCells(given, { kind: tiles.kind, states });
  const count = cells.occupied().population();
  if (count > LIMITS.cellsPerEdit) throw tooLarge;
  const piece = pieceOf({ ...pattern, cells });
  if (!piece) throw new Refusal('bad-pattern', 'Nothing lives in this pattern.');
  editor.checkFits(piece.box);

  const { camera } = editor.viewport;
  const [width, height] = pattern.size ?? FULL_SIZE;
  const labels = movedLabels(
    takeLabels(pattern).labels,
    -readable(piece.box.x, width),
    -readable(piece.box.y, height),
  );
  const held = { ...piece, labels, name: pattern.name ?? name, file };
  editor.floating.value = {
    ...held,
    instead: pattern.positioned ? offerInPlace(editor, held, [width, height]) : undefined,
  };
  editor.floatTo(editor.cursor.value ?? camera.cellAt(middleOf(camera.openArea)));
  const rule = ruleTitle(editor.board.state.rule);
  // A History rule only adds marks to its two-state rule.
  const otherRule = pattern.rule !== null && withoutHistory(pattern.rule) !== withoutHistory(rule);
  const losesStates = cells !== given && hasPlanes(given);
  return [
    ...(otherRule ? [`This pattern is for ${pattern.rule}, and the room runs ${rule}.`] : []),
    ...(losesStates ? [`The states that ${rule} does not have are left out.`] : []),
    ...pattern.warnings,
  ];
}

/** `from` is the size of the file's own grid. As in Golly, a position counts from the middle of a grid. */
function offerInPlace(editor: Editor, held: Floating, from: Size): Floating['instead'] {
  const accept = (): void => {
    const { size, viewport, board } = editor;
    const [x, y] = [held.box.x, held.box.y].map(
      (at, axis) => at + gollyOrigin(size[axis]) - gollyOrigin(from[axis]),
    );
    const box = pushedInside({ ...held.box, x, y }, board.picture);
    editor.floating.value = { ...held, box, pinned: true };
    if (!boxesOverlap(viewport.camera.view, box, size)) viewport.flyToBox(box);
  };
  return { label: 'In place', tip: 'Put it where its file says', accept };
}

function withoutHistory(rule: string): string {
  return rule === 'LifeHistory' ? 'B3/S23' : rule.replace(/History$/, '');
}
