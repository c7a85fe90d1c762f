import { CLASSICS } from '@colife/shared/pattern/classics.ts';
import { useLayoutEffect } from 'preact/hooks';
import { LaneGuides } from '../../../tools/lane-guides.ts';
import { useBoardModel } from '../../board/board-view-model.ts';

const WITH_LANES = new Set(
  CLASSICS.filter(({ input, category }) => input || category === 'Guns').map(({ name }) => name),
);

/** Shows lanes on the board while a part or a gun is in hand, or the look ahead is on. */
export function Lanes(): null {
  const { editor } = useBoardModel();
  const isWanted = editor.lookAhead.on.value || WITH_LANES.has(editor.floating.value?.name ?? '');
  useLayoutEffect(() => {
    const guides = isWanted ? new LaneGuides(editor) : null;
    return () => guides?.dispose();
  }, [editor, isWanted]);
  return null;
}
