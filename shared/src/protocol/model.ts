// The values that commands and events carry.

import type { Box, Point, Size } from '../cells/torus.ts';
import type { Settled, WhenSettled } from './chronicle.ts';
import type { Game } from './game.ts';
import type { PeopleSettings, Role } from './people.ts';

export type Policy = 'vote' | 'anyone' | 'host';

/** What the lobby shows: the room's own link, only its watch link, or nothing. */
export type Listing = 'open' | 'watch' | 'unlisted';

export interface RoomSettings extends PeopleSettings {
  name: string;
  /** A few lines on what the room is for. Until the host writes one, the file's comments stand in. */
  brief?: string;
  policy: Policy;
  listing: Listing;
  /** Only hosts and moderators may draw. */
  locked: boolean;
  /** The room goes on running when nobody watches. */
  keepRunning: boolean;
  /** A drawn cell takes its author's colour, while the rule has two states and no B0. */
  colours: boolean;
  /** What a match in this room is. Null for a room without one. */
  game: Game | null;
  whenSettled: WhenSettled;
}

export interface Speed {
  /** The time from one tick to the next; 0 is as fast as possible. */
  delayMs: number;
  generationsPerStep: number;
  /** The step starts at `generationsPerStep`, doubles while the ticks are on time, and halves when they are late. */
  hyperspeed?: boolean;
}

export type Proposal =
  | { kind: 'run' }
  | { kind: 'pause' }
  | { kind: 'step'; generations: number }
  | { kind: 'rewind'; generations: number }
  | { kind: 'rewind'; to: number }
  /** Pauses at exactly that generation, forward or back. */
  | {
      kind: 'goto';
      generation: number;
      /** Along the future that a rewind left, with its edits. */
      keptFuture?: boolean;
    }
  | { kind: 'speed'; delayMs: number; generationsPerStep: number; hyperspeed?: boolean }
  /** Rewinds and runs, and the later edits land again as their generations come. */
  | { kind: 'replay'; to: number }
  | { kind: 'clear' }
  /** Starts a match of the room's game, with the players who are present. */
  | { kind: 'round' }
  /** The present becomes generation 0 of a new timeline. */
  | { kind: 'restart' }
  | { kind: 'rule'; rule: string }
  | { kind: 'load'; uploadId: string }
  | { kind: 'restore'; snapshotId: string }
  /** The present becomes what it would be without those edits, or with them again. */
  | { kind: 'revert' | 'reinstate'; edits: number[] }
  /** By person, `reinstate` means the edits that someone else than their author reverted. */
  | { kind: 'revert' | 'reinstate'; playerId: string }
  /** Reverts your latest edit, or reinstates the one that you reverted last, whatever its generation. */
  | { kind: 'undo' }
  | { kind: 'redo' };

/** A pattern that a room keeps for its players. The server does not read `rle`. */
export interface ShelvedPiece {
  id: string;
  name: string;
  rle: string;
  by: { id: string; name: string };
}

export interface Landing {
  /** The generation at which the edit landed. */
  generation: number;
  /** The edit's id in the history. */
  id: number;
}

/** An edit of cells or of the rule. */
export interface HistoryEntry {
  /** The author's name, if they have changed it since their latest edit. */
  renamedTo?: string;
  /** Later edits have higher ids, and a room gives none out twice. */
  id: number;
  /** Null, like `time`, for an edit stored by format 1. */
  author: Player | null;
  /** Milliseconds since 1970. */
  time: number | null;
  generation: number;
  /** Holds every cell that it asked for. Null if it asked for none. */
  box: Box | null;
  /** The cells that it changed when it first landed. */
  added: number;
  removed: number;
  /** The rule that it changed to. */
  rule?: string;
  reverted: boolean;
}

export interface HistoryQuery {
  /** 100 unless given, and at most 1,000. */
  limit?: number;
  /** Only edits with a lower id. */
  before?: number;
  playerId?: string;
  /** Only edits whose own box overlaps it. */
  box?: Box;
}

/** Edits that a proposal would take out of the room. */
export interface DroppedWork {
  edits: number;
  /** At most 100 of the `people`. */
  authors: Player[];
  people: number;
}

export interface Outcome {
  passed: boolean;
  /** A pause stopped the step or rewind before its end. */
  stopped?: true;
}

export interface Player {
  /** Public, and different in every room. */
  id: string;
  name: string;
  /** From 0 to COLOUR_COUNT - 1. */
  colour: number;
  host: boolean;
  /** A host's is `moderator`. The author of an edit has none. */
  role?: Role;
}

export interface Self extends Player {
  spectator: boolean;
}

export interface Ballot {
  id: number;
  proposal: Proposal;
  /** The proposal in words, such as "Step 416 generations". */
  title: string;
  proposer: Player;
  yes: number;
  no: number;
  voters: number;
  /** Counted from when this was sent. */
  remainingMs: number;
  /** Someone has asked to pause meanwhile. The room stands still, and that is voted on next. */
  pauseAskedBy?: Player;
  /** What a change of rule does to the cells, in words. */
  effect?: string;
  drops?: DroppedWork;
  /** The votes of yes that it needs at the time-out, since it would drop other people's work. */
  quorum?: number;
}

/** Leave to repeat a step or rewind without a ballot. Anyone's vote of no withdraws it. */
export interface RepeatRight {
  player: Player;
  title: string;
}

export interface RoomState extends RoomSettings {
  brief: string;
  rule: string;
  /** The text of the rule's file, if it has one. On the wire it is empty here, and is an event of its own. */
  ruleFile?: string;
  size: Size;
  /** False on a bounded plane. */
  wrap: boolean;
  running: boolean;
  speed: Speed;
  /** Counts up whenever a load, restore or clear starts a new timeline. */
  timeline: number;
  /** The earliest generation that a rewind can reach. */
  start: number;
  /** The past before `start` was dropped to stay within the journal's budget. */
  pastDropped: boolean;
  /** What the loaded pattern's file says of itself. */
  notes: { name: string | null; author: string | null; comments: string[] };
  repeat: RepeatRight | null;
  /** Changes whenever a snapshot is saved or deleted. */
  snapshotsVersion: number;
  /** The same for the shelf. */
  shelfVersion: number;
  /** After a rewind, the generation that the room had reached, until an edit gives it another future. */
  futureEnd: number | null;
  /** Null until the room has proven that only separate, repeating objects are left. */
  settled: Settled | null;
  /** The time of the chronicle's latest entry, or 0. */
  chronicledAt: number;
  /** Why the room stopped by itself or refuses edits, in words. */
  trouble: string | null;
}

/** The figures that keep changing; sent about once a second, and less often to a crowd. */
export interface Pulse {
  spectators: number;
  /** The time this timeline has spent running. */
  runMs: number;
  generationsPerSecond: number;
  /** Under hyperspeed, the step that it has come to. */
  generationsPerStep?: number;
  onSchedule: boolean;
  /** Changes whenever the history does. It starts again when the room is loaded. */
  historyVersion: number;
  /** Changes whenever a rewind, a revert or a load may have rewritten the past. */
  pastVersion: number;
}

/** A step or rewind that takes a while. A pause stops it. */
export interface Task {
  title: string;
  /** From 0 to 1. */
  progress: number;
  /** Only while its pace is steady. */
  remainingMs?: number;
  /** Of a step, over the last few seconds. */
  generationsPerSecond?: number;
}

export interface ChatLine {
  id: number;
  /** Milliseconds since 1970. */
  time: number;
  /** Null for the room's own record, such as what was voted. */
  author: { name: string; colour: number; id?: string } | null;
  /** The ids of earlier lines that were deleted along with this one. */
  deletes?: number[];
  text: string;
  /** The ids of the players whom a line of the room's own concerns most. */
  concerns?: string[];
  /** The ballot whose end a line of the room's own records. `result` is in words, such as "passed, 2 to 1". */
  ballot?: { id: number; result: string };
}

/** A stroke that has not landed yet: the line through these cells, as x, y, x, y and so on. */
export interface Ghost {
  alive: boolean;
  path: number[];
}

/** A pattern that someone is about to place. */
export interface HeldPiece {
  box: Box;
  /** A list of chunks in base64, counted from the box's corner. A large piece has none. */
  cells?: string;
}

export interface Pointer {
  cursor: Point | null;
  selection: Box | null;
  ghost: Ghost | null;
  piece?: HeldPiece;
}

export interface PlayerPointer extends Pointer {
  playerId: string;
  /** What the player looks at; sent only to those who follow them. */
  view?: Box;
}

export interface SnapshotInfo {
  id: string;
  name: string;
  /** Saved by the room itself, before something would have been lost. */
  automatic: boolean;
  time: number;
  generation: number;
  population: number;
  /** The past that an automatic snapshot brings back. */
  past?: {
    start: number;
    edits: number;
    /** The timeline that replaced it has all its edits, so it only saves running that far again. */
    isRunOnly?: boolean;
  };
}

export type ScoreSample = [generation: number, ...scores: number[]];

export interface PopulationGraph {
  /** Samples in order of generation, thinned to a few hundred. */
  points: [generation: number, population: number][];
  /** Generations at which people edited, thinned likewise. */
  edits: number[];
  /** Once cells have had colours: a few dozen samples, each with the live cells of colour 0 and on. Final zeros are left out. */
  scores?: ScoreSample[];
  /** The same beyond the present, up to `state.futureEnd`. */
  future?: Omit<PopulationGraph, 'future'>;
}

/** `auto` lets the server choose between tiles and a mirror. */
export type FeedMode = 'auto' | 'tiles' | 'mirror';
