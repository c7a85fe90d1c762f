import * as v from 'valibot';
import { MAX_LEVEL } from '../cells/tile-window.ts';
import type { Identity } from '../pattern/identity.ts';
import { grouped, Refusal } from '../refusal.ts';
import type { ChronicleEntry, SoupCensus } from './chronicle.ts';
import * as field from './fields.ts';
import { fields, type Schema, wholeNumber } from './fields.ts';
import type { CellList, ResultTable } from './game.ts';
import { cellList, game } from './game-fields.ts';
import { LIMITS } from './limits.ts';
import type {
  HistoryEntry,
  Landing,
  Outcome,
  PopulationGraph,
  Proposal,
  ShelvedPiece,
  SnapshotInfo,
} from './model.ts';
import { type Area, type Cleanup, COVERS, type Neighbours, type PeopleLists, ROLES } from './people.ts';
import type { Rank } from './permissions.ts';

const nothing = v.nullish(fields({}));
const binary = v.instance(Uint8Array, 'must be binary') as Schema<Uint8Array>;
const stepSize = wholeNumber(1, LIMITS.generationsPerStep);

const rewind = v.pipe(
  fields({
    kind: v.literal('rewind'),
    generations: v.optional(wholeNumber(1, Number.MAX_SAFE_INTEGER)),
    to: v.optional(field.coordinate),
  }),
  v.check(
    ({ generations, to }) => (generations === undefined) !== (to === undefined),
    'needs either generations or to',
  ),
);

const revision = v.pipe(
  fields({
    kind: v.picklist(['revert', 'reinstate']),
    edits: v.exactOptional(
      v.pipe(
        v.array(field.generation, 'must be a list'),
        v.maxLength(LIMITS.listedEdits, `must have at most ${grouped(LIMITS.listedEdits)} ids`),
      ),
    ),
    playerId: v.exactOptional(field.reference),
  }),
  v.check(
    ({ edits, playerId }) => (edits === undefined) !== (playerId === undefined),
    'needs either edits or playerId',
  ),
);

const proposalByKind = v.variant(
  'kind',
  [
    fields({ kind: v.picklist(['run', 'pause', 'clear', 'restart', 'undo', 'redo', 'round']) }),
    fields({ kind: v.literal('step'), generations: stepSize }),
    rewind,
    fields({ kind: v.literal('replay'), to: field.generation }),
    fields({
      kind: v.literal('goto'),
      generation: field.generation,
      keptFuture: v.exactOptional(field.flag),
    }),
    revision,
    fields({
      kind: v.literal('speed'),
      delayMs: delay(),
      generationsPerStep: stepSize,
      hyperspeed: v.optional(field.flag),
    }),
    fields({ kind: v.literal('rule'), rule: field.ruleText }),
    fields({ kind: v.literal('load'), uploadId: field.reference }),
    fields({ kind: v.literal('restore'), snapshotId: field.reference }),
  ],
  'must be run, pause, step, rewind, replay, goto, speed, clear, restart, rule, load, restore, revert, reinstate, round, undo or redo',
);

/** Fails to compile while a kind of `Proposal` has no schema above, since rooms would refuse it. */
const proposal = proposalByKind as Schema<Proposal> satisfies Schema<
  Pick<v.InferOutput<typeof proposalByKind>, 'kind'>
>;

function delay(): Schema<number> {
  const message = `must be a number from 0 to ${grouped(LIMITS.delayMs)}`;
  return v.pipe(v.number(message), v.minValue(0, message), v.maxValue(LIMITS.delayMs, message));
}

/** Its size is for `checkView` to judge. It may be wider than the torus, as a screen can be. */
const view = fields({
  x: field.coordinate,
  y: field.coordinate,
  width: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  height: wholeNumber(1, Number.MAX_SAFE_INTEGER),
  level: v.optional(wholeNumber(0, MAX_LEVEL), 0),
});

const ghost = fields({
  alive: field.flag,
  path: v.pipe(
    v.array(field.coordinate, 'must be a list'),
    v.maxLength(LIMITS.strokePoints * 2, `must have at most ${LIMITS.strokePoints} points`),
  ),
});

const heldPiece = fields({
  box: field.box,
  cells: v.exactOptional(
    v.pipe(
      v.string('must be text'),
      v.maxLength(LIMITS.heldPieceCharacters, `must be at most ${LIMITS.heldPieceCharacters} characters`),
    ),
  ),
});

const labels = v.exactOptional(
  v.pipe(
    v.array(
      fields({
        text: field.title,
        x: field.coordinate,
        y: field.coordinate,
        width: v.optional(field.side, 1),
        height: v.optional(field.side, 1),
      }),
      'must be a list',
    ),
    v.maxLength(LIMITS.labels, `must have at most ${LIMITS.labels} labels`),
  ),
);

const shelvedPiece = fields({
  name: field.title,
  rle: v.pipe(
    v.string('must be text'),
    v.maxLength(LIMITS.shelvedCharacters, `must be at most ${grouped(LIMITS.shelvedCharacters)} characters`),
  ),
});

const feedChoice = fields({
  mode: v.picklist(['auto', 'tiles', 'mirror'], 'must be auto, tiles or mirror'),
  hidden: v.optional(field.flag, false),
});

/** `change` is an encoded cell edit. What lives in `clearBox` is cleared along with it. An `id` lands once. */
const edit = fields({ change: binary, clearBox: v.optional(field.box), id: v.optional(field.textLine(40)) });

const pointer = fields({
  cursor: v.nullish(fields({ x: field.coordinate, y: field.coordinate }), null),
  selection: v.nullish(field.box, null),
  ghost: v.nullish(ghost, null),
  piece: v.optional(heldPiece),
});

const historyQuery = v.nullish(
  fields({
    limit: v.optional(wholeNumber(1, LIMITS.listedEdits)),
    before: v.optional(field.generation),
    playerId: v.optional(field.reference),
    box: v.optional(field.box),
  }),
  {},
);

const settings = fields({
  name: v.exactOptional(field.title),
  brief: v.exactOptional(field.brief),
  policy: v.exactOptional(field.policy),
  listing: v.exactOptional(field.listing),
  locked: v.exactOptional(field.flag),
  keepRunning: v.exactOptional(field.flag),
  colours: v.exactOptional(field.flag),
  game: v.exactOptional(v.nullable(game)),
  whenSettled: v.exactOptional(field.whenSettled),
  newcomerRole: v.exactOptional(v.picklist(['builder', 'guest', 'muted'], 'must be builder, guest or muted')),
  guestCells: v.exactOptional(wholeNumber(1, LIMITS.cellsPerEdit)),
  ballotSeconds: v.exactOptional(wholeNumber(1, LIMITS.ballotSeconds)),
});

const cover = v.optional(v.picklist(COVERS, 'must be nobody, future or recent'));

const removal = v.pipe(
  v.unknown(),
  v.transform((given) => (typeof given === 'object' && given !== null ? given : { playerId: given })),
  fields({ playerId: field.reference, cover }),
);

const roleChange = fields({
  cover,
  playerId: field.reference,
  role: v.picklist(ROLES, 'must be moderator, builder, guest or muted'),
});

const area = fields({
  box: field.box,
  playerIds: v.pipe(
    v.array(field.playerId, 'must be a list'),
    v.maxLength(LIMITS.playersPerArea, `must have at most ${LIMITS.playersPerArea} ids`),
  ),
});

/** An entry that is not `ready` is a draft. `round` keeps a late one out of the next round. */
const entry = fields({
  cells: cellList(field.coordinate, LIMITS.cellsPerEdit),
  ready: v.optional(field.flag, true),
  round: v.optional(field.generation),
});

/** Commands of one kind share one limit on how often they may be sent. */
export type RateKind = 'edits' | 'moves' | 'queries' | 'proposals' | 'chat' | 'upkeep';

interface Declaration<Value> {
  rank: Rank;
  rate: RateKind | null;
  schema: Schema<Value>;
}

function command<Value>(rank: Rank, rate: RateKind | null, schema: Schema<Value>): Declaration<Value> {
  return { rank, rate, schema };
}

/** Every command: who may send it, which rate it counts against, and its payload. */
export const COMMANDS = {
  view: command('anyone', 'moves', view),
  feed: command('anyone', 'moves', feedChoice),
  /** How many frames this connection has dealt with. Frames wait for it, so no rate may hold it up. */
  ack: command('anyone', null, field.generation),
  resync: command('anyone', 'queries', nothing),
  edit: command('drawer', 'edits', edit),
  read: command('anyone', 'queries', field.box),
  identify: command('anyone', 'queries', field.box),
  propose: command('participant', 'proposals', proposal),
  /** `ballotId` is the ballot that the voter saw, or null if they saw none. */
  vote: command(
    'participant',
    'proposals',
    fields({ yes: field.flag, ballotId: v.nullish(field.generation, null) }),
  ),
  enter: command('participant', 'proposals', entry),
  entry: command('player', 'queries', nothing),
  /** The number of a match, or nothing for the latest. */
  results: command('moderator', 'queries', v.nullish(field.generation)),
  'close-round': command('moderator', 'proposals', nothing),
  'stop-match': command('moderator', 'proposals', nothing),
  point: command('player', 'moves', pointer),
  relabel: command('drawer', 'upkeep', fields({ add: labels, remove: labels })),
  shelf: command('player', 'queries', nothing),
  shelve: command('drawer', 'upkeep', shelvedPiece),
  unshelve: command('drawer', 'upkeep', field.reference),
  follow: command('anyone', 'moves', v.nullable(field.reference)),
  chat: command('participant', 'chat', field.textLine(LIMITS.chatLength)),
  rename: command('participant', 'upkeep', field.textLine(LIMITS.nameLength)),
  'pick-colour': command('participant', 'upkeep', field.colour),
  graph: command('anyone', 'queries', nothing),
  chronicle: command('anyone', 'queries', nothing),
  soups: command('anyone', 'queries', nothing),
  history: command('anyone', 'queries', historyQuery),
  snapshots: command('anyone', 'queries', nothing),
  'save-snapshot': command('participant', 'upkeep', field.title),
  'delete-snapshot': command('host', 'upkeep', field.reference),
  configure: command('host', 'upkeep', settings),
  veto: command('moderator', 'proposals', nothing),
  /** Only names that hold this text, if there is one. */
  people: command('moderator', 'queries', v.nullish(field.textLine(LIMITS.nameLength))),
  'set-role': command('moderator', 'upkeep', roleChange),
  protect: command('moderator', 'upkeep', area),
  unprotect: command('moderator', 'upkeep', field.reference),
  /** The first plot of a grid, or null for no plots. */
  plots: command('moderator', 'upkeep', v.nullable(field.box)),
  neighbours: command('moderator', 'queries', field.reference),
  'remove-guest': command('moderator', 'upkeep', removal),
  'remove-vandal': command('moderator', 'upkeep', removal),
  'let-back': command('moderator', 'upkeep', field.reference),
  invite: command('host', 'upkeep', field.reference),
  /** The name that the host is shown, or null to take the request back. */
  'ask-to-play': command('anyone', 'chat', v.nullable(field.textLine(LIMITS.nameLength))),
  /** A spectator's id, or null for all who have asked. */
  decline: command('host', 'upkeep', v.nullable(field.reference)),
  present: command('moderator', 'upkeep', field.flag),
  /** The id of a presentation that this player gave by a connection that dropped. */
  'resume-presenting': command('moderator', 'upkeep', field.reference),
  'replace-link': command(
    'host',
    'upkeep',
    v.picklist(['host', 'player', 'spectator', 'view'], 'must be host, player, spectator or view'),
  ),
  'delete-room': command('host', 'upkeep', nothing),
};

export type CommandName = keyof typeof COMMANDS;
export type Payload<Name extends CommandName> = v.InferOutput<(typeof COMMANDS)[Name]['schema']>;
export type Command = { [Name in CommandName]: { name: Name; payload: Payload<Name> } }[CommandName];

interface Results {
  edit: Landing;
  /** A list of chunks, and its further planes. */
  read: Uint8Array;
  identify: Identity | null;
  propose: Outcome;
  entry: CellList;
  results: ResultTable | null;
  graph: PopulationGraph;
  chronicle: ChronicleEntry[];
  soups: SoupCensus | null;
  history: HistoryEntry[];
  snapshots: SnapshotInfo[];
  'save-snapshot': SnapshotInfo;
  shelf: ShelvedPiece[];
  people: PeopleLists;
  neighbours: Neighbours;
  /** The presentation's id, or null for its end. */
  present: string | null;
  protect: Area;
  'remove-vandal': Cleanup;
  /** What the new link ends in: an id, or the host key. */
  'replace-link': string;
}

export type Result<Name extends CommandName> = Name extends keyof Results ? Results[Name] : null;

export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];

export function parseCommand(name: unknown, payload: unknown): Command {
  if (typeof name !== 'string' || !Object.hasOwn(COMMANDS, name)) {
    throw new Refusal('bad-request', `There is no such command. There are: ${COMMAND_NAMES.join(', ')}.`);
  }
  const schema: Schema<unknown> = COMMANDS[name as CommandName].schema;
  return { name, payload: field.validate(schema, payload, name) } as Command;
}
