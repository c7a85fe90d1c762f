import { Menu } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useBoardModel } from '../board/board-view-model.ts';
import { Button } from '../board/buttons.tsx';
import { shortcutOf } from '../board/command.ts';
import { useRoomIfAny } from '../board/room-view-model.ts';
import { Logo } from '../common/brand.tsx';
import { IconButton, Tip } from '../common/icon-button.tsx';
import { ruleName } from '../common/wording.ts';
import { VIEW, VIEW_PANEL } from '../features/view/index.tsx';
import { SEARCH } from './features.ts';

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
          class="rule extra-on-phone"
          aria-label={`${VIEW.rule.label}: ${shownRule}`}
          aria-expanded={page.card.value === 'rule'}
          onClick={() => VIEW.rule.run(model)}
        >
          <span class="tag">{shownRule}</span>
          <Tip label={VIEW.rule.label} shortcut={shortcutOf(VIEW.rule)} />
        </button>
        {room?.self.value.spectator && (
          <span class="tag watching" title={room.onBroadcast.value ? 'Broadcast' : undefined}>
            {room.onBroadcast.value ? 'A few seconds behind' : 'Watching'}
          </span>
        )}
      </div>
      <div class="bar company">
        <Button
          label={SEARCH.label}
          icon={SEARCH.icon}
          tip="Any command, pattern or rule"
          shortcut={shortcutOf(SEARCH)}
          class="opens-search"
          aria-label={SEARCH.label}
          run={() => SEARCH.run(model, room)}
        />
        {children}
        <IconButton
          icon={Menu}
          label="Menu"
          class="small-only opens-menu"
          pressed={page.panel.value !== null}
          onClick={() => (page.panel.value = page.panel.value ? null : VIEW_PANEL)}
        />
      </div>
    </header>
  );
}
