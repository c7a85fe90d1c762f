import { FULL_SIDE, FULL_SIZE } from '@colife/shared/cells/torus.ts';
import { type Grid, isFullSize } from '@colife/shared/pattern/golly-grid.ts';
import { useSignal } from '@preact/signals';
import { Scaling } from 'lucide-preact';
import type { JSX } from 'preact';
import { trials } from '../../../board/trials/remote-trials.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import type { Command } from '../../board/command.ts';
import { useRoomOnScreen } from '../../board/room-view-model.ts';
import { loadFile } from '../../board/transfers.tsx';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Segments, Submit, tiedTo } from '../../common/fields.tsx';

const SHAPES = { largest: 'Largest', torus: 'Torus', plane: 'Plane' };
const HINTS = {
  largest: 'A torus of 2³² × 2³² cells, as good as endless.',
  torus: 'What leaves at one edge comes in at the other.',
  plane: 'All is dead beyond its edges.',
};
const USUAL_SIZE = [100, 60];

export const CHANGE_SIZE: Command = {
  label: 'Change the size…',
  icon: Scaling,
  needs: 'replacing',
  run: ({ page }) => (page.dialog.value = { title: 'Size of the universe', Body: SizeForm }),
};

/** The present is loaded again on the new grid, so it takes the rights of a load, and keeps what one keeps. */
function SizeForm({ onClose }: DialogBodyProps): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomOnScreen()];
  const { board } = model;
  const { size, wrap } = board.picture;
  const shape = useSignal<keyof typeof SHAPES>(isFullSize(size) ? 'largest' : wrap ? 'torus' : 'plane');
  const [width, height] = isFullSize(size) ? USUAL_SIZE : size;
  const change = async (answers: Answers): Promise<void> => {
    const side = (name: string): number => answers.whole(name, 1, FULL_SIDE);
    const grid: Grid = {
      size: shape.value === 'largest' ? FULL_SIZE : [side('width'), side('height')],
      wrap: shape.value !== 'plane',
    };
    if (grid.size.join() === size.join() && grid.wrap === wrap) return onClose();
    const notes = { ...board.state.notes, labels: [...board.labels] };
    const file = await trials.resized(await board.copy({}), notes, grid);
    // The dialog must not stay over the ballot.
    onClose();
    void loadFile(model, file);
  };
  return (
    <Form class="stack" onSubmit={change}>
      <Segments label="Shape" options={SHAPES} {...tiedTo(shape)} />
      {shape.value !== 'largest' && (
        <div class="row">
          <Field label="Width" name="width" initial={width} />
          <Field label="Height" name="height" initial={height} />
        </div>
      )}
      <p class="hint">
        {HINTS[shape.value]} The cells and labels come along, and the past starts here.{' '}
        {room ? 'The old one is kept as a snapshot.' : 'Undo takes it back.'}
      </p>
      <Submit label="Change the size" class="primary" />
    </Form>
  );
}
