import { searchPatterns } from '@colife/shared/pattern/search.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { hasCode, problem } from '../../../tools/notify.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { getJson } from '../../common/api.ts';
import { Thumbnail } from '../../common/thumbnail.tsx';
import { counted } from '../../common/wording.ts';
import type { ClassicPiece } from './classic-pieces.ts';
import { type FolderFile, FolderThumbnail, fetchFolderFile } from './folder-file.tsx';
import { KeptPieces, PiecesFile, useKeptPieces } from './kept-pieces.tsx';
import { classicFile, pick } from './pick.ts';

const MOST_FILES_SHOWN = 100;

export function PatternsPanel(): JSX.Element {
  const model = useBoardModel();
  const classics = useSignal<ClassicPiece[] | null>(null);
  const files = useSignal<FolderFile[] | null>(null);
  const query = useSignal('');
  useEffect(() => {
    model.page.attempt(async () => (classics.value = (await import('./classic-pieces.ts')).CLASSIC_PIECES));
    // Offline, the classics are all there is.
    getJson<{ patterns: FolderFile[] }>('/api/patterns').then(
      ({ patterns }) => (files.value = patterns),
      (error) => {
        files.value = [];
        if (!hasCode(error, 'offline')) model.page.notify(problem(error));
      },
    );
  }, []);

  const kept = useKeptPieces(query.value);
  const found = searchPatterns(classics.value ?? [], query.value, (classic) => classic);
  const foundFiles = searchPatterns(files.value ?? [], query.value, ({ name, path }) => ({
    name,
    category: path,
  }));
  return (
    <>
      <input
        type="search"
        class="search"
        aria-label="Search patterns"
        placeholder="Search by name, kind or period"
        onInput={(event) => (query.value = event.currentTarget.value)}
      />
      <KeptPieces {...kept} />
      {query.value === '' && kept.own.length > 0 && <PiecesFile />}
      {[...new Set(found.map(({ category }) => category))].map((category) => (
        <section key={category} class="menu">
          <h3>{category}</h3>
          {found
            .filter((classic) => classic.category === category)
            .map((classic) => (
              <ClassicItem key={classic.name} classic={classic} />
            ))}
        </section>
      ))}
      {foundFiles.length > 0 && <Folder files={foundFiles} />}
      {classics.value && [found, foundFiles, ...Object.values(kept)].every(({ length }) => length === 0) && (
        <p class="empty">{files.value ? `No pattern matches “${query}”.` : 'Looking…'}</p>
      )}
      {query.value === '' && kept.own.length === 0 && <PiecesFile />}
    </>
  );
}

function ClassicItem({ classic }: { classic: ClassicPiece }): JSX.Element {
  const model = useBoardModel();
  const { name, description, piece } = classic;
  return (
    <button type="button" class="item" onClick={() => pick(model, classicFile(classic))}>
      <Thumbnail piece={piece} />
      <span>
        {name} <small>{description}</small>
      </span>
    </button>
  );
}

function Folder({ files }: { files: FolderFile[] }): JSX.Element {
  const model = useBoardModel();
  const fetchAndPick = async (file: FolderFile): Promise<void> => pick(model, await fetchFolderFile(file));
  return (
    <section class="menu">
      <h3>On this server</h3>
      {files.slice(0, MOST_FILES_SHOWN).map((file) => (
        <button
          key={file.path}
          type="button"
          class="item"
          disabled={file.problem !== undefined}
          onClick={() => model.page.attempt(() => fetchAndPick(file))}
        >
          <FolderThumbnail file={file} />
          <span>
            {file.name}{' '}
            <small>
              {[...file.path.split('/').slice(0, -1), `${Math.ceil(file.bytes / 1000)} KB`].join(' · ')}
            </small>
            {file.problem && <small>Cannot be opened. {file.problem}</small>}
          </span>
        </button>
      ))}
      {files.length > MOST_FILES_SHOWN && (
        <p class="hint">Search to reach {counted(files.length - MOST_FILES_SHOWN, 'more file')}.</p>
      )}
    </section>
  );
}
