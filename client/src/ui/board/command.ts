import { moderates } from '@colife/shared/protocol/permissions.ts';
import type { LucideIcon } from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import type { BoardViewModel } from './board-view-model.ts';
import type { RoomViewModel } from './room-view-model.ts';

/** Something that a person can ask for. Buttons, keys, the search and the list of keys are all made from these. */
export interface Command {
  label: string;
  /** What experts call it, if that is not the label. It shows in the tooltip, or in small print. */
  term?: string;
  icon?: LucideIcon;
  /** As `chordOf` writes them. The first is the one shown. */
  keys?: string[];
  /** Without it the command is neither shown nor obeyed. */
  needs?:
    | 'drawing'
    | 'proposing'
    | 'replacing'
    | 'picking'
    | 'room'
    | 'room-on-screen'
    | 'room-by-socket'
    | 'no-sandbox'
    | 'playing'
    | 'moderating'
    | 'hosting';
  /** Holding the key down repeats it. */
  repeats?: boolean;
  /** Quick clicks on its button all count, as they do if it repeats. Otherwise a double click is one click. */
  addsUp?: boolean;
  /** For a command that has an on state. */
  active?(model: BoardViewModel): boolean;
  /** `model` is the board on screen. */
  run(model: BoardViewModel, room: RoomViewModel | null): unknown;
}

/** A side panel, which is also the command that opens and closes it. */
export interface Panel extends Command {
  /** For style sheets, as the page's `data-panel`. */
  name: string;
  /** Under its icon, where the label is too long. */
  caption?: string;
  Body: FunctionComponent;
}

export function panel(parts: Omit<Panel, 'active' | 'run'>): Panel {
  const made: Panel = {
    ...parts,
    active: ({ page }) => page.panel.value === made,
    run: ({ page }) => page.togglePanel(made),
  };
  return made;
}

export function isAllowed(
  { needs }: Pick<Command, 'needs'>,
  model: BoardViewModel,
  room: RoomViewModel | null,
): boolean {
  if (needs === 'drawing') return model.mayDraw.value;
  if (needs === 'proposing') return model.mayPropose.value;
  if (needs === 'replacing') return model.mayReplace.value;
  if (needs === 'picking')
    return model.mayDraw.value || (room?.boardModel === model && !room.self.value.spectator);
  if (!needs || !room) return !needs;
  if (needs === 'room-on-screen') return room.boardModel === model;
  if (needs === 'room-by-socket') return room.boardModel === model && !room.onBroadcast.value;
  if (needs === 'no-sandbox') return !model.page.screens.sandbox.value;
  if (needs === 'playing') return !room.self.value.spectator;
  if (needs === 'moderating') return room.boardModel === model && moderates(room.self.value);
  return needs !== 'hosting' || room.self.value.host;
}

export function shortcutOf({ keys }: Pick<Command, 'keys'>): string | undefined {
  return /Mac|iPhone|iPad/.test(navigator.platform) ? keys?.[0].replace('Ctrl+', '⌘') : keys?.[0];
}
