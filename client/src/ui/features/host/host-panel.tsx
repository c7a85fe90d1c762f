import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { parseRule } from '@colife/shared/rule/rule.ts';
import { isPlainRule } from '@colife/shared/rule/rule-facts.ts';
import { Dices, Repeat, Trash2, UserX } from 'lucide-preact';
import type { JSX } from 'preact';
import { Item } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { confirmation } from '../../common/confirmation.tsx';
import { Field, Select, SettingForm, Submit, Switch } from '../../common/fields.tsx';
import { DELETION_WARNING, LISTINGS, POLICIES } from '../../common/wording.ts';
import { CHAT_PANEL } from '../chat/index.ts';
import { HostLink } from '../share/index.ts';
import { GAME_DIALOG, openTemplate } from './game-settings.tsx';
import { PeopleSettings, ReplaceLink } from './host-terms.tsx';
import { BriefForm, WhenSettledChoice } from './watching-settings.tsx';

export function HostPanel(): JSX.Element {
  const room = useRoom();
  const { connection, page, state } = room;
  const { name, policy, listing, locked, keepRunning, colours } = state.value;
  const change = (settings: Partial<RoomSettings>): Promise<void> =>
    page.attempt(() => connection.configure(settings));
  const askToDelete = (): void => {
    page.dialog.value = confirmation({
      title: `Delete “${name}”?`,
      text: DELETION_WARNING,
      verb: 'Delete',
      confirm: () => connection.deleteRoom(),
    });
  };
  return (
    <>
      <div class="stack">
        <SettingForm onSubmit={(answers) => connection.configure({ name: answers.text('name') })}>
          <Field label="Room name" name="name" initial={name} maxLength={LIMITS.titleLength} />
          <Submit label="Rename" />
        </SettingForm>
        <BriefForm />
        <Select
          label="Who may run and rewind"
          options={POLICIES}
          value={policy}
          onChange={(to) => change({ policy: to })}
        />
        <WhenSettledChoice />
        <PeopleSettings />
        <Select
          label="In the lobby"
          options={LISTINGS}
          value={listing}
          onChange={(to) => change({ listing: to })}
        />
      </div>
      <div class="menu">
        <Switch
          label="Lock drawing"
          hint="Only you and moderators may draw"
          on={locked}
          onChange={(on) => change({ locked: on })}
        />
        {isPlainRule(parseRule(state.value.rule)) && (
          <Switch
            label="Colours"
            hint="Cells take the colour of whoever draws them, and pass it on"
            on={colours}
            onChange={(on) => change({ colours: on })}
          />
        )}
        <Switch
          label="Keep running"
          hint="Also when nobody is watching"
          on={keepRunning}
          onChange={(on) => change({ keepRunning: on })}
        />
      </div>
      <section>
        <HostLink />
      </section>
      <section class="menu">
        <Item label="Set a game or a challenge…" icon={Dices} run={() => (page.dialog.value = GAME_DIALOG)} />
        <Item label="Use again in a new room" icon={Repeat} run={() => openTemplate(room)} />
        <Item label="Remove someone…" icon={UserX} run={() => page.togglePanel(CHAT_PANEL)} />
        <ReplaceLink link="player" />
        <ReplaceLink link="spectator" />
        <ReplaceLink link="view" />
        <ReplaceLink link="host" />
        <Item label="Delete the room…" icon={Trash2} class="danger" run={askToDelete} />
      </section>
    </>
  );
}
