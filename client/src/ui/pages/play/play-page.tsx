import { taskInWords } from '@colife/shared/game/task-in-words.ts';
import type { Round } from '@colife/shared/protocol/game.ts';
import { moderates } from '@colife/shared/protocol/permissions.ts';
import { useComputed, useSignal } from '@preact/signals';
import { Menu, MessageSquare, WifiOff } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { BoardContext } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { Notice } from '../../board/notice.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { Logo } from '../../common/brand.tsx';
import { forget, read } from '../../common/browser-store.ts';
import { DialogSlot } from '../../common/dialog.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { openTemplate } from '../../features/host/game-settings.tsx';
import { BallotCard } from '../../features/voting/ballot-card.tsx';
import { Messages } from '../../shell/notices.tsx';
import { BoardChat } from './board-chat.tsx';
import { STARTS_AT_ONCE } from './game-rooms.ts';
import { Gathering, OwnLook, StartButton } from './gathering.tsx';
import { MatchModel } from './match-model.ts';
import { Outcome } from './outcome.tsx';
import { PlacingSheet } from './placing-sheet.tsx';
import { PlayBoard } from './play-board.tsx';
import { PlayMenu } from './play-menu.tsx';
import { Results } from './result-table.tsx';
import { roundInWords, SeatList } from './seat-list.tsx';
import './play.css';

interface MatchProps {
  match: MatchModel;
  round: Round;
}

const HURRY_SECONDS = 5;

/** A room that has a game: the board, the clock, the score and little else. */
export function PlayPage(): JSX.Element | null {
  const room = useRoom();
  const { page, connection, state, status, ballot } = room;
  const match = useMemo(() => new MatchModel(room), []);
  const chats = useSignal(false);
  useLayoutEffect(() => {
    if (read(STARTS_AT_ONCE) === room.address.id) page.attempt(() => connection.propose({ kind: 'round' }));
    forget(STARTS_AT_ONCE);
    return () => match.dispose();
  }, []);
  const round = match.round.value;
  if (!match.game) return null;
  return (
    <BoardContext.Provider value={room.boardModel}>
      <main class="play" data-phase={round?.phase}>
        <header>
          <a class="icon-button" href="/" aria-label="Lobby">
            <Logo />
          </a>
          <h1>{round ? roundInWords(round, match.game.rounds) : match.isDuel ? 'Duel' : 'Challenge'}</h1>
          {round?.phase === 'placing' && <Clock match={match} />}
          <IconButton
            icon={MessageSquare}
            label="Chat"
            pressed={chats.value}
            onClick={() => (chats.value = !chats.value)}
          />
          <IconButton
            icon={Menu}
            label="Menu"
            onClick={() => (page.dialog.value = { title: state.value.name, Body: PlayMenu })}
          />
        </header>
        {round ? <MatchView match={match} round={round} /> : <Gathering match={match} />}
        <div class="over-stage">
          <div class="notices" role="status">
            {status.value === 'offline' && (
              <Notice icon={WifiOff} tone="problem">
                The connection is lost. Reconnecting…
              </Notice>
            )}
            {state.value.trouble && <p class="bar notice problem">{state.value.trouble}</p>}
            {ballot.value?.proposal.kind !== 'round' && <BallotCard />}
            <div class="notices" role="status">
              <Messages />
            </div>
          </div>
          <BoardChat isOpen={chats.value} />
        </div>
        <DialogSlot open={page.dialog} />
      </main>
    </BoardContext.Provider>
  );
}

function Clock({ match }: { match: MatchModel }): JSX.Element {
  const seconds = match.secondsLeft.value;
  return (
    <time role="timer" class={seconds <= HURRY_SECONDS ? 'hurry' : undefined}>
      {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, '0')}
    </time>
  );
}

function MatchView({ match, round }: MatchProps): JSX.Element {
  const { self, state } = useRoom();
  const draft = match.draft.value;
  const showsTable = !match.isDuel && round.results && moderates(self.value) && !round.zone;
  return (
    <>
      <div class="heading">
        {match.isDuel ? (
          <Scores match={match} round={round} />
        ) : (
          <p class="task">{state.value.brief || taskInWords(match.game)}</p>
        )}
      </div>
      {showsTable ? (
        <div class="stage sheet-like">
          <Results key={`${round.match} ${round.number}`} />
        </div>
      ) : (
        <div class="stage">
          <PlayBoard
            scene={match.scene}
            label={draft ? 'Your zone. Arrows move, and Space places.' : 'The board'}
            onTouch={draft ? (cell, isDrag) => draft.touch(cell, isDrag) : undefined}
            onRelease={() => match.send(false)}
          />
        </div>
      )}
      <div class="sheet">
        {draft ? (
          <PlacingSheet key={draft} match={match} draft={draft} />
        ) : (
          <WatchingSheet match={match} round={round} />
        )}
      </div>
    </>
  );
}

function Scores({ match, round }: MatchProps): JSX.Element {
  return <SeatList round={round} scores={match.picture.value.scores} ownId={match.seat.value?.playerId} />;
}

function WatchingSheet({ match, round }: MatchProps): JSX.Element {
  const room = useRoom();
  const { connection, self } = room;
  const { game, isDuel } = match;
  const { phase, winners, ready, seats } = round;
  const isTeacher = self.value.host && game.hostPlays === false;
  const isLate = !round.zone && !isTeacher && !self.value.spectator;
  const isSoon = !isDuel && round.number < game.rounds;
  return (
    <>
      {phase === 'placing' && (
        <>
          <h2>
            {ready.length} of {seats.length} are ready
          </h2>
          {moderates(self.value) && (
            <Button label="Close the round now" class="large" run={() => connection.closeRound()} />
          )}
          {!isDuel && <SeatList round={round} />}
        </>
      )}
      {phase === 'running' && <RunStatus match={match} round={round} />}
      {phase === 'over' && <Outcome match={match} round={round} />}
      {phase === 'over' && !winners && <p class="muted">The next round starts in {match.secondsLeft}…</p>}
      {isLate && !winners && (
        <p class="muted">You are watching, and will play in the next {isSoon ? 'round' : 'match'}.</p>
      )}
      {isLate && <OwnLook />}
      {winners && <StartButton label={isDuel ? 'Rematch' : 'Try again'} />}
      {winners && isTeacher && (
        <Button label="Use again in a new room" class="large" run={() => openTemplate(room)} />
      )}
    </>
  );
}

function RunStatus({ match, round }: MatchProps): JSX.Element {
  const { generations } = match.game;
  const { state } = useRoom();
  const done = useComputed(() => match.picture.value.generation).value - state.value.start;
  const share = match.isDuel ? done / generations - (round.number - 1) : done / generations;
  return (
    <>
      <h2>{share < 1 ? 'Running…' : 'Scoring…'}</h2>
      <progress aria-label="Generations" value={share} />
    </>
  );
}
