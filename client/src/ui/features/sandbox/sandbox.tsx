import { Archive, FlaskConical, LogIn, RotateCcw, Share2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import type { PrivateBoard } from '../../../board/private/private-board.ts';
import { Button } from '../../board/buttons.tsx';
import { shortcutOf } from '../../board/command.ts';
import type { PageViewModel } from '../../board/page-view-model.ts';
import { PrivateModel } from '../../board/private-model.ts';
import { OPEN_SANDBOX, type PrivateScreen } from '../../board/private-screens.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { keepInTab } from '../../common/browser-store.ts';
import { IconButton } from '../../common/icon-button.tsx';
import { TIME } from '../time/index.ts';
import { bringBack } from './bring-back.ts';
import { KeepingNotice } from './keeping-notice.tsx';
import { deleteKept, type Origin } from './kept-list.ts';
import { type Keeping, KeptWork } from './kept-work.ts';
import { sandboxesDialog } from './sandbox-list.tsx';
import { shareAsRoom } from './sandbox-sharing.tsx';

export interface SandboxParts extends Keeping {
  board: PrivateBoard;
  origin: Origin;
  /** Opens it again after it has been closed. */
  resume(key: string): Promise<Sandbox>;
  /** It has just been copied, rather than opened again. */
  isFresh?: boolean;
}

/** A private copy of a room's universe. It is on screen from its creation until it is closed. */
export class Sandbox implements PrivateScreen {
  readonly model: PrivateModel;
  readonly origin: Origin;
  readonly work: KeptWork;
  readonly Bar = (): JSX.Element => <SandboxBar sandbox={this} />;
  private stopRemembering = (): void => {};
  private closing: Promise<boolean> | null = null;

  constructor(
    private readonly parts: SandboxParts,
    private readonly page: PageViewModel,
  ) {
    this.model = new PrivateModel(parts.board, page);
    this.origin = parts.origin;
    this.work = new KeptWork(this.model, parts);
    this.show();
  }

  get key(): string {
    return this.work.key.value;
  }

  get holdsWork(): boolean {
    const { board, editor } = this.model;
    return !this.parts.isFresh || board.revision > 0 || editor.unlanded.length > 0;
  }

  share(): Promise<void> {
    return shareAsRoom(this.model);
  }

  showOthers(): void {
    this.page.dialog.value = sandboxesDialog(this.parts.resume);
  }

  /** Its work stays in the browser until its owner deletes it. A copy in which nothing was done is not kept. */
  async close(): Promise<void> {
    const { screens } = this.page;
    this.stopRemembering();
    if (screens.sandbox.value === this) {
      screens.past.value?.close();
      screens.sandbox.value = null;
      keepInTab(OPEN_SANDBOX, null);
    }
    this.closing ??= this.release();
    await this.closing;
  }

  /** Closes it, and offers the way back. */
  leave(): void {
    this.close();
    if (this.holdsWork) this.offerToReopen('The sandbox is closed.');
  }

  async reopened(): Promise<Sandbox> {
    if (!this.closing) return this;
    if (await this.closing) return this.parts.resume(this.key);
    await this.page.screens.sandbox.value?.close();
    this.closing = null;
    this.show();
    return this;
  }

  offerToReopen(text: string): void {
    const accept = (): Promise<void> => this.page.attempt(() => this.reopened());
    this.page.notify({ text, topic: 'sandbox', offer: { label: 'Reopen it', accept } });
  }

  private show(): void {
    const { screens } = this.page;
    screens.sandbox.value = this;
    screens.past.value?.close();
    this.stopRemembering = this.work.key.subscribe((key) => keepInTab(OPEN_SANDBOX, key));
  }

  /** False if the board stays open, as the only copy of work that the browser would not store. */
  private async release(): Promise<boolean> {
    const { model, work } = this;
    await work.saveChanges();
    if (work.isFailing.value && this.holdsWork) {
      await model.board.propose({ kind: 'pause' });
      return false;
    }
    await work.close();
    model.dispose();
    if (!work.isFailing.value && !this.holdsWork) await deleteKept(this.key);
    return true;
  }
}

function SandboxBar({ sandbox }: { sandbox: Sandbox }): JSX.Element {
  const { boardModel: room, status } = useRoom();
  const { model, work } = sandbox;
  return (
    <>
      <section class="bar private-bar sandbox-bar" aria-label="Sandbox">
        <FlaskConical />
        <p>
          <strong>Sandbox</strong> <small>Only you see this</small>
        </p>
        <div class="actions">
          <Button
            label="Reset"
            aria-label="Reset"
            icon={RotateCcw}
            tip="Back to your starting cells"
            shortcut={shortcutOf(TIME.toStart)}
            class="compact"
            run={() => TIME.toStart.run(model)}
          />
          <Button
            label="Share"
            aria-label="Share"
            icon={Share2}
            tip="Make it an unlisted room"
            shortcut="Shift+S"
            class="compact"
            run={() => sandbox.share()}
          />
          {room.mayDraw.value && status.value !== 'closed' && (
            <Button
              label="Bring back"
              icon={LogIn}
              tip="Take what you changed at the start to the room"
              class="primary"
              run={() => bringBack(sandbox, room, 'start')}
            />
          )}
        </div>
        <IconButton icon={Archive} label="Your sandboxes" onClick={() => sandbox.showOthers()} />
        <IconButton icon={X} label="Back to the room" onClick={() => sandbox.leave()} />
      </section>
      <KeepingNotice work={work} />
    </>
  );
}
