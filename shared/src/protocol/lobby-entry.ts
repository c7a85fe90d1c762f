import type { Size } from '../cells/torus.ts';

/** One room in the answer to `GET /api/rooms`. */
export interface LobbyEntry {
  name: string;
  brief: string;
  /** The players' path or the spectators', as the room's listing allows. */
  link: string;
  rule: string;
  size: Size;
  generation: number;
  population: number;
  running: boolean;
  /** Such as "Running", or "Settled at generation 21". */
  state: string;
  players: number;
  spectators: number;
}
