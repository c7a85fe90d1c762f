import { ByteReader } from '@colife/shared/binary/byte-reader.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { readCells } from '@colife/shared/cells/plane-codec.ts';
import { withState } from '@colife/shared/cells/states.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { Life } from '@colife/shared/index.ts';
import type { Identity } from '@colife/shared/pattern/identity.ts';
import type { Label, LabelChange } from '@colife/shared/pattern/labels.ts';
import type { ChronicleEntry, SoupCensus } from '@colife/shared/protocol/chronicle.ts';
import type { CastVote, EventName, Events, Presence, Welcome } from '@colife/shared/protocol/events.ts';
import type { CellList, PublicRound, ResultTable, Round } from '@colife/shared/protocol/game.ts';
import { checkView, LIMITS, PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import type {
  Ballot,
  ChatLine,
  HistoryEntry,
  HistoryQuery,
  Landing,
  Outcome,
  PlayerPointer,
  Pointer,
  PopulationGraph,
  Proposal,
  Pulse,
  RoomSettings,
  RoomState,
  Self,
  ShelvedPiece,
  SnapshotInfo,
  Task,
} from '@colife/shared/protocol/model.ts';
import type {
  Access,
  Area,
  Areas,
  Cleanup,
  Cover,
  Neighbours,
  PeopleLists,
  Presentation,
  Role,
} from '@colife/shared/protocol/people.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { type Fault, fromFault, Refusal } from '@colife/shared/refusal.ts';
import { ruleTitle } from '@colife/shared/rule/rule-facts.ts';
import { type Cell, chunksOf, encodeChange, listOf } from './cell-edits.ts';
import { EditOutbox } from './edit-outbox.ts';
import { Emitter } from './emitter.ts';
import type { CopyOptions, FetchCopy } from './fetch-copy.ts';
import { FrameReceiver } from './frame-receiver.ts';
import type { OpenMirror } from './mirror-port.ts';
import { colourIn, isAliveIn, stateIn } from './picture-cells.ts';
import { PointerSender } from './pointer-sender.ts';
import { ReconnectingTransport } from './reconnecting-transport.ts';
import { Subscription } from './subscription.ts';
import type { OpenTransport } from './transport.ts';

export type ConnectionStatus = 'online' | 'offline' | 'closed';

/** Each event carries the new value of the property of its name; `frame` the picture, `chat` the new lines. */
export interface RoomEvents {
  frame: Picture;
  state: RoomState;
  presence: Presence;
  pulse: Pulse;
  ballot: Ballot | null;
  ownVote: boolean | null;
  task: Task | null;
  chat: ChatLine[];
  pointers: PlayerPointer[];
  access: Access;
  areas: Areas;
  labels: Label[];
  presentation: Presentation | null;
  round: Round | null;
  focus: Box | null;
  status: ConnectionStatus;
}

export interface JoinOptions {
  name?: string;
  /** From 0 to 7. Players who share one are a team. Without it, the room picks a free one. */
  colour?: number;
  spectate?: boolean;
  /** A secret of your choice. Connections that share it are one player. Without it, each is a new one. */
  token?: string;
  hostKey?: string;
  /** `false` asks for tiles only. `true` stays a mirror whenever the universe allows, however this device lags. */
  mirror?: boolean;
}

/** @internal */
export interface ConnectionEnvironment {
  openTransport: OpenTransport;
  openMirror: OpenMirror;
  fetchCopy: FetchCopy;
  clock: Clock;
  random(): number;
}

const KEPT_CHAT_LINES = 500;
/** A rejoin costs the server a millisecond or two, so a crowd comes back spread out, players first. */
const REJOIN_MS_A_VIEWER = 2;

/** A place in a room: the protocol as an object. It reconnects by itself until `leave` is called. */
export class RoomConnection extends Emitter<RoomEvents> {
  // `joinRoom` resolves only after the server's welcome has filled these in.
  self!: Self;
  watchId!: string;
  /** Your name, role and budget, and the room's present links. */
  access!: Access;
  areas: Areas = { list: [], plots: null };
  labels: Label[] = [];
  /** The view that everyone is invited to follow. */
  presentation: Presentation | null = null;
  /** The present round of a match, or the last one of a match that has ended. */
  round: Round | null = null;
  /** The box worth looking at, or null while nothing lives. */
  focus: Box | null = null;
  state!: RoomState;
  presence!: Presence;
  pulse!: Pulse;
  ballot: Ballot | null = null;
  /** Your vote on the open ballot, by any connection with your token. */
  ownVote: boolean | null = null;
  /** A long step or rewind that is under way. */
  task: Task | null = null;
  chat: ChatLine[] = [];
  /** Other players' pointers within the view. */
  pointers: PlayerPointer[] = [];
  status: ConnectionStatus = 'offline';
  /** True if this connection watches the broadcast, a few seconds behind, and has no socket. */
  broadcast = false;
  /** Why the server ended the connection for good. */
  closedBy: Fault | null = null;

  private readonly transport: ReconnectingTransport;
  private readonly fetchCopy: FetchCopy;
  private readonly receiver: FrameReceiver;
  private readonly subscription: Subscription;
  private readonly outbox: EditOutbox;
  private readonly pointerSender: PointerSender;
  private joining: { resolve(): void; reject(error: Refusal): void } | null = null;
  private welcomes = 0;
  private readonly told: Partial<Pick<Welcome, 'state' | 'ruleFile'>> = {};
  /** The present connection has sent all that is shown. */
  private caughtUp = false;
  private isSilent = false;
  /** The last presentation that this connection began. */
  private presentedId: string | null = null;
  private lastVote: CastVote | null = null;

  /** @internal */
  constructor(
    private readonly options: JoinOptions,
    { openTransport, openMirror, fetchCopy, clock, random }: ConnectionEnvironment,
  ) {
    super();
    const { mirror, token, spectate } = options;
    this.fetchCopy = fetchCopy;
    this.transport = new ReconnectingTransport(openTransport, clock, random, {
      handshake: () => ({
        protocol: PROTOCOL_VERSION,
        token,
        spectate,
        hostKey: this.options.hostKey,
        name: this.options.name,
        colour: this.self?.colour ?? options.colour,
      }),
      event: (name, payload) => this.receive(name, payload),
      silent: (isSilent) => {
        this.isSilent = isSilent;
        this.updateStatus();
      },
      lost: (fault, final) => this.lost(fault, final),
      spreadMs: () => REJOIN_MS_A_VIEWER * this.othersRejoining(),
    });
    this.subscription = new Subscription(
      this.transport,
      clock,
      mirror ? 'mirror' : mirror === false ? 'tiles' : 'auto',
    );
    this.outbox = new EditOutbox(this.transport, clock, random().toString(36).slice(2, 14), () => ({
      timeline: this.state.timeline,
      generation: this.generation,
      running: this.running,
    }));
    this.pointerSender = new PointerSender(clock, (pointer) => this.transport.notify('point', pointer));
    this.receiver = new FrameReceiver(clock, openMirror, {
      picture: (picture) => this.emit('frame', picture),
      acknowledge: (frames) => this.transport.notify('ack', frames),
      resync: () => this.subscription.resync(),
      mirrorFailed: (reason) => this.subscription.mirrorFailed(reason),
    });
  }

  get picture(): Picture {
    return this.receiver.picture;
  }

  get generation(): number {
    return this.picture.generation;
  }

  get population(): number {
    return this.picture.population;
  }

  get running(): boolean {
    return this.picture.running;
  }

  /** Whether the generations are computed here, rather than sent as tiles. */
  get mirroring(): boolean {
    return this.receiver.mirroring;
  }

  /** A cell inside the view; at a level above 0, whether anything lives in its square. Outside, false. */
  get(x: number, y: number): boolean {
    return isAliveIn(this.picture, x, y);
  }

  /** As `get`, but gives the cell's state. At a level above 0 there are only 0 and 1. */
  stateAt(x: number, y: number): number {
    return stateIn(this.picture, x, y);
  }

  /** Null for a dead cell, and for a live one without a colour. At a level above 0, a colour of its square. */
  colourAt(x: number, y: number): number | null {
    return colourIn(this.picture, x, y);
  }

  /** Watches these cells, and resolves when they are current. At `level` L, a bit stands for 2^L x 2^L cells. */
  async view(box: Box & { level?: number }): Promise<void> {
    const { x, y, width, height, level = 0 } = box ?? {};
    const view = { x, y, width, height, level };
    checkView(view);
    this.receiver.watch(view);
    await this.subscription.watch(view, this.broadcast);
    await this.receiver.settled(false);
  }

  /** Sets or clears cells as one edit, and resolves when the server has stored it. */
  async draw(cells: Iterable<Cell>, alive = true): Promise<Landing> {
    if (typeof alive !== 'boolean') throw new Refusal('bad-request', 'Cells are drawn as true or false.');
    return this.drawState(cells, Number(alive));
  }

  /** As `draw`, with any state of the room's rule. */
  async drawState(cells: Iterable<Cell>, state: number): Promise<Landing> {
    const { picture } = this;
    if (!Number.isInteger(state) || state < 0 || state >= picture.states)
      throw new Refusal('bad-request', `This rule has the states 0 to ${picture.states - 1}.`);
    const chunks = chunksOf(cells, picture, state > 0);
    const set = state > 1 ? withState(chunks, picture.tiles.kind, state) : chunks;
    const change = state > 0 ? encodeChange(set) : encodeChange(undefined, chunks);
    return this.shown(this.transport.request('edit', { change }));
  }

  /** @internal Unlike `draw`, whose caller can try again, this waits out a lost connection. */
  async edit({ set, clear, clearBox }: { set?: Cells; clear?: Cells; clearBox?: Box }): Promise<Landing> {
    return this.shown(this.outbox.send({ change: encodeChange(set, clear), clearBox }));
  }

  /** The proposal `undo`: reverts your latest edit, whatever its generation. */
  undo(): Promise<Outcome> {
    return this.propose({ kind: 'undo' });
  }

  /** The proposal `redo`: reinstates the edit of yours that you reverted last. */
  redo(): Promise<Outcome> {
    return this.propose({ kind: 'redo' });
  }

  /** @internal */
  async read(box: Box): Promise<Cells> {
    return readCells(new ByteReader(new Uint8Array(await this.transport.request('read', box))));
  }

  /** A `Life` of your own, whose past begins with the copy. Nobody in the room notices. Spectators may too. */
  async copy(options: CopyOptions = {}): Promise<Life> {
    const [state, { Life }, { Timeline }] = await Promise.all([
      this.copyState(options),
      import('@colife/shared/engine/life.ts'),
      import('@colife/shared/engine/timeline.ts'),
    ]);
    return new Life(Timeline.start(state, options.maxNodes ? {} : { maxChunks: options.maxChunks }));
  }

  /** @internal As `encodeState` writes it. */
  copyState(options: CopyOptions): Promise<Uint8Array> {
    // The server's present is seconds ahead of what the broadcast shows.
    const isOfScreen = this.broadcast && options.generation === undefined;
    const shown = isOfScreen && { generation: this.generation, stateNumber: this.receiver.stateNumber };
    return this.fetchCopy(this.watchId, { ...options, ...shown });
  }

  /** Removes labels and adds others, all at once. It takes the right to draw. */
  async relabel(change: LabelChange): Promise<void> {
    await this.transport.request('relabel', change);
  }

  /** The pieces that the room keeps for its players, newest first. */
  shelf(): Promise<ShelvedPiece[]> {
    return this.transport.request('shelf', null);
  }

  async shelve(name: string, rle: string): Promise<void> {
    await this.transport.request('shelve', {
      name: bounded(name),
      rle: bounded(rle, LIMITS.shelvedCharacters),
    });
  }

  /** Takes a piece off the shelf. Only whoever put it there, a host or a moderator may. */
  async unshelve(id: string): Promise<void> {
    await this.transport.request('unshelve', id);
  }

  /** What the cells in a box would be on their own; null if they do not repeat. */
  identify(box: Box): Promise<Identity | null> {
    return this.transport.request('identify', box);
  }

  /** Resolves when the proposal has failed or been carried out. */
  propose(proposal: Proposal): Promise<Outcome> {
    return this.shown(this.transport.request('propose', proposal));
  }

  /**
   * Counts only on the ballot with that id, by default `ballot`. With no ballot open, or an id of null, a no
   * withdraws the right to repeat a move (`state.repeat`).
   */
  async vote(yes: boolean, ballotId: number | null | undefined = this.ballot?.id): Promise<void> {
    // A ballot that is open may still be on its way here. It arrives before the answer to `ack`.
    if (ballotId === undefined) await this.transport.request('ack', 0);
    const id = ballotId === undefined ? (this.ballot?.id ?? null) : ballotId;
    await this.transport.request('vote', { yes, ballotId: id });
  }

  /**
   * Your entry for this round, in place of your earlier one. Nobody sees it until the round closes. With `ready: false`
   * it is a draft: it lands if the time runs out, but the round goes on waiting for you.
   */
  async enter(cells: Iterable<Cell>, { ready = true }: { ready?: boolean } = {}): Promise<void> {
    await this.transport.request('enter', { cells: listOf(cells), ready, round: this.round?.number });
  }

  /** What the room holds as your entry for this round. */
  entry(): Promise<CellList> {
    return this.transport.request('entry', null);
  }

  /** A match's entries and results, by default the latest. For hosts and moderators, like the next two. */
  results(match?: number): Promise<ResultTable | null> {
    return this.transport.request('results', match ?? null);
  }

  /** Closes the round now, without waiting for the clock. */
  async closeRound(): Promise<void> {
    await this.transport.request('close-round', null);
  }

  async stopMatch(): Promise<void> {
    await this.transport.request('stop-match', null);
  }

  /** Shows others your cursor, selection or stroke in progress. What you leave out stays as it was. */
  point(pointer: Partial<Pointer>): void {
    if (!this.self.spectator && this.status !== 'closed') this.pointerSender.update(pointer);
  }

  /** That player's pointer is then always among `pointers`, with their view. */
  follow(playerId: string | null): Promise<void> {
    return this.subscription.follow(playerId);
  }

  async say(text: string): Promise<void> {
    await this.transport.request('chat', bounded(text));
  }

  async rename(name: string): Promise<void> {
    await this.transport.request('rename', bounded(name));
    this.options.name = name;
  }

  /** Sets the colour of what you draw from here on. Your cells keep the colour that they have. */
  async pickColour(colour: number): Promise<void> {
    await this.transport.request('pick-colour', colour);
    this.self = { ...this.self, colour };
    this.emit('presence', this.presence);
  }

  /** This timeline's edits and rule changes, newest first. */
  history(query: HistoryQuery = {}): Promise<HistoryEntry[]> {
    return this.transport.request('history', query);
  }

  graph(): Promise<PopulationGraph> {
    return this.transport.request('graph', null);
  }

  /** What the room has noted of its runs, newest first. */
  chronicle(): Promise<ChronicleEntry[]> {
    return this.transport.request('chronicle', null);
  }

  /** The census of the room's soups. Null until the room has reseeded. */
  soups(): Promise<SoupCensus | null> {
    return this.transport.request('soups', null);
  }

  /** Newest first. */
  snapshots(): Promise<SnapshotInfo[]> {
    return this.transport.request('snapshots', null);
  }

  saveSnapshot(name: string): Promise<SnapshotInfo> {
    return this.transport.request('save-snapshot', bounded(name));
  }

  /** For the host, like the next four. */
  async deleteSnapshot(id: string): Promise<void> {
    await this.transport.request('delete-snapshot', id);
  }

  async configure(settings: Partial<RoomSettings>): Promise<void> {
    await this.transport.request('configure', settings);
  }

  async deleteRoom(): Promise<void> {
    await this.transport.request('delete-room', null);
  }

  /**
   * Resolves with the new id, or the new host key. An old player's or spectator's link still admits those who
   * are present or have been given a role, unless they are muted. An old host key makes nobody a host.
   */
  async replaceLink(link: 'host' | 'player' | 'spectator' | 'view'): Promise<string> {
    const key = await this.transport.request('replace-link', link);
    if (link === 'host') this.options.hostKey = key;
    return key;
  }

  /** Gives a spectator a role, and tells them the player link (`access.playId`). */
  async invite(spectatorId: string): Promise<void> {
    await this.transport.request('invite', spectatorId);
  }

  /** Says no to a spectator in `access.playRequests`, or with null to all of them. For the host. */
  async decline(spectatorId: string | null): Promise<void> {
    await this.transport.request('decline', spectatorId);
  }

  /** For a spectator. The host is shown the name, and the answer comes in `access`. Null takes the request back. */
  async askToPlay(name: string | null = this.self.name): Promise<void> {
    await this.transport.request('ask-to-play', name && bounded(name));
  }

  /** For hosts and moderators, like all down to `veto`. With `search`, only the names that hold it. */
  people(search?: string): Promise<PeopleLists> {
    return this.transport.request('people', search || null);
  }

  /** The default `Cover` for this person, and the others whom `recent` would include. */
  neighbours(playerId: string): Promise<Neighbours> {
    return this.transport.request('neighbours', playerId);
  }

  /** `cover` counts only for the role `muted`. */
  async setRole(playerId: string, role: Role, cover?: Cover): Promise<void> {
    await this.transport.request('set-role', { playerId, role, cover });
  }

  async removeGuest(playerId: string, cover?: Cover): Promise<void> {
    await this.transport.request('remove-guest', { playerId, cover });
  }

  /** Removes them, reverts their edits and deletes their chat lines, also after they have left. */
  removeVandal(playerId: string, cover?: Cover): Promise<Cleanup> {
    return this.shown(this.transport.request('remove-vandal', { playerId, cover }));
  }

  async letBack(playerId: string): Promise<void> {
    await this.transport.request('let-back', playerId);
  }

  protect(area: { box: Box; playerIds: string[] }): Promise<Area> {
    return this.transport.request('protect', area);
  }

  async unprotect(id: string): Promise<void> {
    await this.transport.request('unprotect', id);
  }

  /** Gives each player, and each newcomer, a plot in a grid that begins with this one. Null takes all away. */
  async layOutPlots(first: Box | null): Promise<void> {
    await this.transport.request('plots', first);
  }

  /** Offers your view to everyone as `presentation`, wherever you move it. False ends anyone's presentation. */
  async present(on = true): Promise<void> {
    this.presentedId = await this.transport.request('present', on);
  }

  /** Ends the open ballot as failed. */
  async veto(): Promise<void> {
    await this.transport.request('veto', null);
  }

  /** A hidden viewer gets no frames, and the present when it shows again. */
  setHidden(hidden: boolean): void {
    this.subscription.setHidden(hidden);
  }

  leave(): void {
    if (this.status === 'closed') return;
    this.transport.close();
    this.receiver.close();
    this.subscription.stop();
    this.pointerSender.stop();
    this.outbox.close();
    this.update('status', 'closed');
  }

  /** @internal */
  join(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.joining = { resolve, reject };
      this.transport.connect();
    });
  }

  private async shown<Value>(answer: Promise<Value>): Promise<Value> {
    const value = await answer;
    await this.receiver.settled(true);
    return value;
  }

  private othersRejoining(): number {
    if (!this.self) return 0;
    return this.presence.playerCount + (this.self.spectator ? this.pulse.spectators : 0);
  }

  private receive(name: EventName, payload: Events[EventName]): void {
    const event = { name, payload } as {
      [Name in EventName]: { name: Name; payload: Events[Name] };
    }[EventName];
    switch (event.name) {
      case 'frame':
        this.receiver.receive(event.payload);
        break;
      case 'welcome':
        void this.welcome(event.payload);
        break;
      case 'receipts':
        this.outbox.serverRemembers(event.payload.remembersMs);
        break;
      case 'presence':
        this.self = asListedIn(event.payload, this.self);
        // Another tab may have renamed this player, and a rejoin must not take that back.
        this.options.name = this.self.name;
        this.update('presence', event.payload);
        break;
      case 'pointers':
        this.update(
          'pointers',
          event.payload.filter(({ playerId }) => playerId !== this.self.id),
        );
        break;
      case 'chat':
        this.addChat(event.payload);
        break;
      case 'ballot':
        this.updateBallot(event.payload);
        break;
      case 'vote':
        this.lastVote = event.payload;
        this.updateOwnVote(this.ballot);
        break;
      case 'access':
        this.updateAccess(event.payload);
        break;
      case 'round':
        this.updateRound(event.payload);
        break;
      case 'state':
      case 'ruleFile':
        this.updateState({ [event.name]: event.payload });
        break;
      case 'areas':
      case 'labels':
      case 'presentation':
      case 'focus':
      case 'pulse':
      case 'task':
        this.update(event.name, event.payload);
    }
  }

  /** A state and its rule file are sent apart, and shown together once they agree. */
  private updateState(news: Partial<Pick<Welcome, 'state' | 'ruleFile'>>): void {
    const { state, ruleFile } = Object.assign(this.told, news);
    if (!state) return;
    if (state.ruleFile === undefined) this.update('state', state);
    else if (ruleFile && ruleTitle(ruleFile) === state.rule) this.update('state', { ...state, ruleFile });
  }

  private async welcome(told: Welcome): Promise<void> {
    const { self, state, ruleFile, ballot, vote, presentation } = told;
    const welcomes = ++this.welcomes;
    this.self = self;
    this.broadcast = told.broadcast ?? false;
    this.receiver.reconnected();
    const renewed = this.subscription.renew();
    this.pointerSender.resend();
    this.updateState({ state, ruleFile });
    this.updateAccess(told.access);
    for (const name of ['areas', 'labels', 'presentation', 'focus', 'presence', 'pulse', 'task'] as const)
      this.update(name, told[name]);
    this.updateRound(told.round);
    this.lastVote = ballot && vote !== null ? { ballotId: ballot.id, yes: vote } : null;
    this.updateBallot(ballot);
    this.addChat(told.chat);
    await renewed;
    await this.receiver.settled(true);
    if (welcomes !== this.welcomes || !this.transport.up) return;
    if (presentation && presentation.id === this.presentedId)
      this.transport.notify('resume-presenting', presentation.id);
    this.caughtUp = true;
    this.outbox.release();
    this.updateStatus();
    this.joining?.resolve();
    this.joining = null;
  }

  private lost(fault: Fault, final: boolean): void {
    // A join whose first frame is slow to come is tried again, with more patience.
    const joinFailed = this.joining !== null && !this.isSilent;
    this.caughtUp = this.isSilent = false;
    this.outbox.hold();
    this.updateBallot(null);
    if (this.pointers.length > 0) this.update('pointers', []);
    if (final || joinFailed) {
      this.closedBy = fault;
      this.leave();
      this.joining?.reject(fromFault(fault));
    } else this.updateStatus();
  }

  /** A large group is sent only the latest ballot, so one may follow another with no word of its end. */
  private updateBallot(ballot: Ballot | null): void {
    this.updateOwnVote(ballot);
    if (this.ballot && this.ballot.id !== ballot?.id) this.update('ballot', null);
    if (ballot) this.update('ballot', ballot);
  }

  private updateOwnVote(ballot: Ballot | null): void {
    const { lastVote } = this;
    const proposed = ballot !== null && ballot.proposer.id === this.self.id;
    const vote = lastVote && lastVote.ballotId === ballot?.id ? lastVote.yes : proposed || null;
    if (vote !== this.ownVote) this.update('ownVote', vote);
  }

  private updateRound(round: PublicRound | null): void {
    const seat = round?.seats.find(({ playerId }) => playerId === this.self.id && !this.self.spectator);
    this.update('round', round ? { ...round, zone: seat?.zone ?? null } : null);
  }

  private updateAccess(access: Access): void {
    const { name, role } = access;
    if (name !== this.self.name || role !== this.self.role) this.self = { ...this.self, name, role };
    this.watchId = access.watchId;
    this.update('access', access);
  }

  private addChat(lines: ChatLine[]): void {
    const lastId = this.chat.at(-1)?.id ?? 0;
    const fresh = lines.filter(({ id }) => id > lastId);
    if (fresh.length === 0) return;
    const deleted = new Set(fresh.flatMap(({ deletes }) => deletes ?? []));
    const stands = ({ id }: ChatLine): boolean => !deleted.has(id);
    this.chat = [...this.chat, ...fresh].filter(stands).slice(-KEPT_CHAT_LINES);
    this.emit('chat', fresh.filter(stands));
  }

  private updateStatus(): void {
    const status = this.caughtUp && !this.isSilent ? 'online' : 'offline';
    if (status !== this.status && this.status !== 'closed') this.update('status', status);
  }

  private update<Name extends Exclude<keyof RoomEvents, 'frame' | 'chat'>>(
    name: Name,
    value: RoomEvents[Name],
  ): void {
    Object.assign(this, { [name]: value });
    this.emit(name, value);
  }
}

function asListedIn({ players }: Presence, self: Self): Self {
  const { name, colour } = players.find(({ id }) => id === self.id) ?? self;
  return { ...self, name, colour };
}

/** Cuts text that is too long for the socket, to a length at which the server still refuses it with a clear message. */
function bounded(text: string, limit: number = LIMITS.chatLength): string {
  return typeof text === 'string' ? text.slice(0, limit + 1) : text;
}
