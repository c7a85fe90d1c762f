import { alternativesTo } from '@colife/shared/protocol/alternatives.ts';
import type { Ballot } from '@colife/shared/protocol/model.ts';
import { mayTakePart, moderates, refusalToPropose } from '@colife/shared/protocol/permissions.ts';
import { workInWords } from '@colife/shared/protocol/wording.ts';
import { useSignal } from '@preact/signals';
import { Check, Gavel, Vote, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { shortcutOf } from '../../board/command.ts';
import { Notice } from '../../board/notice.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { Avatar } from '../../common/avatar.tsx';
import { IconButton, Tip } from '../../common/icon-button.tsx';
import { VOTE } from './index.ts';

const RESULT_MS = 4000;

const SAYS_WHAT_IT_DROPS = new Set(['revert', 'restart', 'replay']);

export function BallotCard(): JSX.Element {
  const ballot = useRoom().ballot.value;
  const latest = useRef(ballot);
  latest.current = ballot ?? latest.current;
  const shown = latest.current;
  const Card = ballot ? OpenBallot : Result;
  return <div aria-live="polite">{shown && <Card key={shown.id} ballot={shown} />}</div>;
}

/** It takes the card's place for a moment, once the room has recorded what came of the ballot. */
function Result({ ballot }: { ballot: Ballot }): JSX.Element | null {
  const result = useRoom().chat.value.findLast((line) => line.ballot?.id === ballot.id)?.ballot?.result;
  const isOver = useSignal(false);
  useEffect(() => {
    const timer = result && setTimeout(() => (isOver.value = true), RESULT_MS);
    return () => clearTimeout(timer);
  }, [result]);
  if (!result || isOver.value) return null;
  return (
    <Notice icon={Vote}>
      {ballot.title}: {result}
    </Notice>
  );
}

function OpenBallot({ ballot }: { ballot: Ballot }): JSX.Element {
  const room = useRoom();
  const { page, boardModel } = room;
  const { proposer, title, yes, no, voters, drops, quorum } = ballot;
  const self = room.self.value;
  const own = proposer.id === self.id;
  const cast = room.ownVote.value;
  const share = (votes: number): { width: string } => ({ width: `${(100 * votes) / Math.max(1, voters)}%` });
  return (
    <section class="bar ballot" aria-label="Ballot">
      <header>
        <Avatar player={proposer} />
        <div>
          <p>{own ? 'You propose' : `${proposer.name} proposes`}</p>
          <h2>{title}</h2>
          {ballot.effect && <p class="drops">{ballot.effect}</p>}
          {drops && !SAYS_WHAT_IT_DROPS.has(ballot.proposal.kind) && (
            <p class="drops">Drops {workInWords(drops)}</p>
          )}
        </div>
        <Countdown ballot={ballot} />
      </header>
      <div class="tally" aria-hidden="true">
        <span class="yes" style={share(yes)} />
        <span class="no" style={share(no)} />
      </div>
      <footer>
        <p>
          {yes} yes, {no} no, of {voters}
          {quorum !== undefined && quorum > yes && <small>Needs {quorum} yes</small>}
          {yes > voters / 2 && <small>A moderator may still say no</small>}
        </p>
        {moderates(self) && !own && (
          <IconButton icon={Gavel} label="Veto" onClick={() => page.attempt(() => room.connection.veto())} />
        )}
        {mayTakePart(self) &&
          [false, true].map((answer) => {
            const command = answer ? VOTE.yes : VOTE.no;
            return (
              <button
                key={command.label}
                type="button"
                class={answer && cast === null ? 'button primary' : 'button'}
                aria-pressed={cast === answer}
                onClick={() => page.attempt(() => command.run(boardModel, room))}
              >
                {answer ? <Check /> : <X />} {answer ? 'Yes' : 'No'}
                <Tip label={answer ? 'Vote yes' : 'Vote no'} shortcut={shortcutOf(command)} />
              </button>
            );
          })}
      </footer>
      <Alternatives ballot={ballot} />
    </section>
  );
}

/** Each ends this ballot, and opens its own. */
function Alternatives({ ballot }: { ballot: Ballot }): JSX.Element | null {
  const { boardModel, self, state } = useRoom();
  const allowed = alternativesTo(ballot, boardModel.board.picture.generation).filter(
    ({ kind }) => !refusalToPropose(self.value, state.value, kind),
  );
  if (allowed.length === 0) return null;
  return (
    <div class="instead">
      {allowed.map((proposal) => (
        <Button
          key={proposal.kind}
          label={proposal.kind === 'restart' ? 'Make this the start' : 'Replay with the edits'}
          tip="Propose this instead. It keeps the edits"
          run={() => boardModel.propose(proposal)}
        />
      ))}
    </div>
  );
}

function Countdown({ ballot }: { ballot: Ballot }): JSX.Element {
  const closesAt = useMemo(() => performance.now() + ballot.remainingMs, [ballot]);
  const tick = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => tick.value++, 250);
    return () => clearInterval(timer);
  }, []);
  tick.value;
  return (
    <span class="countdown" role="timer" aria-live="off">
      {Math.max(0, Math.ceil((closesAt - performance.now()) / 1000))} s
    </span>
  );
}
