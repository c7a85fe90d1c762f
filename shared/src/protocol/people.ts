// Roles, protected areas, and what moderators are shown of people.
import type { Box } from '../cells/torus.ts';

/** From the fewest rights to the most. */
export const ROLES = ['muted', 'guest', 'builder', 'moderator'] as const;
export type Role = 'muted' | 'guest' | 'builder' | 'moderator';

export interface PeopleSettings {
  /** The role of those who have not been given one. */
  newcomerRole: 'muted' | 'guest' | 'builder';
  /** A guest's full budget. An empty one refills in a minute. */
  guestCells: number;
  ballotSeconds: number;
}

export const DEFAULT_PEOPLE_SETTINGS: PeopleSettings = {
  newcomerRole: 'builder',
  guestCells: 200,
  ballotSeconds: 10,
};

/** The cells that a guest may draw or erase. */
export interface Budget {
  /** As of when this was sent. */
  cells: number;
  most: number;
  perSecond: number;
}

/** What one connection is told about itself. */
export interface Access {
  name: string;
  role: Role;
  /** Null for all but guests. */
  budget: Budget | null;
  /** What the player link ends in. A spectator is told only when invited to play. */
  playId: string | null;
  watchId: string;
  /** For embeds and thumbnails. Viewers of the broadcast are not told. */
  viewId: string | null;
  /** For a spectator who has asked to play, until they are invited. */
  ownRequest?: 'waiting' | 'declined';
  /** For a host, while spectators wait for an answer: those who asked first, and how many there are. */
  playRequests?: { first: { id: string; name: string }[]; count: number };
}

/** A host's or moderator's view, offered to everyone in the room. */
export interface Presentation {
  /** Another one each time that everyone is brought here. */
  id: string;
  playerId: string;
  name: string;
  view: Box;
}

/** Only its players edit there, and hosts and moderators. Where areas overlap, the later one counts. */
export interface Area {
  id: string;
  box: Box;
  playerIds: string[];
  /** The names of the first few of them. */
  names: string[];
  /** It is one of the grid of plots. */
  plot: boolean;
}

export interface Areas {
  /** Oldest first. */
  list: Area[];
  /** The first plot of the grid, while each newcomer gets one. */
  plots: Box | null;
  /** The first plot of the latest grid, also while plots are off. Laying it out again gives everyone theirs back. */
  lastPlots?: Box;
  /** The ids of the players for whom no plot was left. */
  withoutPlot?: string[];
}

export interface Person {
  id: string;
  name: string;
  colour: number;
  role: Role;
}

/** Each list has at most LIMITS.listedPlayers. */
export interface PeopleLists {
  /** Players past those of `presence` are found here, by a search. */
  players: Person[];
  /** Those who left lately, then others that the room remembers. */
  away: Person[];
  spectators: (Person & { invited: boolean })[];
  /** The latest first. */
  removed: Person[];
}

/** What was taken out of the room along with a vandal. */
export interface Cleanup {
  edits: number;
  lines: number;
}

/**
 * Whom else a removal or a muting takes in, of those who come from the person's address: nobody, those who
 * are new to the room in the next hour, or also its `recent` newcomers. The default is `future`, unless
 * someone else who is present shares the address.
 */
export const COVERS = ['nobody', 'future', 'recent'] as const;
export type Cover = 'nobody' | 'future' | 'recent';

/** What a moderator is told of a person's address. */
export interface Neighbours {
  /** What holds if no cover is named. */
  usual: Cover;
  /** Those whom the cover `recent` takes in. */
  recent: Person[];
}
