import { labelsIn } from '@colife/shared/pattern/labels.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { PrivateBoard, type PrivateOptions } from '../../../board/private/private-board.ts';
import type { Opening } from '../../../board/private/private-universe.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { type Copy, copyOrView, withNotice } from '../../board/private-model.ts';
import { OPEN_SANDBOX } from '../../board/private-screens.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { keepInTab } from '../../common/browser-store.ts';
import { InFlight } from '../../common/in-flight.ts';
import { type Kept, loadKept } from './kept-work.ts';
import { type Origin, Sandbox } from './sandbox.tsx';

/** There is one sandbox at a time, however often it is asked for. */
const opening = new InFlight<Sandbox | null>();

const NO_NOTES = { name: null, author: null, comments: [] };

/** Copies what is selected on `shown`, which is the room or a look at its past, or else all of it. */
export function openSandbox(shown: BoardViewModel, room: RoomViewModel): Promise<unknown> {
  const { page, address, boardModel } = room;
  const key = `sandbox/${address.id}`;
  const controller = new AbortController();
  const { signal } = controller;
  const open = async (): Promise<Sandbox | null> => {
    const { timeline, notes, speed, size } = boardModel.board.state;
    const { labels } = boardModel.board;
    const generation = shown === boardModel ? undefined : shown.board.picture.generation;
    const { view } = shown.viewport.camera;
    const last = loadKept<Origin>(key);
    let copy!: Copy;
    const fetchCopy = async (): Promise<Opening> => {
      const box = shown.editor.selection.value ?? undefined;
      copy = await copyOrView(boardModel.board, { generation, box, signal }, view);
      return {
        state: copy.state,
        notes: {
          ...(copy.box ? NO_NOTES : notes),
          labels: copy.box ? labelsIn(labels, copy.box, size) : [...labels],
        },
        speed,
      };
    };
    const board = await PrivateBoard.open(fetchCopy, optionsFor(room));
    await board.view(view);
    const replaced = await last;
    const origin = { state: copy.state, timeline, box: copy.box };
    const sandbox = new Sandbox(
      { board, origin, key, stamp: replaced?.stamp, resume: () => resume(room, key), isFresh: true },
      page,
    );
    sandbox.work.save();
    if (copy.cutTo)
      page.notify({ text: `That is too large to copy, so the sandbox holds only ${copy.cutTo}.` });
    if (replaced && holdsWork(replaced)) offerInstead(replaced, room, key);
    return sandbox;
  };
  const notice = { title: 'Copying to the sandbox…', cancel: () => controller.abort() };
  return opening.share(key, () =>
    withNotice(page, notice, open()).catch((error) => (signal.aborted ? null : Promise.reject(error))),
  );
}

export function resumeSandbox(room: RoomViewModel, key: string): Promise<unknown> {
  // A sandbox that cannot be opened must not be tried at every reload.
  keepInTab(OPEN_SANDBOX, null);
  return opening.share(key, () => resume(room, key));
}

/** What is kept under the key, unless `other` is to take its place. */
async function resume(room: RoomViewModel, key: string, other?: Kept<Origin>): Promise<Sandbox> {
  await room.page.screens.sandbox.value?.close();
  const stored = await loadKept<Origin>(key);
  const kept = other ?? stored;
  if (!kept) throw new Refusal('not-found', 'This browser has not kept your sandbox.');
  const board = await PrivateBoard.open(async () => ({ saved: kept.universe }), optionsFor(room));
  const parts = { board, origin: kept.origin, key, stamp: stored?.stamp, resume: () => resume(room, key) };
  const sandbox = new Sandbox(parts, room.page);
  if (other) await sandbox.work.save();
  return sandbox;
}

function holdsWork({ universe }: Kept<Origin>): boolean {
  return universe.current.lastId > 0 || universe.earlier.length > 0;
}

function offerInstead(replaced: Kept<Origin>, room: RoomViewModel, key: string): void {
  const accept = (): Promise<void> => room.page.attempt(() => resume(room, key, replaced));
  room.page.notify({
    text: 'This is a fresh copy.',
    offer: { label: 'Open my last sandbox instead', accept },
  });
}

function optionsFor({ boardModel: { board } }: RoomViewModel): PrivateOptions {
  return { name: `${board.state.name} (sandbox)`, colour: board.colour };
}
