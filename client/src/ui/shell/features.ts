// What the features add to the page. Each list is in the order in which it is shown.
import { Keyboard, Search } from 'lucide-preact';
import { type FunctionComponent, h } from 'preact';
import type { Command, Panel } from '../board/command.ts';
import { lazyBody } from '../common/lazy.tsx';
import { CHAT_PANEL } from '../features/chat/index.ts';
import { CHRONICLE_PANEL } from '../features/chronicle/index.tsx';
import { COMPARE, CompareNotice } from '../features/compare/index.tsx';
import { EDIT, TOOLS, TRANSFORMS } from '../features/editing/index.ts';
import { FILES, FILES_PANEL, UploadNotice } from '../features/files/index.tsx';
import { HISTORY_PANEL } from '../features/history/index.ts';
import { HOST_PANEL } from '../features/host/index.ts';
import { INFO_PANEL } from '../features/info/index.ts';
import { FatesNotice } from '../features/learning/index.tsx';
import { EmptyNotice, KEEP_PIECE, PATTERNS_PANEL } from '../features/patterns/index.tsx';
import { FollowingNotice, LockedNotice, RoleNotice } from '../features/people/notices.tsx';
import { PIECE } from '../features/pieces/index.ts';
import { BRING_EVERYONE, PresentingNotice } from '../features/presenting/index.tsx';
import { TRY_IT } from '../features/sandbox/index.ts';
import { SHARE } from '../features/share/index.ts';
import { SNAPSHOTS_PANEL } from '../features/snapshots/index.ts';
import { TIME } from '../features/time/index.ts';
import { BehindNotice, TaskNotice, VerdictNotice } from '../features/time/notices.tsx';
import { LoadingNotice, LookNotice, VIEW, VIEW_PANEL } from '../features/view/index.tsx';
import { VOTE } from '../features/voting/index.ts';
import { PausedNotice, VotingNotices } from '../features/voting/notices.tsx';
import { Palette } from './palette/palette.tsx';

export const PANELS: Panel[] = [
  PATTERNS_PANEL,
  CHAT_PANEL,
  VIEW_PANEL,
  INFO_PANEL,
  FILES_PANEL,
  CHRONICLE_PANEL,
  HISTORY_PANEL,
  SNAPSHOTS_PANEL,
  HOST_PANEL,
];

/** These have a button from the first visit on. The others get one with More controls. */
export const FIRST_PANELS: Panel[] = [PATTERNS_PANEL, CHAT_PANEL, VIEW_PANEL, INFO_PANEL, HOST_PANEL];

/** The most important first. Each shows itself for as long as it holds, and is otherwise null. */
export const NOTICES: FunctionComponent[] = [
  UploadNotice,
  TaskNotice,
  LoadingNotice,
  VotingNotices,
  FollowingNotice,
  BehindNotice,
  LockedNotice,
  PresentingNotice,
  RoleNotice,
  PausedNotice,
  EmptyNotice,
  CompareNotice,
  LookNotice,
  FatesNotice,
  VerdictNotice,
];

const KeyList = lazyBody(async () => (await import('./key-list.tsx')).KeyList);

export const HELP: Command = {
  label: 'Keys',
  icon: Keyboard,
  keys: ['?'],
  run({ page }) {
    page.dialog.value = { title: 'Keys', wide: true, Body: () => h(KeyList, { commands: COMMAND_GROUPS }) };
  },
};

export const SEARCH: Command = {
  label: 'Search',
  icon: Search,
  keys: ['Ctrl+K', 'Ctrl+/'],
  run({ page }) {
    page.dialog.value = {
      title: 'Search',
      Body: ({ onClose }) => h(Palette, { commands: COMMAND_GROUPS, onClose }),
    };
  },
};

/** Every command, under its heading in the list of keys. */
export const COMMAND_GROUPS: Record<string, Command[]> = {
  Time: [...Object.values(TIME), ...Object.values(VOTE)],
  View: Object.values(VIEW),
  Tools: [...TOOLS, ...TRANSFORMS],
  Editing: Object.values(EDIT),
  Building: [...Object.values(PIECE), KEEP_PIECE, COMPARE],
  Room: [...PANELS, ...Object.values(FILES), BRING_EVERYONE, SHARE, TRY_IT, SEARCH, HELP],
};
