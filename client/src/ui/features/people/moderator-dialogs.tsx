import type { FunctionComponent, JSX } from 'preact';
import type { ModeratorDialog } from '../../board/page-view-model.ts';
import { Dialog } from '../../common/dialog.tsx';
import { lazyPanel } from '../../common/lazy-panel.tsx';

const BODIES: Record<ModeratorDialog['kind'], FunctionComponent> = {
  people: lazyPanel(async () => (await import('./people-lists.tsx')).PeopleLists),
  areas: lazyPanel(async () => (await import('./area-list.tsx')).AreaList),
  remove: lazyPanel(async () => (await import('./removal.tsx')).Removal),
};

export function ModeratorDialogs({ open, onClose }: { open: ModeratorDialog; onClose(): void }): JSX.Element {
  const Body = BODIES[open.kind];
  const title =
    open.kind === 'remove'
      ? `Remove ${open.person.name}?`
      : open.kind === 'people'
        ? 'Roles'
        : 'Protected areas';
  return (
    <Dialog key={open.kind} title={title} onClose={onClose}>
      <Body />
    </Dialog>
  );
}
