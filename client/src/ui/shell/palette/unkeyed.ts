import { Download, Shield, Users } from 'lucide-preact';
import { LOOKS, type LookName } from '../../../view/settings.ts';
import type { Command } from '../../board/command.ts';
import { FORMATS, saveFile } from '../../board/transfers.tsx';
import type { DialogContent } from '../../common/dialog.tsx';
import { PICK_COLOUR } from '../../features/colours/cell-bar.tsx';
import { CHANGE_SIZE } from '../../features/info/size-dialog.tsx';
import { AREAS_DIALOG, ROLES_DIALOG } from '../../features/people/index.ts';
import { YOUR_SANDBOXES } from '../../features/sandbox/index.ts';

function moderating(dialog: DialogContent, icon: Command['icon']): Command {
  return {
    label: `${dialog.title}…`,
    icon,
    needs: 'moderating',
    run: ({ page }) => (page.dialog.value = dialog),
  };
}

export const ROLES: Command = moderating(ROLES_DIALOG, Users);
export const AREAS: Command = moderating(AREAS_DIALOG, Shield);

/** Commands that have no key, and so need not be part of the first load. They join the groups of those that have. */
export const UNKEYED: Record<string, Command[]> = {
  View: Object.entries(LOOKS).map(([name, title]) => ({
    label: `Way to look: ${title}`,
    active: ({ page }) => page.view.look.value === name,
    run: ({ page }) => (page.view.look.value = name as LookName),
  })),
  Tools: [PICK_COLOUR],
  Room: [
    CHANGE_SIZE,
    YOUR_SANDBOXES,
    ROLES,
    AREAS,
    ...Object.entries(FORMATS)
      .filter(([format]) => format !== 'rle')
      .map(
        ([format, title]): Command => ({
          label: `Save as ${title}`,
          icon: Download,
          run: (model) => saveFile(model, format),
        }),
      ),
  ],
};
