import type { DialogContent } from '../../common/dialog.tsx';
import { lazyBody } from '../../common/lazy.tsx';

export { removalDialog } from './removal.tsx';

export const ROLES_DIALOG: DialogContent = {
  title: 'Roles',
  Body: lazyBody(async () => (await import('./people-lists.tsx')).PeopleLists),
};

export const AREAS_DIALOG: DialogContent = {
  title: 'Protected areas',
  Body: lazyBody(async () => (await import('./area-list.tsx')).AreaList),
};
