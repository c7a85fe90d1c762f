// What a view id shows of a room: no chat, and nothing about people. Each topic and each field of the
// state is named here, so a new one does not compile until someone has decided whether it is shown.
import type { RoomState } from '@colife/shared/protocol/model.ts';
import type { Topics } from '../announcer.ts';

function bareState(state: RoomState): RoomState {
  return {
    name: state.name,
    brief: state.brief,
    policy: state.policy,
    listing: state.listing,
    locked: state.locked,
    keepRunning: state.keepRunning,
    colours: state.colours,
    newcomerRole: state.newcomerRole,
    guestCells: state.guestCells,
    ballotSeconds: state.ballotSeconds,
    rule: state.rule,
    size: state.size,
    wrap: state.wrap,
    running: state.running,
    speed: state.speed,
    timeline: state.timeline,
    start: state.start,
    pastDropped: state.pastDropped,
    futureEnd: state.futureEnd,
    notes: { name: null, author: null, comments: [] },
    repeat: null,
    snapshotsVersion: 0,
    trouble: null,
  };
}

export function bareTopics(topics: Topics): Topics {
  return {
    state: () => bareState(topics.state()),
    pulse: topics.pulse,
    presence: () => ({ players: [], playerCount: topics.presence().playerCount }),
    ballot: () => null,
    task: () => null,
    labels: () => topics.labels().map(({ by: _, ...label }) => label),
    areas: () => ({ list: [], plots: null }),
    presentation() {
      const presentation = topics.presentation();
      return presentation && { id: presentation.id, view: presentation.view, playerId: '', name: '' };
    },
  };
}
