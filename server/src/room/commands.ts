// Which part of a room each command goes to. Each group is given only the parts that it needs.
import { checkView } from '@colife/shared/protocol/limits.ts';
import type { Landing, Player } from '@colife/shared/protocol/model.ts';
import type { Announcer } from '../feed/announcer.ts';
import type { Feed } from '../feed/feed.ts';
import type { PointerFeed } from '../feed/pointer-feed.ts';
import type { EditQueue } from './ledger/edit-queue.ts';
import type { Ledger } from './ledger/ledger.ts';
import { planSnapshot } from './ledger/plans.ts';
import type { ChatLog } from './people/chat-log.ts';
import type { Hosting } from './people/hosting.ts';
import type { Members } from './people/members.ts';
import type { Handlers, Session } from './people/session.ts';
import type { Reader } from './time/reader.ts';
import type { Reverts } from './time/reverts.ts';
import type { Proposals } from './voting/proposals.ts';
import type { Voting } from './voting/voting.ts';

export function viewCommands(
  feed: Feed,
  pointers: PointerFeed,
): Handlers<'view' | 'feed' | 'ack' | 'resync' | 'follow' | 'point'> {
  return {
    view({ viewer, playerId, spectator }, view) {
      checkView(view);
      const current = feed.watch(viewer, view);
      if (spectator) pointers.refresh();
      else pointers.update(playerId, viewer);
      return current;
    },
    feed({ viewer }, { mode, hidden }) {
      pointers.refresh();
      return feed.configure(viewer, mode, hidden);
    },
    ack({ viewer }, frames) {
      if (viewer.stalled) pointers.refresh();
      feed.acknowledge(viewer, frames);
    },
    resync: ({ viewer }) => feed.resync(viewer),
    follow({ viewer }, playerId) {
      viewer.following = playerId;
      pointers.refresh();
    },
    point: ({ playerId, viewer, mayDraw }, pointer) =>
      pointers.update(playerId, viewer, mayDraw ? pointer : { ...pointer, ghost: null }),
  };
}

export function readCommands(
  reader: Reader,
  { records }: Ledger,
): Handlers<'read' | 'identify' | 'graph' | 'history'> {
  return {
    read: (session, box) => session.query(() => reader.read(box)),
    identify: (session, box) => session.query(() => reader.identify(box)),
    graph: () => reader.graph(),
    history: (_, { limit = 100, ...query }) => records.edits.list({ limit, ...query }),
  };
}

export function editCommands(
  edits: EditQueue,
  reverts: Reverts,
  members: Members,
  feed: Feed,
): Handlers<'edit' | 'undo' | 'redo'> {
  function shown({ playerId, viewer }: Session, change: (author: Player) => Promise<Landing>): unknown {
    members.touch(playerId);
    return feed.showResult(viewer, 'edit', () => change(members.present(playerId)));
  }
  return {
    edit: (session, edit) => shown(session, (author) => edits.submit({ intent: 'edit', author, ...edit })),
    undo: (session) => shown(session, ({ id }) => reverts.withinGeneration('undo', id)),
    redo: (session) => shown(session, ({ id }) => reverts.withinGeneration('redo', id)),
  };
}

export function votingCommands(
  voting: Voting,
  proposals: Proposals,
  members: Members,
  feed: Feed,
  announcer: Announcer,
): Handlers<'propose' | 'vote'> {
  return {
    async propose(session, proposal) {
      const { viewer, playerId, host } = session;
      const proposer = { ...members.present(playerId), host };
      const outcome = await feed.showResult(viewer, 'proposal', () =>
        voting.propose(session, proposals.check(proposal, proposer)),
      );
      announcer.catchUp(viewer);
      return outcome;
    },
    vote: ({ playerId }, yes) => voting.vote(playerId, yes),
  };
}

export function chatCommands(
  chat: ChatLog,
  members: Members,
  announcer: Announcer,
): Handlers<'chat' | 'rename'> {
  return {
    chat({ playerId }, text) {
      const { name, colour } = members.present(playerId);
      members.touch(playerId);
      return chat.say({ name, colour }, text);
    },
    rename({ playerId }, name) {
      members.rename(playerId, name);
      announcer.announce('presence');
    },
  };
}

export function snapshotCommands(
  ledger: Ledger,
): Handlers<'snapshots' | 'save-snapshot' | 'delete-snapshot'> {
  const { snapshots } = ledger.records;
  return {
    snapshots: () => snapshots.list(),
    'save-snapshot': (_, name) =>
      ledger.inTurn(async (turn) => {
        const { info, changes } = await planSnapshot(ledger, name);
        await turn.commit({ changes });
        return info;
      }),
    'delete-snapshot': (_, id) => ledger.store({ kind: 'drop-snapshot', id: snapshots.find(id).id }),
  };
}

export function hostCommands(hosting: Hosting): Handlers<'configure' | 'remove-guest' | 'delete-room'> {
  return {
    configure: (_, changes) => hosting.configure(changes),
    'remove-guest': (_, playerId) => hosting.removeGuest(playerId),
    'delete-room': () => hosting.deleteRoom(),
  };
}
