import { grouped } from '@colife/shared/refusal.ts';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { LookAhead } from '../../../tools/look-ahead.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { SmallNumber } from '../../common/small-number.tsx';
import { counted } from '../../common/wording.ts';

const FURTHEST = 5000;

/** Looks ahead for as long as it is shown. */
export function LookAheadControl(): JSX.Element {
  const { editor } = useBoardModel();
  const look = useMemo(() => new LookAhead(editor), [editor]);
  useLayoutEffect(() => () => look.dispose(), [look]);
  const forecast = look.forecast.value;
  return (
    <>
      <SmallNumber
        value={editor.lookAhead.generations}
        most={FURTHEST}
        label="Generations to look ahead"
        unit=""
      />
      <output class="tag" aria-label="Cells then">
        {forecast ? counted(forecast.cells.population(), 'cell') : '…'}
        {forecast?.isCutShort && ` after only ${grouped(forecast.generations)}`}
      </output>
    </>
  );
}
