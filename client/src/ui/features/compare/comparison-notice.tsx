import { grouped } from '@colife/shared/refusal.ts';
import { type Signal, useSignal } from '@preact/signals';
import { Diff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { Disposer } from '../../../board/disposer.ts';
import { within } from '../../../tools/piece.ts';
import { cellsInPicture, shownCells } from '../../../tools/shown-cells.ts';
import type { Overlay } from '../../../view/overlay.ts';
import { Notice } from '../../board/notice.tsx';
import { type Comparison, type Difference, differenceOf } from './comparison.ts';

/** The whole board is read once it has been left alone for this long. */
const REST_MS = 300;

/** Marks the cells that differ for as long as it is shown, and is their legend. */
export function ComparisonNotice({
  comparison,
  onStop,
}: {
  comparison: Comparison;
  onStop(): void;
}): JSX.Element {
  const whole = useSignal<Difference | null>(null);
  useLayoutEffect(() => markDifferences(comparison, whole), [comparison]);
  const [added, removed] = [whole.value?.added, whole.value?.removed].map((cells) =>
    cells ? `${grouped(cells.population())} ` : '',
  );
  const isFar = comparison.model.viewport.zoom.value < 1 && !whole.value;
  return (
    <Notice icon={Diff} action={{ label: 'Stop', run: onStop }}>
      Against {comparison.name}: <span class="fate born">{added}added</span>{' '}
      <span class="fate dies">{removed}removed</span>
      {isFar && ' Pause or zoom in to see them.'}
    </Notice>
  );
}

/** What is in view is compared at every frame. `whole` has all of it, while the board stands still and can be read. */
function markDifferences(
  { model: { board, viewport }, cells }: Comparison,
  whole: Signal<Difference | null>,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const readWhole = async (): Promise<void> => {
    const { picture } = board;
    const present = picture.bounds
      ? await shownCells(board, picture.bounds).catch(() => null)
      : picture.tiles;
    if (picture === board.picture) whole.value = present && differenceOf(present, cells);
  };
  const pictureChanged = (): void => {
    clearTimeout(timer);
    if (board.picture.running) whole.value = null;
    else timer = setTimeout(readWhole, REST_MS);
  };
  const decorate = ({ glyphs }: Overlay): void => {
    const [{ picture }, { view }] = [board, viewport.camera];
    const inView = cellsInPicture(picture, view);
    const difference = inView ? differenceOf(inView, within(cells, view, picture.size)) : whole.value;
    if (!difference) return;
    const { mark, loss } = viewport.palette.value;
    glyphs.push(
      { cells: within(difference.added, view, picture.size), colour: mark, shape: 'dot' },
      { cells: within(difference.removed, view, picture.size), colour: loss, shape: 'cross' },
    );
  };
  const disposer = new Disposer();
  whole.value = null;
  pictureChanged();
  disposer.add(
    board.on('picture', pictureChanged),
    viewport.decorate(decorate),
    viewport.redrawOn(whole),
    () => clearTimeout(timer),
  );
  return () => disposer.dispose();
}
