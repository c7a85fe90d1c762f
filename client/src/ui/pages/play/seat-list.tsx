import type { PublicRound } from '@colife/shared/protocol/game.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { Check } from 'lucide-preact';
import type { JSX } from 'preact';
import { playerColour } from '../../../view/palette.ts';
import './seat-list.css';

interface SeatListProps {
  round: PublicRound;
  /** The live cells of each colour, in a duel. */
  scores?: number[];
  ownId?: string;
}

/** The scoreboard: each player's total, what this round is adding to it, and who is ready. */
export function SeatList({ round, scores, ownId }: SeatListProps): JSX.Element {
  const { seats, phase, ready } = round;
  return (
    <ul class="seat-list" aria-label="Scores">
      {seats.map(({ playerId, name, colour, total }) => {
        return (
          <li
            key={playerId}
            class={playerId === ownId ? 'own' : undefined}
            style={{ '--seat': playerColour(colour).fill }}
          >
            <span>{name}</span>
            {phase === 'placing' && ready.includes(playerId) && <Check role="img" aria-label="Ready" />}
            {scores && (
              <b>
                {grouped(total)}
                {phase === 'running' && <small> +{grouped(scores[colour])}</small>}
              </b>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function roundInWords({ number, winners }: PublicRound, rounds: number): string {
  if (winners) return 'Final result';
  return rounds > 1 ? `Round ${number} of ${rounds}` : 'One round';
}
