import type { BoardViewModel } from '../../board/board-view-model.ts';
import { pasteFile } from '../../board/transfers.tsx';

/** Takes a pattern of the panel in hand. The keys go back to the universe, and on a phone the screen too. */
export function pick(model: BoardViewModel, file: File): Promise<void> {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const toolsGaveWay = document.querySelector<HTMLElement>('.tool-rail')?.offsetWidth === 0;
  if (toolsGaveWay) model.page.panel.value = null;
  return pasteFile(model, file, file.name, { isListed: true });
}
