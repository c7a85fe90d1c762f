// Which part of a room each command goes to.

import { checkView } from '@colife/shared/protocol/limits.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import type { Announcer } from '../feed/announcer.ts';
import type { Feed } from '../feed/feed.ts';
import { emptyHanded, type PointerFeed } from '../feed/pointer-feed.ts';
import type { EditQueue } from './ledger/edit-queue.ts';
import { keepPresent } from './ledger/keeping.ts';
import type { Ledger } from './ledger/ledger.ts';
import type { Referee } from './match/referee.ts';
import type { Hosting } from './people/hosting.ts';
import type { People } from './people/people.ts';
import type { Handlers } from './people/session.ts';
import type { Story } from './story/story.ts';
import type { Reader } from './time/reader.ts';
import type { Proposals } from './voting/proposals.ts';
import type { RuleIntake } from './voting/rule-intake.ts';
import type { Voting } from './voting/voting.ts';

interface Parts {
  announcer: Announcer;
  edits: EditQueue;
  feed: Feed;
  hosting: Hosting;
  ledger: Ledger;
  people: People;
  pointers: PointerFeed;
  proposals: Proposals;
  reader: Reader;
  referee: Referee;
  rules: RuleIntake;
  story: Story;
  voting: Voting;
}

const KIND_OF_LINK = { host: 'host', player: 'room', spectator: 'watch', view: 'view' } as const;

export function commandHandlers(parts: Parts): Handlers {
  const { announcer, edits, feed, hosting, ledger, people, pointers } = parts;
  const { proposals, reader, referee, rules, story, voting } = parts;
  const { areas, labels, members, moderation, presenter, rights, shelf } = people;
  const { snapshots } = ledger.records;
  return {
    view(session, view) {
      const { viewer, playerId, spectator } = session;
      checkView(view);
      const current = feed.watch(viewer, view);
      if (spectator) pointers.refresh();
      else pointers.update(playerId, viewer);
      presenter.viewChanged(session);
      return current;
    },
    present: (session, on) => (on ? presenter.start(session) : presenter.end()),
    'resume-presenting': (session, id) => presenter.resume(session, id),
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
    point({ playerId, viewer, mayDraw }, pointer) {
      // In a match, even a cursor would give an entry away.
      const shown = rights.isMatchOn ? { cursor: null, selection: null, ghost: null } : pointer;
      pointers.update(playerId, viewer, mayDraw ? shown : emptyHanded(shown));
    },

    read: (session, box) => session.query(() => reader.read(box)),
    identify: (session, box) => session.query(() => reader.identify(box)),
    graph: () => reader.graph(),
    history: (_, { limit = 100, ...query }) =>
      ledger.records.edits.list({ limit, ...query }).map((entry) => {
        const name = entry.author && members.latestName(entry.author.id);
        return name && name !== entry.author?.name ? { ...entry, renamedTo: name } : entry;
      }),

    chronicle: () => story.entries(),
    soups: () => story.channel.census,

    edit(session, edit) {
      const { playerId, viewer } = session;
      members.touch(playerId);
      const request = { intent: 'edit', author: members.present(playerId), ...edit } as const;
      return feed.showResult(viewer, 'edit', () => edits.submit(request, rights.editGuard(session)));
    },

    async propose(session, asked, asJob) {
      const needsReading = asked.kind === 'rule' && rules.mayBeFile(asked.rule);
      if (needsReading) rights.pastGuard(session).checkKind('rule');
      const proposal = needsReading
        ? { ...asked, rule: await session.query(() => asJob((job) => rules.read(asked.rule, job))) }
        : asked;
      const { viewer, playerId, host } = session;
      const proposer = { ...members.present(playerId), host };
      const outcome = await feed.showResult(viewer, 'proposal', () =>
        voting.propose(session, proposals.check(proposal, proposer, rights.pastGuard(session))),
      );
      announcer.catchUp(viewer);
      return outcome;
    },
    vote: ({ playerId }, { yes, ballotId }) => voting.vote(playerId, yes, ballotId),
    veto: () => voting.veto(),

    async enter({ playerId, viewer }, entry) {
      await referee.enter(playerId, entry);
      announcer.catchUp(viewer);
    },
    entry: ({ playerId }) => referee.entryOf(playerId),
    results: (_, match) => referee.records.table(match ?? undefined),
    'close-round': () => referee.closeRound(),
    'stop-match': () => referee.stopMatch(),

    chat({ playerId }, text) {
      const { id, name, colour } = members.present(playerId);
      members.touch(playerId);
      return people.chat.say({ author: { id, name, colour }, text });
    },
    rename: ({ playerId }, name) => people.rename(playerId, name),
    'pick-colour': ({ playerId }, colour) => people.pickColour(playerId, colour),

    snapshots: () => snapshots.list(),
    'save-snapshot'({ playerId, host }, name) {
      const by = { ...members.present(playerId), host };
      return ledger.inTurn(async (turn) => {
        const { snapshot, changes } = await keepPresent(ledger, name, by);
        await turn.commit({ changes });
        return snapshot;
      });
    },
    'delete-snapshot': (_, id) => ledger.store({ kind: 'drop-snapshot', id: snapshots.find(id).id }),

    people: (_, search) => moderation.lists(search ?? ''),
    neighbours: (_, playerId) => moderation.neighboursOf(playerId),
    'set-role': (session, { role, ...subject }) => moderation.setRole(session, subject, role),
    'remove-guest': async (session, subject) => void (await moderation.remove(session, subject)),
    'let-back': (_, playerId) => moderation.letBack(playerId),
    'remove-vandal'(session, subject) {
      rights.checkNoMatch();
      return feed.showResult(session.viewer, 'proposal', () => moderation.removeVandal(session, subject));
    },

    'ask-to-play': (session, name) => people.askToPlay(session, name),
    invite: (_, playerId) => people.invite(playerId),
    decline: (_, playerId) => people.playRequests.decline(playerId),

    protect: (_, { box, playerIds }) => areas.protect(box, playerIds),
    unprotect: (_, id) => areas.unprotect(id),
    plots: (_, first) => areas.layOutPlots(first),
    relabel(session, change) {
      // A label could cover a rival's zone.
      if (!moderates(session)) rights.checkNoMatch();
      return labels.change(session, members.present(session.playerId), change);
    },

    shelf: () => shelf.pieces,
    shelve: (session, piece) => shelf.add(session, members.present(session.playerId), piece),
    unshelve: (session, id) => shelf.remove(session, id),

    configure: (_, changes) => hosting.configure(changes),
    'replace-link': (session, link) => people.replaceLink(session, KIND_OF_LINK[link]),
    'delete-room': () => hosting.deleteRoom(),
  };
}
