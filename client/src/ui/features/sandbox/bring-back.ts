import { boxesOverlap } from '@colife/shared/cells/torus.ts';
import { decodeState, type UniverseState } from '@colife/shared/cells/universe-state.ts';
import { checkEditCells } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Board } from '../../../board/board.ts';
import type { Floating } from '../../../tools/editor.ts';
import type { Message } from '../../../tools/notify.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { changesBetween } from './own-changes.ts';
import type { Origin, Sandbox } from './sandbox.tsx';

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
  const [start, now] = [board.state.start, board.picture.generation];
  const mine = decodeState(await board.copy(when === 'start' ? { generation: start } : {}));
  const copied = decodeState(origin.state);
  if (new Set([mine, copied, room.board.state].map(({ size }) => size.join())).size > 1)
    throw new Refusal(
      'bad-request',
      'The sandbox and the room differ in size. Copy and paste the cells instead.',
    );

  const piece = changesBetween(copied.cells, mine.cells, mine.size);
  const instead: Floating['instead'] =
    when === 'start' && now > start
      ? {
          label: 'Take the result',
          tip: `The sandbox at generation ${grouped(now)}, rather than its start`,
          accept: () => page.attempt(async () => bringBack(await sandbox.reopened(), room, 'present')),
        }
      : undefined;
  if (!piece) return page.notify({ text: `You have changed no cell at the ${when}.`, offer: instead });
  checkEditCells(Math.max(piece.cells.population(), piece.erases?.population() ?? 0));

  const doubts = await doubtsAbout(room.board, origin, copied, mine);
  await sandbox.close();
  room.editor.selection.value = null;
  const name = when === 'start' ? 'Your changes' : 'Your result';
  room.editor.floating.value = { ...piece, name, pinned: true, instead };
  if (!boxesOverlap(model.viewport.camera.view, piece.box, mine.size)) room.viewport.flyToBox(piece.box);
  if (doubts.length > 0) warnWhileInHand(room, `${doubts.join(' ')} The result may differ.`);
}

function warnWhileInHand({ editor, page }: BoardViewModel, text: string): void {
  const warning: Message = { text, tone: 'problem' };
  page.notify(warning);
  const stop = editor.floating.subscribe((floating) => {
    if (floating?.pinned) return;
    page.toasts.dismiss(warning);
    stop();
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
  const doubts = rule === mine.rule ? [] : [`The room runs ${rule}, and the sandbox ${mine.rule}.`];
  if (timeline !== origin.timeline) return ['The room has moved on to another pattern.', ...doubts];
  if (generation !== copied.generation) {
    const [from, to] = [copied.generation, generation].map(grouped);
    return [`The room has moved on, from generation ${from} to ${to}.`, ...doubts];
  }
  const { cells } = decodeState(await room.copy({ box: origin.box }));
  const isEdited = changesBetween(copied.cells, cells, copied.size) !== null;
  return isEdited ? ['The room has moved on: its cells have been edited.', ...doubts] : doubts;
}
