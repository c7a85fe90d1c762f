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

/** The classes of the tools that wait for More controls. */
const LATER: Record<string, string> = { Line: 'extra', Rectangle: 'extra', Select: 'extra-on-phone' };

export function ToolRail(): JSX.Element {
  const { mayDraw } = useBoardModel();
  return (
    <section class="bar tool-rail" aria-label="Tools">
      {TOOLS.map((command) => (
        <CommandIcon key={command.label} command={command} class={LATER[command.label]} />
      ))}
      {mayDraw.value && <hr />}
      <CommandIcon command={PIECE.draft} class="drafts extra" />
      <CommandIcon command={EDIT.undo} />
      <CommandIcon command={EDIT.redo} class="extra" />
      <AskButton class="phone-only" />
    </section>
  );
}

export function ViewBar(): JSX.Element {
  const model = useBoardModel();
  const zoom = model.viewport.zoom.value;
  const [unit, figure] = zoom < 1 ? ['Cells a pixel', compact(1 / zoom)] : ['Pixels a cell', zoom];
  return (
    <section class="bar view-bar" aria-label="Camera">
      <CommandIcon command={VIEW.zoomOut} class="roomy-only" />
      <button
        type="button"
        class="scale roomy-only extra"
        aria-label={`${unit} ${figure}. Scale ${scaleLabel(zoom)}`}
        onClick={() => model.page.togglePanel(VIEW_PANEL)}
      >
        <small>{unit}</small> {figure}
        <Tip label={`Scale ${scaleLabel(zoom)}`} shortcut="V" />
      </button>
      <CommandIcon command={VIEW.zoomIn} class="roomy-only" />
      <CommandIcon command={VIEW.fit} />
      <CommandIcon command={VIEW.follow} />
      <CommandIcon command={VIEW.origin} class="wide-only extra" />
    </section>
  );
}
