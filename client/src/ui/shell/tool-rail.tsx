import type { JSX } from 'preact';
import { scaleLabel } from '../../view/zoom.ts';
import { useBoardModel } from '../board/board-view-model.ts';
import { CommandIcon } from '../board/command-controls.tsx';
import { Tip } from '../common/icon-button.tsx';
import { compact } from '../common/wording.ts';
import { EDIT, TOOLS } from '../features/editing/index.ts';
import { PIECE } from '../features/pieces/index.ts';
import { AskButton } from '../features/presenting/index.tsx';
import { VIEW, VIEW_PANEL } from '../features/view/index.tsx';

export function ToolRail(): JSX.Element {
  const { mayDraw } = useBoardModel();
  return (
    <section class="bar tool-rail" aria-label="Tools">
      {TOOLS.map((command) => (
        <CommandIcon key={command.label} command={command} />
      ))}
      {mayDraw.value && <hr />}
      <CommandIcon command={PIECE.draft} class="drafts" />
      <CommandIcon command={EDIT.undo} />
      <CommandIcon command={EDIT.redo} />
      <AskButton class="phone-only" />
    </section>
  );
}

export function ViewBar(): JSX.Element {
  const model = useBoardModel();
  const zoom = model.viewport.zoom.value;
  return (
    <section class="bar view-bar" aria-label="Camera">
      <CommandIcon command={VIEW.zoomOut} class="roomy-only" />
      <button
        type="button"
        class="scale roomy-only"
        aria-label={`Scale ${scaleLabel(zoom)}`}
        onClick={() => model.page.togglePanel(VIEW_PANEL)}
      >
        <small>{zoom < 1 ? 'Cells a pixel' : 'Pixels a cell'}</small>
        {compact(Math.max(zoom, 1 / zoom))}
        <Tip label={`Scale ${scaleLabel(zoom)}`} shortcut="V" />
      </button>
      <CommandIcon command={VIEW.zoomIn} class="roomy-only" />
      <CommandIcon command={VIEW.fit} />
      {/* On a phone the drawing tools need its place, and the View panel has it too. */}
      <CommandIcon command={VIEW.follow} class={model.mayDraw.value ? 'roomy-only' : undefined} />
      <CommandIcon command={VIEW.origin} class="wide-only" />
    </section>
  );
}
