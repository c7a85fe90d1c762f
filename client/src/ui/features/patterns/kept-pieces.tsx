// The parts of the Patterns panel that people fill themselves. Each shows only once it holds something.
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import { searchPatterns } from '@colife/shared/pattern/search.ts';
import type { ShelvedPiece } from '@colife/shared/protocol/model.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import { useComputed, useSignal } from '@preact/signals';
import { Bookmark, Download, FileText, Library, Trash2, Upload } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { type Piece, pieceOf } from '../../../tools/piece.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Item } from '../../board/buttons.tsx';
import { dropPiece, keepPieces, type NamedPiece, OWN_PIECES, RECENT_PASTES } from '../../board/own-pieces.ts';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { offerFile } from '../../board/transfers.tsx';
import { chooseFile } from '../../common/file-input.ts';
import { IconButton } from '../../common/icon-button.tsx';
import { Thumbnail } from '../../common/thumbnail.tsx';
import { boxLabel, counted } from '../../common/wording.ts';
import { PREVIEW_LIMITS } from './folder-file.tsx';
import { shelve } from './keep-dialog.tsx';
import { pick } from './pick.ts';
import { piecesInFile, piecesToText } from './pieces-file.ts';
import './kept-pieces.css';

export interface KeptLists {
  own: NamedPiece[];
  shelved: ShelvedPiece[];
  recent: NamedPiece[];
}

/** Those that match the query. */
export function useKeptPieces(query: string): KeptLists {
  const [{ page }, room] = [useBoardModel(), useRoomIfAny()];
  const shelf = useSignal<ShelvedPiece[]>([]);
  const version = useComputed(() => room?.state.value.shelfVersion).value;
  const mayAsk = room?.status.value === 'online' && !room.self.value.spectator;
  useEffect(() => {
    for (const list of [OWN_PIECES, RECENT_PASTES]) list.read();
  }, []);
  useEffect(() => {
    if (version && mayAsk) page.attempt(async () => (shelf.value = await room.connection.shelf()));
  }, [version, mayAsk]);
  const found = <Each extends NamedPiece>(pieces: Each[] | string | null): Each[] =>
    searchPatterns(Array.isArray(pieces) ? pieces : [], query, ({ name }) => ({ name }));
  return {
    own: found(OWN_PIECES.pieces.value),
    shelved: found(shelf.value),
    recent: found(RECENT_PASTES.pieces.value),
  };
}

export function KeptPieces({ own, shelved, recent }: KeptLists): JSX.Element {
  const [{ page }, room] = [useBoardModel(), useRoomIfAny()];
  const mayShelve = room?.boardModel.mayDraw.value;
  const keepButton = ({ name, rle }: NamedPiece): JSX.Element => (
    <IconButton
      icon={Bookmark}
      label={`Keep ${name} in my pieces`}
      onClick={() => page.attempt(() => keepPieces([{ name, rle }]))}
    />
  );
  const deleteButton = (
    { name }: NamedPiece,
    remove: () => Promise<void>,
    putBack: () => Promise<void>,
  ): JSX.Element => {
    const offer = { label: 'Put it back', accept: () => page.attempt(putBack) };
    const run = (): Promise<void> =>
      remove().then(() => page.notify({ text: `“${name}” is deleted.`, offer }));
    return <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => page.attempt(run)} />;
  };
  return (
    <>
      <Section title="My pieces" pieces={own}>
        {(piece) => (
          <>
            {mayShelve && (
              <IconButton
                icon={Library}
                label={`Put ${piece.name} on the shelf`}
                onClick={() => page.attempt(() => shelve(room, piece))}
              />
            )}
            {deleteButton(
              piece,
              () => dropPiece(piece),
              () => keepPieces([piece]),
            )}
          </>
        )}
      </Section>
      <Section title="On the room’s shelf" pieces={shelved}>
        {(piece) => (
          <>
            {keepButton(piece)}
            {mayShelve &&
              (piece.by.id === room.self.value.id || moderates(room.self.value)) &&
              deleteButton(
                piece,
                () => room.connection.unshelve(piece.id),
                () => shelve(room, piece),
              )}
          </>
        )}
      </Section>
      <Section title="Recently pasted" pieces={recent}>
        {keepButton}
      </Section>
    </>
  );
}

interface SectionProps<Each> {
  title: string;
  pieces: Each[];
  /** A piece's buttons. */
  children(piece: Each): ComponentChildren;
}

function Section<Each extends NamedPiece>({
  title,
  pieces,
  children,
}: SectionProps<Each>): JSX.Element | null {
  if (pieces.length === 0) return null;
  return (
    <section class="menu kept-pieces" aria-label={title}>
      <h3>{title}</h3>
      {pieces.map((piece) => (
        <div key={'id' in piece ? piece.id : piece.name + piece.rle}>
          <PieceItem {...piece} />
          {children(piece)}
        </div>
      ))}
    </section>
  );
}

function PieceItem({ name, rle, by }: NamedPiece & Partial<ShelvedPiece>): JSX.Element {
  const model = useBoardModel();
  const piece = useMemo(() => previewOf(rle), [rle]);
  return (
    <Item
      label={name}
      tip={[piece && boxLabel(piece.box), by?.name].filter(Boolean).join(' · ')}
      run={() => pick(model, new File([rle], name))}
    >
      {piece ? (
        <Thumbnail piece={piece} />
      ) : (
        <span class="thumbnail">
          <FileText />
        </span>
      )}
    </Item>
  );
}

/** One that is large, or cannot be read, has no picture. It says why when it is picked. */
function previewOf(rle: string): Piece | null {
  try {
    return pieceOf(parsePattern(rle, PREVIEW_LIMITS));
  } catch {
    return null;
  }
}

/** The whole set, to a file and from one. */
export function PiecesFile(): JSX.Element {
  const { page } = useBoardModel();
  const pieces = OWN_PIECES.pieces.value;
  if (pieces === 'blocked')
    return <p class="hint">This browser blocks storage, so it cannot keep pieces of your own.</p>;
  const load = async (file: File): Promise<void> => {
    const added = await piecesInFile(file);
    await keepPieces(added);
    page.notify({ text: `Loaded ${counted(added.length, 'piece')}.` });
  };
  return (
    <section class="menu">
      {pieces?.length ? (
        <Item
          label="Save my pieces"
          icon={Download}
          run={() => offerFile(new Blob([piecesToText(pieces)]), 'My pieces.rle')}
        />
      ) : (
        <p class="hint">To keep a piece of your own here, select it and press More.</p>
      )}
      <Item
        label="Load pieces"
        icon={Upload}
        run={() => chooseFile((file) => page.attempt(() => load(file)))}
      />
    </section>
  );
}
