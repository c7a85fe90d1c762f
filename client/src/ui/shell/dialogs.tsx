import type { JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { pasteFile } from '../board/transfers.ts';
import { ConfirmDialog } from '../common/confirm-dialog.tsx';
import { Dialog } from '../common/dialog.tsx';
import { type Answers, Field, Form } from '../common/fields.tsx';
import { lazyPanel } from '../common/lazy-panel.tsx';
import { ModeratorDialogs } from '../features/people/moderator-dialogs.tsx';

const KeyList = lazyPanel(async () => (await import('./key-list.tsx')).KeyList);
const RoomLinks = lazyPanel(async () => (await import('../features/share/room-links.tsx')).RoomLinks);
const HostLink = lazyPanel(async () => (await import('../features/share/room-links.tsx')).HostLink);

export function Dialogs(): JSX.Element | null {
  const { page } = useBoardModel();
  const open = page.dialog.value;
  const close = (): void => {
    if (page.dialog.value === open) page.dialog.value = null;
  };
  switch (open?.kind) {
    case undefined:
      return null;
    case 'share':
      return (
        <Dialog key="share" title="Share this room" onClose={close}>
          <RoomLinks />
        </Dialog>
      );
    case 'host-link':
      return (
        <Dialog key="host-link" title="Keep this link" onClose={close}>
          <HostLink />
        </Dialog>
      );
    case 'people':
    case 'areas':
    case 'remove':
      return <ModeratorDialogs open={open} onClose={close} />;
    case 'own':
      return <open.Body onClose={close} />;
    case 'help':
      return (
        <Dialog key="help" title="Keys" wide onClose={close}>
          <KeyList />
        </Dialog>
      );
    case 'go-to':
      return <GoToDialog onClose={close} />;
    case 'paste':
      return <PasteDialog onClose={close} />;
    case 'copy':
      return (
        <Dialog key="copy" title="Copy this text" onClose={close}>
          <label class="field">
            <span>The browser did not let the page use the clipboard.</span>
            <textarea
              readOnly
              rows={8}
              value={open.text}
              data-first-focus
              onFocus={(event) => event.currentTarget.select()}
            />
          </label>
        </Dialog>
      );
    case 'confirm':
      return <ConfirmDialog {...open} onClose={close} />;
  }
}

function GoToDialog({ onClose }: { onClose(): void }): JSX.Element {
  const { viewport } = useBoardModel();
  const { x, y, zoom } = viewport.camera.place;
  const go = (answers: Answers): void => {
    const place = { x: answers.whole('x'), y: answers.whole('y'), zoom };
    viewport.move((camera) => camera.goTo(place));
    onClose();
  };
  return (
    <Dialog title="Go to a cell" onClose={onClose}>
      <Form onSubmit={go}>
        <Field
          label="X"
          name="x"
          initial={x}
          data-first-focus
          onFocus={(event) => event.currentTarget.select()}
        />
        <Field label="Y" name="y" initial={y} />
        <button type="submit" class="button primary">
          Go
        </button>
      </Form>
    </Dialog>
  );
}

function PasteDialog({ onClose }: { onClose(): void }): JSX.Element {
  const model = useBoardModel();
  const paste = (answers: Answers): void => {
    onClose();
    pasteFile(model, new Blob([answers.text('pattern')]));
  };
  return (
    <Dialog title="Paste a pattern" onClose={onClose}>
      <Form class="stack" onSubmit={paste}>
        <label class="field">
          <span>RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode</span>
          <textarea
            name="pattern"
            rows={6}
            required
            spellcheck={false}
            placeholder="bo$2bo$3o!"
            data-first-focus
          />
        </label>
        <button type="submit" class="button primary">
          Paste
        </button>
      </Form>
    </Dialog>
  );
}
