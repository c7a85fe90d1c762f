import type { JSX } from 'preact';
import { scaleInWords, scaleLabel } from '../../view/zoom.ts';
import { CommandIcon } from '../commands/command-controls.tsx';
import { EDIT, TOOLS } from '../commands/edit-commands.ts';
import { PIECE } from '../commands/piece-commands.ts';
import { VIEW } from '../commands/view-commands.ts';
import { Tip } from '../common/icon-button.tsx';
import { AskButton } from '../presenting/ask-button.tsx';
import { useBoardModel } from './board-view-model.ts';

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
        onClick={() => model.page.togglePanel('view')}
      >
        {scaleLabel(zoom)}
        <Tip label={scaleInWords(zoom)} shortcut="V" />
      </button>
      <CommandIcon command={VIEW.zoomIn} class="roomy-only" />
      <CommandIcon command={VIEW.fit} />
      <CommandIcon command={VIEW.origin} class="wide-only" />
    </section>
  );
}
