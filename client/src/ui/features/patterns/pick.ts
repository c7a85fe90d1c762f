import type { Classic } from '@colife/shared/pattern/classics.ts';
import { LIFE_RULE } from '@colife/shared/rule/rule.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { pasteFile } from '../../board/transfers.tsx';

/** Takes a pattern of the panel in hand. The keys go back to the universe, and on a phone the screen too. */
export function pick(model: BoardViewModel, file: File): Promise<void> {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  model.page.closePanelIfCovering();
  return pasteFile(model, file, file.name, { isListed: true });
}

export function classicFile({ name, rle }: Classic): File {
  return new File([`#N ${name}\nx = 0, y = 0, rule = ${LIFE_RULE}\n${rle}`], name);
}
