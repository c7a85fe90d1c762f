import { FolderOpen, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useBoardModel } from '../../board/board-view-model.ts';
import { type Panel, panel } from '../../board/command.ts';
import { Notice } from '../../board/notice.tsx';
import { lazyBody } from '../../common/lazy.tsx';

export { FILES } from './commands.ts';

export const FILES_PANEL: Panel = panel({
  name: 'files',
  label: 'Open and save',
  caption: 'Open, save',
  icon: FolderOpen,
  keys: ['D'],
  Body: lazyBody(async () => (await import('./files-panel.tsx')).FilesPanel),
});

export function UploadNotice(): JSX.Element | null {
  const upload = useBoardModel().upload.value;
  if (!upload) return null;
  return (
    <Notice icon={Upload} progress={upload.progress}>
      {upload.progress < 1 ? 'Uploading' : 'Reading'} {upload.name}
    </Notice>
  );
}
