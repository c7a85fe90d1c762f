import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { PeopleLists as Lists, Person } from '@colife/shared/protocol/people.ts';
import { useSignal } from '@preact/signals';
import { UserX } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { Avatar } from '../../common/avatar.tsx';
import { Select } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { ROLE_NAMES } from '../../common/wording.ts';
import { removalDialog } from './removal.tsx';
import './people.css';

const REFRESH_MS = 2000;
/** With fewer people than this, all are in sight. */
const SEARCH_FROM = 10;
const { moderator: _, ...LESSER_ROLES } = ROLE_NAMES;

/** Everyone whom a host or moderator can act on: here, away, watching or removed. */
export function PeopleLists(): JSX.Element {
  const { connection, page, self } = useRoom();
  const lists = useSignal<Lists | null>(null);
  const search = useSignal('');
  const refresh = async (): Promise<void> => {
    const asked = search.value;
    // Without a connection, the lists stay as they were.
    const answer = await connection.people(asked).catch(() => lists.value);
    if (asked === search.value) lists.value = answer;
  };
  useEffect(() => {
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [search.value]);
  if (!lists.value) return <p class="hint">Loading…</p>;

  const { players, away, spectators, removed } = lists.value;
  const { host } = self.value;
  const act = (action: () => Promise<void>): Promise<void> => page.attempt(action).then(refresh);
  const count = players.length + away.length + spectators.length + removed.length;
  const controls = (person: Person): ComponentChildren =>
    person.role === 'moderator' && !host ? (
      <span class="tag">Moderator</span>
    ) : (
      <>
        <Select
          label={`Role of ${person.name}`}
          options={(host ? ROLE_NAMES : LESSER_ROLES) as typeof ROLE_NAMES}
          value={person.role}
          onChange={(role) => act(() => connection.setRole(person.id, role))}
        />
        <IconButton
          icon={UserX}
          label={`Remove ${person.name}`}
          onClick={() => (page.dialog.value = removalDialog(person))}
        />
      </>
    );
  const button = (verb: string, label: string, action: () => Promise<void>): JSX.Element => (
    <Button label={verb} aria-label={label} run={() => act(action)} />
  );
  return (
    <div class="stack">
      <p class="hint">
        A builder draws freely, a guest a little at a time, and the muted only watch. A moderator keeps order
        with the host.
      </p>
      {(count >= SEARCH_FROM || search.value !== '') && (
        <input
          type="search"
          aria-label="Find a name"
          placeholder="Find a name"
          maxLength={LIMITS.nameLength}
          onInput={({ currentTarget }) => (search.value = currentTarget.value.trim())}
        />
      )}
      {count === 0 && (
        <p class="empty">{search.value ? 'Nobody has that name.' : 'Nobody else has been here.'}</p>
      )}
      <List title="Here" people={players} controls={controls} />
      <List title="Away" people={away} controls={controls} />
      <List
        title="Watching"
        people={host ? spectators : []}
        controls={({ id, name, invited }) =>
          invited ? (
            <span class="tag">Invited</span>
          ) : (
            button('Invite to play', `Invite to play: ${name}`, () => connection.invite(id))
          )
        }
      />
      <List
        title="Removed"
        people={removed}
        controls={({ id, name }) => button('Let back', `Let back: ${name}`, () => connection.letBack(id))}
      />
    </div>
  );
}

interface ListProps<Listed> {
  title: string;
  people: Listed[];
  controls(person: Listed): ComponentChildren;
}

function List<Listed extends Person>({ title, people, controls }: ListProps<Listed>): JSX.Element | null {
  if (people.length === 0) return null;
  return (
    <section class="people-list" aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {people.map((person) => (
          <li key={person.id}>
            <Avatar player={person} />
            <span class="name">{person.name}</span>
            {controls(person)}
          </li>
        ))}
      </ul>
      {people.length === LIMITS.listedPlayers && <p class="hint">Find others by their name.</p>}
    </section>
  );
}
