import { familyOf, parseRule } from '@colife/shared/rule/rule.ts';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Tip } from '../../common/icon-button.tsx';
import './cell-bars.css';

/** Past this, states are picked from a list. */
const MOST_BUTTONS = 7;

/** The state that the pencil, the line and the rectangle draw. It is also the key to the palette. */
export function StatePicker(): JSX.Element {
  const { state: board, editor, viewport } = useBoardModel();
  const rule = useMemo(() => parseRule(board.value.rule), [board.value.rule]);
  const family = familyOf(rule);
  const last = rule.states - 1;
  const states = Array.from({ length: last }, (_, at) => at + 1);
  const chosen = Math.min(editor.chosenState.value, last);
  const choose = (state: number): void => {
    editor.chosenState.value = state;
    if (!['line', 'rectangle'].includes(editor.tool.value)) editor.tool.value = 'pencil';
  };
  const swatch = (state: number): JSX.Element => (
    <span class="swatch" style={{ background: family.stateColour(rule, state, viewport.palette.value) }} />
  );
  const nameOf = (state: number): string => family.stateName(rule, state).replace(`State ${state}`, '');
  const titleOf = (state: number): string => [`State ${state}`, nameOf(state)].filter(Boolean).join(': ');
  return (
    <section class="bar cell-bar" aria-label="The pencil's state">
      {last > MOST_BUTTONS ? (
        <label class="state-list chip">
          {swatch(chosen)} State
          <select value={chosen} onChange={(event) => choose(Number(event.currentTarget.value))}>
            {states.map((state) => (
              <option key={state} value={state}>
                {state} {nameOf(state)}
              </option>
            ))}
          </select>
        </label>
      ) : (
        states.map((state) => (
          <button
            key={state}
            type="button"
            class="button chip"
            aria-label={titleOf(state)}
            aria-pressed={state === chosen}
            onClick={() => choose(state)}
          >
            {swatch(state)}
            <span class={nameOf(state) && 'state-number'}>{state}</span>{' '}
            <span class="state-name">{nameOf(state)}</span>
            <Tip label={`Draw ${titleOf(state).toLowerCase()}`} />
          </button>
        ))
      )}
    </section>
  );
}
