// Before a match and after it: who is here, and the button that starts one.

import { taskInWords } from '@colife/shared/game/task-in-words.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { mayTakePart, refusalToPropose } from '@colife/shared/protocol/permissions.ts';
import type { JSX } from 'preact';
import { hasCode, problem } from '../../../tools/notify.ts';
import { COLOUR_NAMES, playerColour } from '../../../view/palette.ts';
import { Button } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { Field } from '../../common/fields.tsx';
import { rememberColour, rememberName } from '../../common/storage.ts';
import { counted } from '../../common/wording.ts';
import { Invitation } from '../../features/share/invitation.tsx';
import type { MatchModel } from './match-model.ts';

export function Gathering({ match }: { match: MatchModel }): JSX.Element {
  const { state, presence, self, address } = useRoom();
  const { game, isDuel } = match;
  const { players } = presence.value;
  const entrants = players.filter(
    ({ host, role }) => role !== 'muted' && (game.hostPlays !== false || !host),
  );
  const isAlone = isDuel && new Set(entrants.map(({ colour }) => colour)).size === 1;
  return (
    <>
      <div class="stage sheet-like">
        <div class="stack">
          <h2>{state.value.name}</h2>
          {state.value.brief && <p class="task">{state.value.brief}</p>}
          <p class="muted">
            {taskInWords(game)} {counted(game.rounds, 'round')} of {counted(game.seconds, 'second')}.
          </p>
          {!isDuel && self.value.host && <Invitation />}
          <h3>{counted(entrants.length, 'player')} here</h3>
          <ul class="seat-list" aria-label="Players">
            {entrants.map(({ id, name, colour }) => (
              <li
                key={id}
                class={id === self.value.id ? 'own' : undefined}
                style={{ '--seat': playerColour(colour).fill }}
              >
                <span>{name}</span>
              </li>
            ))}
          </ul>
          {address.route === 'r' && isDuel && <Invitation />}
        </div>
      </div>
      <div class="sheet">
        {entrants.some(({ id }) => id === self.value.id) && <OwnLook picksColour={isDuel} />}
        <StartButton label={isAlone ? 'Play the computer' : 'Start'} />
      </div>
    </>
  );
}

export function OwnLook({ picksColour = false }: { picksColour?: boolean }): JSX.Element | null {
  const { connection, page, self, presence, address } = useRoom();
  if (!mayTakePart(self.value)) return null;
  const own = presence.value.players.find(({ id }) => id === self.value.id)?.colour;
  const rename = (name: string): Promise<void> =>
    page.attempt(() => connection.rename(name).then(() => rememberName(name.trim())));
  const pick = (colour: number): Promise<void> =>
    page.attempt(() => connection.pickColour(colour).then(() => rememberColour(address.id, colour)));
  return (
    <>
      <Field
        label="Your name"
        initial={self.value.name}
        maxLength={LIMITS.nameLength}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(event) => rename(event.currentTarget.value)}
      />
      {picksColour && (
        <fieldset class="field">
          <legend>Your colour. Share one to be a team.</legend>
          <div class="colour-choice">
            {COLOUR_NAMES.map((name, colour) => (
              <button
                key={name}
                type="button"
                aria-label={name}
                aria-pressed={colour === own}
                style={{ background: playerColour(colour).fill }}
                onClick={() => pick(colour)}
              />
            ))}
          </div>
        </fieldset>
      )}
    </>
  );
}

/** Where the room votes, pressing it is a yes. */
export function StartButton({ label }: { label: string }): JSX.Element {
  const { connection, page, state, self, ballot, ownVote } = useRoom();
  if (refusalToPropose(self.value, state.value, 'round'))
    return <p class="muted">Waiting for {self.value.spectator ? 'the players' : 'the host'} to start…</p>;
  const asked = ballot.value?.proposal.kind === 'round' ? ballot.value : null;
  const start = (): Promise<unknown> =>
    connection.propose({ kind: 'round' }).catch((error) => {
      // Someone else was a moment quicker.
      if (!hasCode(error, 'locked')) page.notify(problem(error));
    });
  return (
    <>
      {asked && (
        <p class="muted" role="status">
          {asked.yes} of {asked.voters} want to start.
        </p>
      )}
      <Button label={label} class="primary large" disabled={Boolean(asked && ownVote.value)} run={start} />
    </>
  );
}
