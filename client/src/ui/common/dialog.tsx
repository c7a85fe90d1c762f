import type { Signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, FunctionComponent, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './icon-button.tsx';

export interface DialogBodyProps {
  onClose(): void;
}

/** A dialog as a value. Putting one in `page.dialog` opens it. */
export interface DialogContent {
  title: string;
  wide?: boolean;
  Body: FunctionComponent<DialogBodyProps>;
}

export function DialogSlot({ open }: { open: Signal<DialogContent | null> }): JSX.Element | null {
  const content = open.value;
  // Work that ends late must not close the dialog that has taken this one's place.
  const close = (): void => {
    if (open.value === content) open.value = null;
  };
  return (
    content && (
      <Dialog key={content} title={content.title} wide={content.wide} onClose={close}>
        <content.Body onClose={close} />
      </Dialog>
    )
  );
}

type DialogProps = Omit<DialogContent, 'Body'> & DialogBodyProps & { children: ComponentChildren };

/** A modal dialog, open for as long as it is rendered. A click outside closes it until something is entered. */
export function Dialog({ title, wide, onClose, children }: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current as HTMLDialogElement;
    dialog.setAttribute('closedby', 'any');
    dialog.showModal();
    const first = dialog.querySelector<HTMLElement>('[data-first-focus]');
    first?.focus();
    if (first instanceof HTMLInputElement || first instanceof HTMLTextAreaElement) first.select();
    // A control that goes away or is disabled would drop the focus to the page, whose keys run the room.
    const keepFocus = new MutationObserver(() => {
      const focused = document.activeElement;
      if (!dialog.contains(focused) || focused?.matches(':disabled')) dialog.focus({ preventScroll: true });
    });
    keepFocus.observe(dialog, { childList: true, subtree: true, attributeFilter: ['disabled'] });
    return () => {
      keepFocus.disconnect();
      // Closing, rather than only removing it, gives the focus back to where it was.
      dialog.close();
    };
  }, []);
  const holdOpen = (): void => element.current?.setAttribute('closedby', 'closerequest');
  return (
    <dialog
      ref={element}
      class={wide ? 'wide' : undefined}
      aria-label={title}
      tabIndex={-1}
      onInput={holdOpen}
      onClose={onClose}
    >
      <header>
        <h2>{title}</h2>
        <IconButton icon={X} label="Close" shortcut="Esc" onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
