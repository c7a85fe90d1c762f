import type { Command, CommandName } from '@colife/shared/protocol/commands.ts';
import { checkView } from '@colife/shared/protocol/limits.ts';
import type { Landing, Outcome, Player, Proposal } from '@colife/shared/protocol/model.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import type { Announcer } from '../feed/announcer.ts';
import type { Feed } from '../feed/feed.ts';
import type { PointerFeed } from '../feed/pointer-feed.ts';
import type { Viewer } from '../feed/viewer.ts';
import type { EditRequest } from '../universe/edit-request.ts';
import type { Assembly } from './assembly.ts';
import type { ChatLog } from './chat-log.ts';
import type { Hosting } from './hosting.ts';
import type { Members } from './members.ts';
import { draftMotion, type MotionTools } from './motions.ts';
import type { Reader } from './reader.ts';

/** Who a connection is, once the room has agreed to let it in. */
export interface Admission {
  playerId: string;
  name: string | undefined;
  spectator: boolean;
  host: boolean;
}

/** The parts of a room that commands reach. */
export interface RoomParts extends MotionTools {
  feed: Feed;
  pointers: PointerFeed;
  members: Members;
  assembly: Assembly;
  chat: ChatLog;
  hosting: Hosting;
  reader: Reader;
  announcer: Announcer;
}

type Rank = 'anyone' | 'player' | 'drawer' | 'host';

/** Every command must be listed here, so a new one cannot be left open by mistake. */
const RANK_NEEDED: Record<CommandName, Rank> = {
  view: 'anyone',
  feed: 'anyone',
  ack: 'anyone',
  resync: 'anyone',
  follow: 'anyone',
  read: 'anyone',
  identify: 'anyone',
  graph: 'anyone',
  snapshots: 'anyone',
  point: 'player',
  propose: 'player',
  vote: 'player',
  chat: 'player',
  rename: 'player',
  'save-snapshot': 'player',
  edit: 'drawer',
  undo: 'drawer',
  redo: 'drawer',
  configure: 'host',
  'remove-guest': 'host',
  'delete-snapshot': 'host',
  'delete-room': 'host',
};

/** One connection's dealings with a room. */
export class Session {
  readonly playerId: string;
  readonly spectator: boolean;
  readonly host: boolean;
  private readonly queries = new Turns();
  private left = false;

  constructor(
    admission: Admission,
    readonly viewer: Viewer,
    private readonly parts: RoomParts,
    private readonly onLeave: () => void,
  ) {
    ({ playerId: this.playerId, spectator: this.spectator, host: this.host } = admission);
  }

  async handle(command: Command): Promise<unknown> {
    this.authorise(RANK_NEEDED[command.name]);
    return (await this.carryOut(command)) ?? null;
  }

  leave(): void {
    if (this.left) return;
    this.left = true;
    this.onLeave();
  }

  private get player(): Player {
    const player = this.parts.members.player(this.playerId);
    if (!player) throw gone();
    return player;
  }

  private get mayDraw(): boolean {
    return this.host || !this.parts.hosting.settings.locked;
  }

  private authorise(rank: Rank): void {
    if (this.left) throw gone();
    if (rank === 'anyone') return;
    if (this.spectator) throw new Refusal('spectator', 'Spectators can only watch.');
    if (rank === 'drawer' && !this.mayDraw) throw new Refusal('locked', 'The host has locked drawing.');
    if (rank === 'host' && !this.host) throw new Refusal('forbidden', 'Only the host can do that.');
  }

  private carryOut({ name, payload }: Command): unknown {
    const { viewer, playerId, parts } = this;
    const { feed, pointers, hosting, reader } = parts;
    switch (name) {
      case 'view': {
        checkView(payload);
        const current = feed.watch(viewer, payload);
        if (this.spectator) pointers.refresh();
        else pointers.update(playerId, viewer);
        return current;
      }
      case 'feed':
        pointers.refresh();
        return feed.configure(viewer, payload.mode, payload.hidden);
      case 'ack':
        if (viewer.stalled) pointers.refresh();
        return feed.acknowledge(viewer, payload);
      case 'resync':
        return feed.resync(viewer);
      case 'follow':
        viewer.following = payload;
        return pointers.refresh();
      case 'point':
        return pointers.update(playerId, viewer, this.mayDraw ? payload : { ...payload, ghost: null });
      case 'read':
        return this.query(() => reader.read(payload));
      case 'identify':
        return this.query(() => reader.identify(payload));
      case 'graph':
        return reader.graph();
      case 'snapshots':
        return parts.stage.archive.shelf.list();
      case 'edit':
        return this.edit({ intent: 'edit', author: playerId, ...payload });
      case 'undo':
      case 'redo':
        return this.edit({ intent: name, author: playerId });
      case 'propose':
        return this.propose(payload);
      case 'vote':
        return parts.assembly.vote(playerId, payload);
      case 'chat':
        return parts.chat.say({ name: this.player.name, colour: this.player.colour }, payload);
      case 'rename':
        parts.members.rename(playerId, payload);
        return parts.announcer.announce('presence');
      case 'save-snapshot':
        return parts.moves.saveSnapshot(payload);
      case 'delete-snapshot':
        return hosting.deleteSnapshot(payload);
      case 'configure':
        return hosting.configure(payload);
      case 'remove-guest':
        return hosting.removeGuest(payload);
      case 'delete-room':
        return hosting.deleteRoom();
    }
  }

  /** One at a time for each connection, and none for one that has gone. */
  private query<Value>(job: () => Promise<Value>): Promise<Value> {
    return this.queries.take(() => (this.left ? Promise.reject(gone()) : job()));
  }

  private async propose(proposal: Proposal): Promise<Outcome> {
    const { parts } = this;
    const outcome = await this.shown(
      parts.assembly.propose(this.player, this.host, draftMotion(proposal, parts)),
    );
    parts.announcer.catchUp(this.viewer);
    return outcome;
  }

  private edit(request: EditRequest): Promise<Landing> {
    this.parts.members.touch(this.playerId);
    return this.shown(this.parts.edits.submit(request));
  }

  /** The caller gets the frame that shows the result before it gets the answer. */
  private async shown<Value>(change: Promise<Value>): Promise<Value> {
    const value = await change;
    await this.parts.feed.catchUp(this.viewer);
    return value;
  }
}

function gone(): Refusal {
  return new Refusal('unavailable', 'You are no longer in the room.');
}
