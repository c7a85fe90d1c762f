import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { CommandIcon } from '../board/command-controls.tsx';
import { IconButton } from '../common/icon-button.tsx';
import { useUnreadChat } from '../features/chat/index.ts';
import { VIEW } from '../features/view/index.tsx';
import { FIRST_PANELS, HELP, PANELS, SEARCH } from './features.ts';

export function SidePanel(): JSX.Element {
  const model = useBoardModel();
  const open = model.page.panel.value;
  const unread = useUnreadChat();
  return (
    <div class={unread ? 'side unread' : 'side'}>
      <nav class="bar panel-rail" aria-label="Panels">
        {PANELS.map((panel) => (
          <CommandIcon
            key={panel.name}
            command={panel}
            class={`opens-${panel.name} ${FIRST_PANELS.includes(panel) ? '' : 'extra'}`}
          >
            <Caption text={panel.caption ?? panel.label} />
          </CommandIcon>
        ))}
        <CommandIcon command={HELP} class="extra keys">
          <Caption text={HELP.label} />
        </CommandIcon>
        <hr />
        <CommandIcon command={VIEW.allControls} class="more-controls">
          <Caption text="More" />
        </CommandIcon>
      </nav>
      {open && (
        <aside class="bar panel" aria-label={open.label}>
          <header>
            <h2>{open.label}</h2>
            <CommandIcon command={SEARCH} class="small-only" />
            <IconButton
              icon={X}
              label="Close"
              shortcut="Esc"
              onClick={() => (model.page.panel.value = null)}
            />
          </header>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div key={open.name} ref={tabFromHere} class="panel-body" tabIndex={0}>
            <open.Body key={open.needs === 'room' || model} />
          </div>
        </aside>
      )}
    </div>
  );
}

/** Makes the next Tab enter a panel that has just opened. It keeps no focus, so the arrows still pan. */
function tabFromHere(body: HTMLElement | null): void {
  if (!body || document.activeElement?.closest('.side, dialog[open], input, textarea')) return;
  body.focus({ preventScroll: true });
  body.blur();
}

/** The button's name is its label, so this is only for the eye. */
function Caption({ text }: { text: string }): JSX.Element {
  return <span class="caption" data-text={text} aria-hidden="true" />;
}
