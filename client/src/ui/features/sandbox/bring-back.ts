import { boxesOverlap, shortWay } from '@colife/shared/cells/torus.ts';
import { decodeState, type UniverseState } from '@colife/shared/cells/universe-state.ts';
import { type Label, labelChanges, relabelled } from '@colife/shared/pattern/labels.ts';
import { checkEditCells } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import type { Board } from '../../../board/board.ts';
import type { Floating } from '../../../tools/editor.ts';
import type { Message } from '../../../tools/notify.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import type { Origin } from './kept-list.ts';
import { changesBetween } from './own-changes.ts';
import type { Sandbox } from './sandbox.tsx';

/** Floats what the sandbox has changed over the room, where it was made: at its start, or up to its present. */
export async function bringBack(
  sandbox: Sandbox,
  room: BoardViewModel,
  when: 'start' | 'present',
): Promise<void> {
  const { origin, model } = sandbox;
  const { board, page } = model;
  if (!room.board.mayDraw)
    throw new Refusal('forbidden', 'You cannot draw in this room. Share the sandbox instead.');
  if (!(await model.editor.landDraft())) return;
  await model.editor.landed();
  const [start, now] = [board.state.start, board.picture.generation];
  const taken = when === 'start' ? start : now;
  const mine = decodeState(await board.copy({ generation: taken }));
  const copied = decodeState(origin.state);
  const { size } = mine;
  if (new Set([mine, copied, room.board.state].map((each) => each.size.join())).size > 1)
    throw new Refusal(
      'bad-request',
      'The sandbox and the room differ in size. Copy and paste the cells instead.',
    );

  const piece = changesBetween(copied.cells, mine.cells, size);
  const labels = labelChanges(origin.labels ?? labelsInBoth(room.board, board), board.labels, size);
  const leftOut = await strokesLeftOut(board, taken);
  const instead: Floating['instead'] =
    taken < now
      ? {
          label: 'Take the result',
          tip: `The sandbox at generation ${grouped(now)}, rather than its start`,
          accept: () => page.attempt(async () => bringBack(await sandbox.reopened(), room, 'present')),
        }
      : undefined;
  if (!piece) {
    if (labels) await room.editor.relabel(labels);
    const text = [
      `You have changed no cell at the ${when}.`,
      ...(labels ? ['Your labels are in the room.'] : []),
      ...leftOut,
    ];
    return page.notify({ text: text.join(' '), offer: instead });
  }
  checkEditCells(Math.max(piece.cells.population(), piece.erases?.population() ?? 0));

  const doubts = await doubtsAbout(room.board, origin, copied, mine);
  await sandbox.close();
  const { x, y } = piece.box;
  const { editor } = room;
  editor.selection.value = null;
  editor.floating.value = {
    ...piece,
    labels: labels?.add.map((label) => ({
      ...label,
      x: shortWay(x, label.x, size[0]),
      y: shortWay(y, label.y, size[1]),
    })),
    replacedLabels: labels?.remove,
    name: when === 'start' ? 'Your changes' : 'Your result',
    pinned: true,
    instead,
  };
  if (!boxesOverlap(model.viewport.camera.view, piece.box, size)) room.viewport.flyToBox(piece.box);
  const warnings = [...leftOut, ...doubts, ...(doubts.length > 0 ? ['The result may differ.'] : [])];
  whileInHand(room, warnings.join(' '), () =>
    sandbox.offerToReopen('Nothing was placed. Your sandbox is kept.'),
  );
}

/** Of a sandbox that did not note its labels when it was copied, the labels that it has not added. */
function labelsInBoth(room: Board, sandbox: Board): Label[] {
  const { size } = room.state;
  return relabelled(sandbox.labels, { remove: labelChanges(room.labels, sandbox.labels, size)?.add }, size);
}

/** Says so if the sandbox has edits after the generation that is taken, also beyond a rewind. */
async function strokesLeftOut(board: Board, taken: number): Promise<string[]> {
  const { edits, future } = await board.graph();
  const later = [...edits, ...(future?.edits ?? [])].filter((generation) => generation > taken);
  return later.length > 0
    ? [`What you drew from generation ${grouped(Math.min(...later))} on is left out.`]
    : [];
}

/** Shows the warning, if there is one, until the piece leaves the hand. */
function whileInHand({ editor, page }: BoardViewModel, text: string, onDropped: () => void): void {
  const warning: Message = { text, tone: 'problem' };
  if (text) page.notify(warning);
  const { name } = editor.floating.value as Floating;
  const countStrokes = (): number => editor.sending.peek().length + editor.draft.strokes.peek().length;
  const stop = editor.floating.subscribe((floating) => {
    if (floating?.pinned && floating.name === name) return;
    page.toasts.dismiss(warning);
    stop();
    // A piece that is placed leaves the hand just before it becomes a stroke.
    const before = countStrokes();
    if (!floating?.pinned) queueMicrotask(() => countStrokes() === before && onDropped());
  });
}

/** Why the room may not do what the sandbox did. */
async function doubtsAbout(
  room: Board,
  origin: Origin,
  copied: UniverseState,
  mine: UniverseState,
): Promise<string[]> {
  const { generation } = room.picture;
  const { timeline, rule } = room.state;
  const doubts =
    rule === mine.rule ? [] : [`The room runs ${ruleTitle(rule)}, and the sandbox ${ruleTitle(mine.rule)}.`];
  if (timeline !== origin.timeline) return ['The room has moved on to another pattern.', ...doubts];
  if (generation !== copied.generation) {
    const [from, to] = [copied.generation, generation].map(grouped);
    return [`The room has moved on, from generation ${from} to ${to}.`, ...doubts];
  }
  const { cells } = decodeState(await room.copy({ box: origin.box }));
  const isEdited = changesBetween(copied.cells, cells, copied.size) !== null;
  return isEdited ? ['The room has moved on: its cells have been edited.', ...doubts] : doubts;
}
