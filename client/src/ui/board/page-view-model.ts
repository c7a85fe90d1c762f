import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { type Notify, problem } from '../../tools/notify.ts';
import { Toasts } from '../common/toasts.ts';
import type { LookName } from '../features/view/look-names.ts';
import { PrivateScreens } from './private-screens.ts';

export type PanelName = 'info' | 'view' | 'patterns' | 'chat' | 'files' | 'history' | 'snapshots' | 'host';

export type ModeratorDialog =
  { kind: 'people' | 'areas' } | { kind: 'remove'; person: { id: string; name: string } };

export type OpenDialog =
  | ModeratorDialog
  | { kind: 'share' | 'host-link' | 'help' | 'go-to' | 'paste' }
  /** One whose code is fetched along with what opens it. */
  | { kind: 'own'; Body(props: { onClose(): void }): JSX.Element }
  | { kind: 'copy'; text: string }
  | { kind: 'confirm'; title: string; text: string; verb: string; confirm(): Promise<void> };

/** The panel, dialog and messages that are open, whichever board is on screen. */
export class PageViewModel {
  readonly toasts = new Toasts();
  readonly notify: Notify = (message) => this.toasts.show(message);
  readonly panel = signal<PanelName | null>(null);
  readonly dialog = signal<OpenDialog | null>(null);
  readonly screens = new PrivateScreens();
  /** The card with the rule in words, which as a welcome also asks for a name. */
  readonly card = signal<'welcome' | 'rule' | null>(null);
  /** Whether the next births and deaths are marked. */
  readonly showsFates = signal(false);
  readonly look = signal<LookName>('plain');
  /** Only ballots, messages and dialogs then show over the universe. */
  readonly controlsHidden = signal(false);
  /** What is typed in a panel and not yet sent. It outlasts the panel. */
  readonly drafts = { chat: signal(''), snapshotName: signal(''), forkName: signal('') };

  /** Runs an action, and shows why if it fails. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.notify(problem(error));
    }
  }

  togglePanel(name: PanelName): void {
    this.controlsHidden.value = false;
    this.panel.value = this.panel.value === name ? null : name;
  }
}
