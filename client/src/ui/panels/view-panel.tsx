import type { JSX } from 'preact';
import { colourLook } from '../../view/cell-layers.ts';
import { CommandItem, CommandSwitch } from '../commands/command-controls.tsx';
import { VIEW } from '../commands/view-commands.ts';
import { Segments } from '../common/fields.tsx';

const MOVES = [
  VIEW.fit,
  VIEW.areal,
  VIEW.origin,
  VIEW.torus,
  VIEW.nearest,
  VIEW.goTo,
  VIEW.zoomIn,
  VIEW.zoomOut,
];

export function ViewPanel(): JSX.Element {
  return (
    <>
      <div class="menu">
        {MOVES.map((command) => (
          <CommandItem key={command.label} command={command} />
        ))}
      </div>
      <section class="menu">
        <CommandSwitch
          command={VIEW.autoscale}
          hint="Keeps the areal fitted: the box of all cells that ever lived"
        />
        <CommandSwitch command={VIEW.byLiveCells} hint="With Autoscale, this follows a spaceship" />
        <CommandSwitch command={VIEW.grid} hint="Shown from 6 pixels a cell" />
      </section>
      <section class="stack">
        <Segments
          label="Players' colours, for you"
          options={{ shown: 'Shown', symbols: 'With symbols', off: 'Off' }}
          value={colourLook.value}
          onChange={(to) => (colourLook.value = to)}
        />
        {colourLook.value === 'symbols' && <p class="hint">Symbols show from 8 pixels a cell.</p>}
      </section>
    </>
  );
}
