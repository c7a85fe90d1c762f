import type { CellFormat } from '@colife/shared/cells/states.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { type ReadonlySignal, signal } from '@preact/signals';
import type { Board } from '../../board/board.ts';
import type { Disposer } from '../../board/disposer.ts';

/** Nobody reads a number faster than this, so frames reach the controls no more often. */
const FIGURES_MS = 125;

/** A picture without its cells. */
export type Figures = Omit<Picture, 'tiles'> & { format: CellFormat };

export function throttledFigures(board: Board, disposer: Disposer): ReadonlySignal<Figures> {
  const read = (): Figures => {
    const { tiles, ...figures } = board.picture;
    return { ...figures, format: { kind: tiles.kind, states: figures.states } };
  };
  const figures = signal(read());
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stale = false;
  const update = (): void => {
    stale = timer !== undefined;
    if (stale) return;
    figures.value = read();
    timer = setTimeout(() => {
      timer = undefined;
      if (stale) update();
    }, FIGURES_MS);
  };
  disposer.add(board.on('picture', update), () => clearTimeout(timer));
  return figures;
}
