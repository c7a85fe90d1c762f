import type { Box } from '@colife/shared/cells/torus.ts';
import type { Area } from '@colife/shared/protocol/people.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { Locate, ShieldOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { areaLabel } from '../../board/area-outlines.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { type Answers, Form, Submit, Switch } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { sizeLabel } from '../../common/wording.ts';
import './people.css';

const PLOT_SIDE = 48;

/** Protects the selection, lays out plots, and lists the areas that there are. */
export function AreaList(): JSX.Element {
  const { areas, boardModel, connection, page, state } = useRoom();
  const { list, plots, lastPlots, withoutPlot = [] } = areas.value;
  const selection = boardModel.editor.selection.value;
  const layOut = async (on: boolean): Promise<void> => {
    const { x, y } = boardModel.viewport.camera.place;
    // A small torus must still hold a class.
    const [width, height] = state.value.size.map((side) =>
      Math.max(8, Math.min(PLOT_SIDE, Math.floor(side / 6) - 4)),
    );
    await connection.layOutPlots(
      on ? (selection ?? lastPlots ?? { x: Math.round(x), y: Math.round(y), width, height }) : null,
    );
  };
  const start = selection ? 'starts with the selection' : lastPlots ? 'is as it was before' : 'starts here';
  return (
    <div class="stack">
      {selection ? (
        <Protect box={selection} />
      ) : (
        <p>To protect an area, select it first. Life itself crosses it freely.</p>
      )}
      <Switch
        label="A plot for each"
        hint={
          plots
            ? 'Each newcomer gets one, and edits only there. Turning this off leaves the cells as they are.'
            : `Every player gets an area of their own, in a grid that ${start}.`
        }
        on={plots !== null}
        onChange={(on) => page.attempt(() => layOut(on))}
      />
      {withoutPlot.length > 0 && (
        <p>
          No plot was left for {counted(withoutPlot.length, 'player')}. To make more, select a smaller box and
          turn plots off and on.
        </p>
      )}
      {list.length > 0 && (
        <ul class="people-list">
          {list.map((area) => (
            <AreaRow key={area.id} area={area} />
          ))}
        </ul>
      )}
    </div>
  );
}

function Protect({ box }: { box: Box }): JSX.Element {
  const { boardModel, connection, page, presence } = useRoom();
  const players = presence.value.players.filter(({ role }) => role !== 'moderator');
  const protect = async (answers: Answers): Promise<void> => {
    await connection.protect({
      box,
      playerIds: players.map(({ id }) => id).filter((id) => answers.text(id)),
    });
    boardModel.editor.selection.value = null;
    page.dialog.value = null;
  };
  return (
    <Form class="stack" onSubmit={protect}>
      <p>
        Only hosts and moderators may edit in the selection
        {players.length > 0 ? ', and those whom you tick:' : '.'}
      </p>
      {players.length > 0 && (
        <div class="owners">
          {players.map(({ id, name }) => (
            <label key={id}>
              <input type="checkbox" name={id} /> {name}
            </label>
          ))}
        </div>
      )}
      <Submit label="Protect the selection" class="primary" />
    </Form>
  );
}

function AreaRow({ area }: { area: Area }): JSX.Element {
  const { boardModel, connection, page } = useRoom();
  const label = areaLabel(area);
  const show = (): void => {
    page.dialog.value = null;
    boardModel.viewport.fit(area.box);
  };
  return (
    <li>
      <span class="name">{label}</span>
      <span class="tag">{sizeLabel([area.box.width, area.box.height])}</span>
      <IconButton icon={Locate} label={`Show: ${label}`} onClick={show} />
      <IconButton
        icon={ShieldOff}
        label={`Unprotect: ${label}`}
        onClick={() => page.attempt(() => connection.unprotect(area.id))}
      />
    </li>
  );
}
