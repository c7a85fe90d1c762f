// What a view id shows of a room: no chat, and nothing about people. Each topic and each field of the
// state is named here, so a new one does not compile until someone has decided whether it is shown.
import type { PublicRound } from '@colife/shared/protocol/game.ts';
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
    game: state.game,
    newcomerRole: state.newcomerRole,
    guestCells: state.guestCells,
    ballotSeconds: state.ballotSeconds,
    whenSettled: state.whenSettled,
    settled: state.settled,
    chronicledAt: state.chronicledAt,
    rule: state.rule,
    ruleFile: state.ruleFile,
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
    shelfVersion: 0,
    trouble: null,
  };
}

/** A player is known only by the number of their seat. */
function bareRound(round: PublicRound): PublicRound {
  const numbers = new Map(round.seats.map(({ playerId }, at) => [playerId, `${at + 1}`]));
  const numberOf = (playerId: string): string => numbers.get(playerId) as string;
  return {
    match: round.match,
    number: round.number,
    phase: round.phase,
    remainingMs: round.remainingMs,
    arena: round.arena,
    ready: round.ready.map(numberOf),
    winners: round.winners?.map(numberOf) ?? null,
    results: round.results?.map((result) => ({ ...result, playerId: numberOf(result.playerId) })) ?? null,
    seats: round.seats.map((seat) => {
      const playerId = numberOf(seat.playerId);
      return { ...seat, playerId, name: seat.computer ? seat.name : `Player ${playerId}` };
    }),
  };
}

export function bareTopics(topics: Topics): Topics {
  return {
    state: () => bareState(topics.state()),
    ruleFile: topics.ruleFile,
    pulse: topics.pulse,
    focus: topics.focus,
    presence: () => ({ players: [], playerCount: topics.presence().playerCount }),
    round() {
      const round = topics.round();
      return round && bareRound(round);
    },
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
