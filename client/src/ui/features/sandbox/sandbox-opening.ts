import { labelsIn } from '@colife/shared/pattern/labels.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { PrivateBoard } from '../../../board/private/private-board.ts';
import type { Opening } from '../../../board/private/private-universe.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { type Copy, copyOrView, withNotice } from '../../board/private-model.ts';
import { OPEN_SANDBOX } from '../../board/private-screens.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { keepInTab } from '../../common/browser-store.ts';
import { InFlight } from '../../common/in-flight.ts';
import { listSandboxes, loadKept, newSandboxKey } from './kept-list.ts';
import { Sandbox } from './sandbox.tsx';

// There is one sandbox at a time, however often it is asked for.
const opening = new InFlight<Sandbox | null>();
const resuming = new InFlight<Sandbox>();

const NO_NOTES = { name: null, author: null, comments: [] };

/** Copies what is selected on `shown`, which is the room or a look at its past, or else all of it. */
export function openSandbox(shown: BoardViewModel, room: RoomViewModel): Promise<unknown> {
  const { page, address, boardModel } = room;
  const controller = new AbortController();
  const { signal } = controller;
  const open = async (): Promise<Sandbox | null> => {
    const { name, timeline, notes, speed, size } = boardModel.board.state;
    const generation = shown === boardModel ? undefined : shown.board.picture.generation;
    const { view } = shown.viewport.camera;
    const listing = listSandboxes();
    let copy!: Copy;
    let labels = [...boardModel.board.labels];
    const fetchCopy = async (): Promise<Opening> => {
      const box = shown.editor.selection.value ?? undefined;
      copy = await copyOrView(boardModel.board, { generation, box, signal }, view);
      if (copy.box) labels = labelsIn(labels, copy.box, size);
      return { state: copy.state, notes: { ...(copy.box ? NO_NOTES : notes), labels }, speed };
    };
    const about = { name: `${name} (sandbox)`, roomId: address.id };
    const board = await PrivateBoard.open(fetchCopy, { name: about.name, colour: boardModel.board.colour });
    await board.view(view);
    const last = (await listing).find(({ roomId }) => roomId === address.id);
    const origin = { state: copy.state, timeline, box: copy.box, labels };
    const sandbox = new Sandbox(
      {
        board,
        key: newSandboxKey(),
        origin,
        about,
        resume: (key) => resumeSandbox(room, key),
        isFresh: true,
      },
      page,
    );
    sandbox.work.save();
    if (copy.cutTo)
      page.notify({ text: `That is too large to copy, so the sandbox holds only ${copy.cutTo}.` });
    if (last) offerInstead(room, last.key);
    return sandbox;
  };
  const notice = { title: 'Copying to the sandbox…', cancel: () => controller.abort() };
  return opening.share(address.id, () =>
    withNotice(page, notice, open()).catch((error) => (signal.aborted ? null : Promise.reject(error))),
  );
}

export function resumeSandbox(room: RoomViewModel, key: string): Promise<Sandbox> {
  return resuming.share(key, () => resume(room, key));
}

/** It takes the place of the sandbox that is on screen, whose work stays kept. */
async function resume(room: RoomViewModel, key: string): Promise<Sandbox> {
  const { page, boardModel } = room;
  const shown = page.screens.sandbox.value;
  if (shown?.key === key) return shown as Sandbox;
  await shown?.close();
  // A sandbox that cannot be opened must not be tried at every reload.
  keepInTab(OPEN_SANDBOX, null);
  const kept = await loadKept(key);
  if (!kept?.origin) throw new Refusal('not-found', 'This browser has not kept your sandbox.');
  const { universe, origin, stamp, about } = kept;
  const options = { name: about.name, colour: boardModel.board.colour };
  const board = await PrivateBoard.open(async () => ({ saved: universe }), options);
  await page.screens.sandbox.value?.close();
  return new Sandbox(
    { board, key, stamp, origin, about, resume: (other) => resumeSandbox(room, other) },
    page,
  );
}

function offerInstead(room: RoomViewModel, key: string): void {
  const accept = (): Promise<void> => room.page.attempt(() => resumeSandbox(room, key));
  room.page.notify({
    text: 'This is a fresh copy. Your earlier sandboxes are kept.',
    offer: { label: 'Open my last sandbox instead', accept },
  });
}
