import {
  Camera,
  Crown,
  Download,
  Film,
  FlaskConical,
  FolderOpen,
  History,
  Info,
  Keyboard,
  type LucideIcon,
  MessageSquare,
  Presentation,
  Shapes,
  Telescope,
  Upload,
} from 'lucide-preact';
import type { Command } from '../board/command.ts';
import type { PanelName } from '../board/page-view-model.ts';
import { loadFile, saveFile } from '../board/transfers.ts';
import { chooseFile } from '../common/file-input.ts';
import { tryIt } from '../features/sandbox/try-it.ts';

function panel(
  name: PanelName,
  label: string,
  icon: LucideIcon,
  key: string,
  needs?: Command['needs'],
): Command {
  return {
    label,
    icon,
    keys: [key],
    needs,
    active: (model) => model.page.panel.value === name,
    run: (model) => model.page.togglePanel(name),
  };
}

export const PANELS: Record<PanelName, Command> = {
  info: panel('info', 'Info', Info, 'I'),
  view: panel('view', 'View', Telescope, 'V'),
  patterns: panel('patterns', 'Patterns', Shapes, 'B', 'picking'),
  chat: panel('chat', 'People and chat', MessageSquare, 'C', 'room'),
  files: panel('files', 'Open and save', FolderOpen, 'D'),
  history: panel('history', 'History', History, 'U', 'room-by-socket'),
  snapshots: panel('snapshots', 'Snapshots and forks', Camera, 'K', 'room-on-screen'),
  host: panel('host', 'Host', Crown, 'Shift+H', 'hosting'),
};

export const ROOM = {
  open: {
    label: 'Load a file',
    icon: Upload,
    keys: ['Ctrl+O'],
    needs: 'replacing',
    run: (model) => chooseFile((file) => loadFile(model, file)),
  },
  save: { label: 'Save as RLE', icon: Download, keys: ['Ctrl+S'], run: (model) => saveFile(model, 'rle') },
  bringEveryone: {
    label: 'Bring everyone here',
    icon: Presentation,
    keys: ['Shift+E'],
    needs: 'moderating',
    async run({ page }, room) {
      page.dialog.value = null;
      await room?.presenting.bringEveryone();
    },
  },
  share: {
    label: 'Share',
    keys: ['Shift+S'],
    needs: 'room',
    async run({ page }) {
      const sandbox = page.screens.sandbox.value;
      if (sandbox) await sandbox.share();
      else page.dialog.value = { kind: 'share' };
    },
  },
  tryIt: {
    label: 'Try it in a sandbox',
    icon: FlaskConical,
    keys: ['Shift+T'],
    needs: 'no-sandbox',
    run: (model, room) => room && tryIt(model, room),
  },
  help: {
    label: 'Keys',
    icon: Keyboard,
    keys: ['?'],
    run: ({ page }) => (page.dialog.value = { kind: 'help' }),
  },
} satisfies Record<string, Command>;

export const SAVE_GIF: Command = {
  label: 'Animated GIF…',
  icon: Film,
  async run({ page }) {
    page.dialog.value = { kind: 'own', Body: (await import('../features/files/gif-dialog.tsx')).GifDialog };
  },
};
