import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { JSX } from 'preact';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { keepPieces, type NamedPiece } from '../../board/own-pieces.ts';
import type { RoomViewModel } from '../../board/room-view-model.ts';
import { offerFile } from '../../board/transfers.tsx';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';
import { piecesToText } from './pieces-file.ts';

/** Asks for a name for the piece in hand or the selection, and where to keep it. */
export async function askToKeep(
  { editor, selection, page }: BoardViewModel,
  room: RoomViewModel | null,
): Promise<void> {
  const [rle, held] = [await selection.toRle(), editor.floating.value];
  const Body = ({ onClose }: DialogBodyProps): JSX.Element => {
    const keep = async (answers: Answers): Promise<void> => {
      const [piece, where] = [{ name: answers.text('name') || 'Piece', rle }, answers.text('where')];
      if (where === 'file') offerFile(new Blob([piecesToText([piece])]), `${piece.name}.rle`);
      else await (room && where === 'shelf' ? shelve(room, piece) : keepPieces([piece]));
      onClose();
      if (where !== 'file') page.notify({ text: `“${piece.name}” is in the Patterns panel.` });
    };
    return (
      <Form class="stack" onSubmit={keep}>
        <Field
          label="Name"
          name="name"
          initial={held?.liftedFrom ? '' : held?.name}
          maxLength={LIMITS.titleLength}
          data-first-focus
        />
        <div class="row keep-choices">
          <Submit label="In my pieces" class="primary" name="where" value="own" />
          {room?.boardModel.mayDraw.value && (
            <Submit label="On the room’s shelf" name="where" value="shelf" />
          )}
          <Submit label="As a file" name="where" value="file" />
        </div>
      </Form>
    );
  };
  page.dialog.value = { title: 'Keep this piece', Body };
}

export async function shelve({ connection }: RoomViewModel, { name, rle }: NamedPiece): Promise<void> {
  if (rle.length > LIMITS.shelvedCharacters)
    throw new Refusal('too-large', 'That is too large for the shelf. A snapshot can share it instead.');
  await connection.shelve(name, rle);
}
