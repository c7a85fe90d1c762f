import type { JSX } from 'preact';
import { LOOKS } from '../../../view/settings.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { CommandItem, CommandSwitch } from '../../board/command-controls.tsx';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { Segments, tiedTo } from '../../common/fields.tsx';
import { LabelList, PIECE } from '../pieces/index.ts';
import { VIEW } from './commands.ts';

const FITS = [VIEW.fit, VIEW.areal, VIEW.origin];
const MOVES = [VIEW.torus, VIEW.nearest, VIEW.goTo, VIEW.zoomIn, VIEW.zoomOut];

const LOOK_HINTS = {
  age: 'Live cells change colour as they grow older.',
  trails: 'Cells that die fade away slowly.',
  envelope: 'Every cell that lives from now on stays marked.',
  density: 'Zoomed out, a pixel shows how much lives under it.',
};

export function ViewPanel(): JSX.Element {
  const [{ mayDraw, labels, page }, room] = [useBoardModel(), useRoomIfAny()];
  return (
    <>
      <section class="menu">
        {FITS.map((command) => (
          <CommandItem key={command.label} command={command} />
        ))}
        <CommandSwitch command={VIEW.follow} hint="Stays with what is changing, and lets ships fly off" />
        <CommandSwitch command={VIEW.autoscale} hint="zooms out as the pattern grows" />
        <CommandSwitch command={VIEW.byLiveCells} hint="with the above, follows a ship" />
      </section>
      <section class="stack">
        <Segments label="Way to look" options={LOOKS} {...tiedTo(page.view.look)} />
        {page.view.look.value !== 'plain' && <p class="hint">{LOOK_HINTS[page.view.look.value]}</p>}
      </section>
      {(mayDraw.value || labels.value.length > 0) && (
        <section class="menu" aria-label="List of labels">
          <LabelList />
          <CommandItem command={PIECE.label} />
          {labels.value.length > 0 && <CommandSwitch command={VIEW.labels} />}
        </section>
      )}
      <section class="menu">
        {MOVES.map((command) => (
          <CommandItem key={command.label} command={command} />
        ))}
      </section>
      <section class="menu">
        <CommandSwitch command={VIEW.grid} hint="Shown from 6 pixels a cell" />
        <CommandSwitch command={VIEW.fates} hint="Marks what the next step changes, and says why" />
        {room && <CommandSwitch command={VIEW.nameTags} hint="On other people's pointers" />}
        <CommandSwitch command={PIECE.draft} hint="What you draw waits, and lands together" />
        <CommandItem command={VIEW.rule} />
        <CommandItem command={VIEW.hideControls} />
      </section>
      <section class="stack">
        <Segments
          label="Players' colours, for you"
          options={{ shown: 'Shown', symbols: 'With symbols', off: 'Off' }}
          {...tiedTo(page.view.colours)}
        />
        {page.view.colours.value === 'symbols' && <p class="hint">Symbols show from 8 pixels a cell.</p>}
      </section>
    </>
  );
}
