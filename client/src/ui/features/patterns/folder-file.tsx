import { useSignal } from '@preact/signals';
import { FileText, FileX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { type Piece, pieceOf } from '../../../tools/piece.ts';
import { request } from '../../common/api.ts';
import { Thumbnail } from '../../common/thumbnail.tsx';

/** A larger file keeps its icon: drawing it would cost more than a glance is worth. */
export const PREVIEW_LIMITS = { maxBytes: 40_000, maxInflatedBytes: 400_000, maxChunks: 2000 };
/** A row that only scrolls past fetches nothing. */
const LINGER_MS = 200;

/** A file in the folder that the server was given with --patterns. */
export interface FolderFile {
  path: string;
  name: string;
  bytes: number;
  /** Why it cannot be opened. */
  problem?: string;
}

export async function fetchFolderFile({ path, name }: FolderFile): Promise<File> {
  const response = await request(`/api/patterns/file?${new URLSearchParams({ path })}`);
  return new File([await response.blob()], name);
}

/** A picture shows only where cells are, so any rule with enough states will do. */
const ANY_RULE = '@RULE Any\n@TABLE\nn_states:256\nneighborhood:oneDimensional\nsymmetries:none';

async function preview(file: FolderFile): Promise<Piece | null> {
  const { parsePattern } = await import('@colife/shared/pattern/parse-pattern.ts');
  const bytes = await (await fetchFolderFile(file)).arrayBuffer();
  return pieceOf(parsePattern(bytes, { ...PREVIEW_LIMITS, ruleFile: () => ANY_RULE }));
}

export function FolderThumbnail({ file }: { file: FolderFile }): JSX.Element {
  const piece = useSignal<Piece | null>(null);
  const placeholder = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    if (!placeholder.current || file.problem || file.bytes > PREVIEW_LIMITS.maxBytes) return;
    let timer = 0;
    const load = async (): Promise<void> => {
      observer.disconnect();
      // A file that cannot be read says why when it is picked.
      piece.value = await preview(file).catch(() => null);
    };
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      if (entries.at(-1)?.isIntersecting) timer = window.setTimeout(load, LINGER_MS);
    });
    observer.observe(placeholder.current);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, []);
  if (piece.value) return <Thumbnail piece={piece.value} />;
  return (
    <span class="thumbnail" ref={placeholder}>
      {file.problem ? <FileX /> : <FileText />}
    </span>
  );
}
