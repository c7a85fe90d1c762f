import type { Point } from '@colife/shared/cells/torus.ts';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Item } from '../../board/buttons.tsx';
import { copyOrShow, pasteFile } from '../../board/transfers.tsx';
import { Thumbnail } from '../../common/thumbnail.tsx';
import { boxLabel } from '../../common/wording.ts';
import { chatParts } from './chat-parts.ts';

/** What someone said, with its coordinates as links and its patterns as pictures. */
export function ChatText({ text: line }: { text: string }): JSX.Element {
  const model = useBoardModel();
  const mayDraw = model.mayDraw.value;
  const parts = useMemo(() => chatParts(line), [line]);
  const go = (cell: Point): void => {
    const box = { ...cell, width: 1, height: 1 };
    model.viewport.flyToBox(box);
    model.editor.selection.value ??= box;
  };
  const verb = mayDraw ? 'Pick up' : 'Copy';
  const take = (rle: string): Promise<void> =>
    mayDraw
      ? pasteFile(model, new Blob([rle]), 'From the chat')
      : copyOrShow(model, rle, 'the pattern as RLE');
  return (
    <>
      {parts.map(({ text, cell, piece, rle }, at) => {
        if (cell) {
          return (
            <button key={at} type="button" class="chat-link" onClick={() => go(cell)}>
              {text}
            </button>
          );
        }
        if (!piece || !rle) return text;
        return (
          <Item key={at} label={verb} tip={boxLabel(piece.box)} title={text} run={() => take(rle)}>
            <Thumbnail piece={piece} />
          </Item>
        );
      })}
    </>
  );
}
