import { type Signal, signal } from '@preact/signals';
import { type Notify, problem } from '../../tools/notify.ts';
import { ViewSettings } from '../../view/settings.ts';
import { keepInTab, read, write } from '../common/browser-store.ts';
import type { DialogContent } from '../common/dialog.tsx';
import { Toasts } from '../common/toasts.ts';
import type { Panel } from './command.ts';
import { PrivateScreens } from './private-screens.ts';

/** The panel, dialog and messages that are open, whichever board is on screen. */
export class PageViewModel {
  readonly toasts = new Toasts();
  readonly notify: Notify = (message) => this.toasts.show(message);
  readonly panel = signal<Panel | null>(null);
  readonly dialog = signal<DialogContent | null>(null);
  readonly screens = new PrivateScreens();
  /** A newcomer's welcome, or the card with the rule in words that it leads to. */
  readonly card = signal<'welcome' | 'rule' | null>(null);
  readonly view: ViewSettings = storedViewSettings();
  /** Only ballots, messages and dialogs then show over the universe. */
  readonly controlsHidden = signal(false);
  /** Otherwise only what a newcomer needs shows, and whatever else is in use. */
  readonly showsAll = signal(false);
  /** In a room with a game: the whole page shows, and not the one for playing. */
  readonly showsTools = signal(false);
  /** What is typed in a panel and not yet sent. It outlasts the panel. */
  readonly drafts = { chat: signal(''), snapshotName: signal(''), forkName: signal('') };

  constructor() {
    const { grid, labels, nameTags, arealByLiveCells } = this.view;
    const choices = { showsAll: this.showsAll, grid, labels, nameTags, arealByLiveCells };
    for (const [name, choice] of Object.entries(choices)) remember(`choice.${name}`, choice);
    for (const [name, draft] of Object.entries(this.drafts)) {
      draft.value = read(`typed.${name}`) ?? '';
      if (draft.value) keepInTab(`typed.${name}`, null);
    }
  }

  /** What is typed and not yet sent comes along. */
  reload(): void {
    for (const [name, draft] of Object.entries(this.drafts)) keepInTab(`typed.${name}`, draft.value || null);
    location.reload();
  }

  /** Runs an action, and shows why if it fails. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notify(problem(error));
    }
  }

  /** On a phone, an open panel takes the place of the tools and hides much of the board. */
  closePanelIfCovering(): void {
    if (document.querySelector<HTMLElement>('.tool-rail')?.offsetWidth === 0) this.panel.value = null;
  }

  togglePanel(panel: Panel): void {
    this.controlsHidden.value = false;
    this.panel.value = this.panel.value === panel ? null : panel;
  }
}

/** Starts a switch as this browser last had it, and stores each change. */
function remember(key: string, choice: Signal<boolean>): void {
  let stored = read(key) ?? String(choice.value);
  choice.value = stored === 'true';
  choice.subscribe((on) => {
    if (String(on) !== stored) stored = write(key, String(on));
  });
}

/** The browser remembers how this person wants colours shown. */
export function storedViewSettings(): ViewSettings {
  const settings = new ViewSettings();
  const stored = (): string => read('colour-look') ?? 'shown';
  const colours = stored();
  if (colours === 'symbols' || colours === 'off') settings.colours.value = colours;
  settings.colours.subscribe((chosen) => chosen !== stored() && write('colour-look', chosen));
  return settings;
}
