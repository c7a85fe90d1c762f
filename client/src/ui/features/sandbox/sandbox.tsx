import type { Box } from '@colife/shared/cells/torus.ts';
import { FlaskConical, LogIn, RotateCcw, Share2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PrivateBoard } from '../../../board/private/private-board.ts';
import { shortcutOf } from '../../board/command.ts';
import type { PageViewModel } from '../../board/page-view-model.ts';
import { PrivateModel } from '../../board/private-model.ts';
import { OPEN_SANDBOX, type PrivateScreen } from '../../board/private-screens.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { keepInTab } from '../../common/browser-store.ts';
import { IconButton, Tip } from '../../common/icon-button.tsx';
import { TIME } from '../time/index.ts';
import { bringBack } from './bring-back.ts';
import { KeepingNotice } from './keeping-notice.tsx';
import { KeptWork } from './kept-work.ts';
import { shareAsRoom } from './sandbox-sharing.tsx';

/** What a sandbox was copied from. This form is stored in browsers, and must stay readable. */
export interface Origin {
  /** As `encodeState` writes it. */
  state: Uint8Array;
  timeline: number;
  /** Missing if it was all of the universe. */
  box?: Box;
}

export interface SandboxParts {
  board: PrivateBoard;
  origin: Origin;
  /** Where it is kept, and the stamp of what is there now. */
  key: string;
  stamp?: number;
  /** Opens it again after it has been closed. */
  resume(): Promise<Sandbox>;
  /** It has just been copied, rather than opened again. */
  isFresh?: boolean;
}

/** A private copy of a room's universe. It is on screen from its creation until it is closed. */
export class Sandbox implements PrivateScreen {
  readonly model: PrivateModel;
  readonly origin: Origin;
  readonly work: KeptWork<Origin>;
  readonly Bar = (): JSX.Element => <SandboxBar sandbox={this} />;
  private closing: Promise<void> | null = null;

  constructor(
    private readonly parts: SandboxParts,
    private readonly page: PageViewModel,
  ) {
    const { board, origin, key, stamp } = parts;
    this.model = new PrivateModel(board, page);
    this.origin = origin;
    this.work = new KeptWork(board, key, origin, stamp);
    page.screens.sandbox.value = this;
    page.screens.past.value?.close();
    keepInTab(OPEN_SANDBOX, key);
  }

  get holdsWork(): boolean {
    return !this.parts.isFresh || this.model.board.revision > 0;
  }

  share(): Promise<void> {
    return shareAsRoom(this.model);
  }

  /** Its work stays in the browser until the room's next sandbox takes its place. */
  close(): Promise<void> {
    const { screens } = this.page;
    if (screens.sandbox.value === this) {
      screens.past.value?.close();
      screens.sandbox.value = null;
      keepInTab(OPEN_SANDBOX, null);
    }
    this.closing ??= this.work.close().then(() => this.model.dispose());
    return this.closing;
  }

  /** Closes it, and offers the way back. */
  leave(): void {
    const { page } = this;
    this.close();
    if (!this.holdsWork) return;
    const accept = (): Promise<void> => page.attempt(() => this.reopened());
    page.notify({ text: 'The sandbox is closed.', offer: { label: 'Reopen it', accept } });
  }

  async reopened(): Promise<Sandbox> {
    return this.closing ? this.closing.then(this.parts.resume) : this;
  }
}

function SandboxBar({ sandbox }: { sandbox: Sandbox }): JSX.Element {
  const room = useRoom().boardModel;
  const { model, work } = sandbox;
  const { page } = model;
  return (
    <>
      <section class="bar private-bar" aria-label="Sandbox">
        <FlaskConical />
        <p>
          <strong>Sandbox</strong> <small>Only you see this</small>
        </p>
        <div class="actions">
          <button type="button" class="button" onClick={() => page.attempt(() => TIME.restart.run(model))}>
            <RotateCcw /> Reset
            <Tip label="Back to your starting cells" shortcut={shortcutOf(TIME.restart)} />
          </button>
          <button type="button" class="button" onClick={() => page.attempt(() => sandbox.share())}>
            <Share2 /> Share
            <Tip label="Make it an unlisted room" shortcut="Shift+S" />
          </button>
          {room.mayDraw.value && (
            <button
              type="button"
              class="button primary"
              onClick={() => page.attempt(() => bringBack(sandbox, room, 'start'))}
            >
              <LogIn /> Bring back
              <Tip label="Take what you changed at the start to the room" />
            </button>
          )}
        </div>
        <IconButton icon={X} label="Back to the room" onClick={() => sandbox.leave()} />
      </section>
      <KeepingNotice work={work} />
    </>
  );
}
