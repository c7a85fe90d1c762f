export type { Verdict } from '@colife/shared/cells/summary.ts';
export type { Box, Point, Size } from '@colife/shared/cells/torus.ts';
export type { Identity } from '@colife/shared/pattern/identity.ts';
export type { Label, LabelChange } from '@colife/shared/pattern/labels.ts';
export type {
  ChronicleEntry,
  Settled,
  SoupCensus,
  SoupObject,
  WhenSettled,
} from '@colife/shared/protocol/chronicle.ts';
export type { CopyRequest } from '@colife/shared/protocol/copy-request.ts';
export type { Presence } from '@colife/shared/protocol/events.ts';
export type {
  CellList,
  Game,
  Goal,
  PublicRound,
  ResultRow,
  ResultTable,
  Round,
  RoundResult,
  Seat,
} from '@colife/shared/protocol/game.ts';
export type {
  Ballot,
  ChatLine,
  DroppedWork,
  Ghost,
  HeldPiece,
  HistoryEntry,
  HistoryQuery,
  Landing,
  Listing,
  Outcome,
  Player,
  PlayerPointer,
  Pointer,
  Policy,
  PopulationGraph,
  Proposal,
  Pulse,
  RepeatRight,
  RoomSettings,
  RoomState,
  Self,
  ShelvedPiece,
  SnapshotInfo,
  Speed,
  Task,
} from '@colife/shared/protocol/model.ts';
export type {
  Access,
  Area,
  Areas,
  Budget,
  Cleanup,
  PeopleLists,
  PeopleSettings,
  Person,
  Presentation,
  Role,
} from '@colife/shared/protocol/people.ts';
export type { Picture } from '@colife/shared/protocol/picture.ts';
export { type Fault, Refusal, type RefusalCode } from '@colife/shared/refusal.ts';
export type { Cell } from './connection/cell-edits.ts';
export type { CopyOptions } from './connection/fetch-copy.ts';
export { type JoinRoomOptions, joinRoom } from './connection/join-room.ts';
export type {
  ConnectionStatus,
  JoinOptions,
  RoomConnection,
  RoomEvents,
} from './connection/room-connection.ts';
