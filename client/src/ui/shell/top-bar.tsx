import { Menu } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { shortcutOf } from '../board/command.ts';
import { useRoomIfAny } from '../board/room-view-model.ts';
import { Logo } from '../common/brand.tsx';
import { IconButton, Tip } from '../common/icon-button.tsx';
import { ruleName } from '../common/wording.ts';
import { VIEW } from '../features/view/index.tsx';
import { PANELS } from './features.ts';

/** `children` are the buttons at its right end. */
export function TopBar({ children }: { children: ComponentChildren }): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  const { page, state } = model;
  const { name } = (room?.state ?? state).value;
  const { rule } = state.value;
  // Few would know "/2/3" for a rule.
  const shownRule = rule.startsWith('B') ? rule : ruleName(rule);
  return (
    <header class="top-bar">
      <div class="bar title">
        <a class="icon-button" href="/" aria-label="Lobby">
          <Logo />
          <Tip label="Lobby" />
        </a>
        <h1>{name}</h1>
        <button
          type="button"
          class="rule"
          aria-label={`${VIEW.rule.label}: ${shownRule}`}
          aria-expanded={page.card.value !== null}
          onClick={() => VIEW.rule.run(model)}
        >
          <span class="tag">{shownRule}</span>
          <Tip label={VIEW.rule.label} shortcut={shortcutOf(VIEW.rule)} />
        </button>
        {room?.self.value.spectator && (
          <span class="tag">{room.onBroadcast.value ? 'Broadcast' : 'Watching'}</span>
        )}
      </div>
      <div class="bar company">
        {children}
        <IconButton
          icon={Menu}
          label="Menu"
          class="phone-only"
          pressed={page.panel.value !== null}
          onClick={() => (page.panel.value = page.panel.value ? null : PANELS[0])}
        />
      </div>
    </header>
  );
}
