// What people type when they look for a command: everyday words, and the names in Golly's menus.
import type { Command } from '../../board/command.ts';
import { CHAT_PANEL } from '../../features/chat/index.ts';
import { CHRONICLE_PANEL } from '../../features/chronicle/index.tsx';
import { PICK_COLOUR } from '../../features/colours/cell-bar.tsx';
import { COMPARE } from '../../features/compare/index.tsx';
import { EDIT, TOOLS, TRANSFORMS } from '../../features/editing/index.ts';
import { FILES, FILES_PANEL } from '../../features/files/index.tsx';
import { HISTORY_PANEL } from '../../features/history/index.ts';
import { HOST_PANEL } from '../../features/host/index.ts';
import { INFO_PANEL } from '../../features/info/index.ts';
import { CHANGE_SIZE } from '../../features/info/size-dialog.tsx';
import { KEEP_PIECE, PATTERNS_PANEL } from '../../features/patterns/index.tsx';
import { PIECE } from '../../features/pieces/index.ts';
import { BRING_EVERYONE } from '../../features/presenting/index.tsx';
import { TRY_IT } from '../../features/sandbox/index.ts';
import { SHARE } from '../../features/share/index.ts';
import { SNAPSHOTS_PANEL } from '../../features/snapshots/index.ts';
import { TIME } from '../../features/time/index.ts';
import { VIEW } from '../../features/view/index.tsx';
import { AREAS, ROLES } from './unkeyed.ts';

const [pencil, eraser, , rectangle, , pan] = TOOLS;
const [flipX, flipY, anticlockwise, clockwise] = TRANSFORMS;

export const OTHER_WORDS: Map<Command, string> = new Map<Command, string>([
  [TIME.run, 'play, start, stop, start generating, stop generating'],
  [TIME.step, 'next generation, forward, tick'],
  [TIME.back, 'previous generation, rewind'],
  [TIME.stride, 'next step'],
  [TIME.toStart, 'reset, restart, beginning, replay'],
  [TIME.restart, 'set generation'],
  [TIME.goTo, 'goto, jump, skip ahead'],
  [TIME.faster, 'speed up, quicker'],
  [TIME.slower, 'slow down, speed'],
  [TIME.hyperspeed, 'fastest, turbo'],
  [VIEW.zoomIn, 'closer, bigger, magnify, set scale'],
  [VIEW.zoomOut, 'further, smaller'],
  [VIEW.fit, 'fit pattern, show everything, lost, centre, center'],
  [VIEW.fitSelection, 'fit selection'],
  [VIEW.origin, 'restore origin, middle, home, zero'],
  [VIEW.torus, 'torus, plane'],
  [VIEW.nearest, 'green marks, find life'],
  [VIEW.goTo, 'coordinates, position'],
  [VIEW.areal, 'bounding box'],
  [VIEW.autoscale, 'auto fit'],
  [VIEW.follow, 'camera, track'],
  [VIEW.grid, 'show grid lines'],
  [VIEW.nameTags, 'cursors, pointers'],
  [VIEW.fates, 'why, explain, teach'],
  [VIEW.hideControls, 'full screen, zen'],
  [VIEW.allControls, 'expert, advanced, simple, fewer controls, show tool bar, all tools'],
  [VIEW.rule, 'how it works, help, rules'],
  [pencil, 'draw, pen, paint'],
  [eraser, 'erase, rubber'],
  [rectangle, 'box, square'],
  [pan, 'hand, scroll, move the view'],
  [flipX, 'flip left-right, mirror, horizontal'],
  [flipY, 'flip top-bottom, mirror, vertical'],
  [anticlockwise, 'turn left, counterclockwise'],
  [clockwise, 'turn right'],
  [EDIT.undo, 'mistake, take back'],
  [EDIT.clear, 'clear selection, remove'],
  [EDIT.fill, 'soup, noise'],
  [PIECE.step, 'advance selection'],
  [PIECE.stepBy, 'advance selection by'],
  [PIECE.lookAhead, 'preview, predict, collision'],
  [PIECE.identify, 'what is this, oscar, period, apgcode'],
  [PIECE.census, 'census, ash'],
  [PIECE.label, 'note, text, annotate'],
  [KEEP_PIECE, 'stamp, shelf, favourite'],
  [COMPARE, 'difference, diff'],
  [FILES.open, 'open pattern, import, upload, rule file'],
  [FILES.clear, 'new pattern, empty, wipe, erase everything, start over'],
  [FILES.save, 'save pattern, export, download'],
  [FILES.gif, 'video, movie, record, time-lapse'],
  [FILES_PANEL, 'files, formats'],
  [PATTERNS_PANEL, 'library, lexicon, examples, my pieces'],
  [CHAT_PANEL, 'talk, message, players, change my name, rename'],
  [
    INFO_PANEL,
    'set rule, change the rule, set base step, delay, pattern info, population, verdict, statistics',
  ],
  [CHRONICLE_PANEL, 'news, records, brief, what happened'],
  [HISTORY_PANEL, 'edits, revert, who drew'],
  [SNAPSHOTS_PANEL, 'backup, restore, copy the room'],
  [
    HOST_PANEL,
    'settings, preferences, lock drawing, keep running, voting, game, duel, challenge, delete the room',
  ],
  [SHARE, 'invite friends, link, embed, QR code'],
  [TRY_IT, 'private, experiment, new layer, duplicate layer'],
  [BRING_EVERYONE, 'present, teach, follow me'],
  [PICK_COLOUR, 'color, team, scores'],
  [CHANGE_SIZE, 'bounded grid, torus, plane, resize'],
  [ROLES, 'moderator, mute, ban, kick, remove someone'],
  [AREAS, 'plots, protect'],
]);
