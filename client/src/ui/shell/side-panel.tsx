import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { CommandIcon } from '../board/command-controls.tsx';
import { IconButton } from '../common/icon-button.tsx';
import { useUnreadChat } from '../features/chat/index.ts';
import { HELP, PANELS } from './features.ts';

export function SidePanel(): JSX.Element {
  const model = useBoardModel();
  const open = model.page.panel.value;
  const unread = useUnreadChat();
  return (
    <div class={unread ? 'side unread' : 'side'}>
      <nav class="bar panel-rail" aria-label="Panels">
        {PANELS.map((panel) => (
          <CommandIcon key={panel.name} command={panel} class={`opens-${panel.name}`} />
        ))}
        <hr class="roomy-only" />
        <CommandIcon command={HELP} class="roomy-only" />
      </nav>
      {open && (
        <aside class="bar panel" aria-label={open.label}>
          <header>
            <h2>{open.label}</h2>
            <IconButton
              icon={X}
              label="Close"
              shortcut="Esc"
              onClick={() => (model.page.panel.value = null)}
            />
          </header>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div key={open.name} class="panel-body" tabIndex={0}>
            <open.Body key={open.needs === 'room' || model} />
          </div>
        </aside>
      )}
    </div>
  );
}
