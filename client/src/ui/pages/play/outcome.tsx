// What a round, or the match, has come to.
import type { Round, RoundResult } from '@colife/shared/protocol/game.ts';
import { namesInWords } from '@colife/shared/protocol/wording.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { CircleCheck, CircleX, Trophy } from 'lucide-preact';
import type { JSX } from 'preact';
import type { MatchModel } from './match-model.ts';

export function Outcome({ match, round }: { match: MatchModel; round: Round }): JSX.Element {
  const ownId = match.seat.value?.playerId;
  const { seats, results, winners } = round;
  const own = results?.find(({ playerId }) => playerId === ownId);
  if (!match.isDuel) {
    if (!results) return <p class="muted">The round was stopped.</p>;
    const solved = results.filter(({ met }) => met).length;
    const place = own?.met && own.score > 1 && 1 + results.filter(({ score }) => score > own.score).length;
    return (
      <>
        {own && <Verdict {...own} />}
        <p class="muted">
          {solved} of {results.length} met the goal.
          {place && ` Your score of ${grouped(own.score)} is in place ${place}.`}
        </p>
      </>
    );
  }
  const best = winners ?? results?.filter(({ met }) => met).map(({ playerId }) => playerId) ?? [];
  const leaders = seats.filter(({ playerId }) => best.includes(playerId));
  const names = leaders.map(({ playerId, name }) => (playerId === ownId ? 'You' : name));
  const isDraw = new Set(leaders.map(({ colour }) => colour)).size !== 1;
  const verb = names.length > 1 || best[0] === ownId ? 'win' : 'wins';
  const what = winners ? 'the match' : `round ${round.number}`;
  const totals = [...new Map(seats.map(({ colour, total }) => [colour, total])).values()].sort(
    (a, b) => b - a,
  );
  return (
    <div class="verdict" role="status">
      {winners && <Trophy class="won" />}
      <div>
        <h2>{isDraw ? 'A draw' : `${namesInWords(names, names.length)} ${verb} ${what}`}</h2>
        <p class="muted">
          {winners
            ? totals.map(grouped).join(' to ')
            : own && `You score ${grouped(own.score)}. Your cells stay on the board.`}
        </p>
      </div>
    </div>
  );
}

export function Verdict({ met, why }: Pick<RoundResult, 'met' | 'why'>): JSX.Element {
  return (
    <div class="verdict" role="status">
      {met ? <CircleCheck class="met" /> : <CircleX class="missed" />}
      <div>
        <h2>{met ? 'Solved' : 'Not yet'}</h2>
        <p>It {why}.</p>
      </div>
    </div>
  );
}
