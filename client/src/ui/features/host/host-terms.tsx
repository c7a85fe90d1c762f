import type { RoomSettings } from '@colife/shared/protocol/model.ts';
import { counted } from '@colife/shared/protocol/wording.ts';
import { RefreshCw } from 'lucide-preact';
import type { JSX } from 'preact';
import { Item } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { confirmation } from '../../common/confirmation.tsx';
import { Select } from '../../common/fields.tsx';
import { replaceHostKey } from '../../common/storage.ts';
import { HOST_LINK_DIALOG, SHARE_DIALOG } from '../share/index.ts';

const NEWCOMERS = {
  builder: 'Builders: draw freely',
  guest: 'Guests: draw a little at a time',
  muted: 'Muted: only watch',
};
const BALLOT_SECONDS = [5, 10, 20, 30, 60, 120];
const GUEST_CELLS = [20, 50, 200, 1000, 5000];

/** The host's settings for roles and ballots. Each shows only where it has an effect. */
export function PeopleSettings(): JSX.Element {
  const { connection, page, state, presence } = useRoom();
  const { newcomerRole, policy } = state.value;
  const change = (settings: Partial<RoomSettings>): Promise<void> =>
    page.attempt(() => connection.configure(settings));
  const amount = (
    setting: 'ballotSeconds' | 'guestCells',
    label: string,
    usual: number[],
    unit: string,
  ): JSX.Element => (
    <Select
      label={label}
      options={Object.fromEntries(
        [...usual, state.value[setting]].map((each) => [each, counted(each, unit)]),
      )}
      value={String(state.value[setting])}
      onChange={(to) => change({ [setting]: Number(to) })}
    />
  );
  const hasGuests = newcomerRole === 'guest' || presence.value.players.some(({ role }) => role === 'guest');
  return (
    <>
      {policy === 'vote' && amount('ballotSeconds', 'A ballot lasts', BALLOT_SECONDS, 'second')}
      <Select
        label="Newcomers are"
        options={NEWCOMERS}
        value={newcomerRole}
        onChange={(to) => change({ newcomerRole: to })}
      />
      {hasGuests && amount('guestCells', 'In a minute, a guest may change', GUEST_CELLS, 'cell')}
    </>
  );
}

const FEW_ADMITTED =
  'The old link will admit only those who are here or have been given a role, and nobody who is muted.';
const REPLACEMENTS = {
  player: { name: 'player', effect: FEW_ADMITTED, listing: 'open' },
  spectator: { name: 'spectator', effect: FEW_ADMITTED, listing: 'watch' },
  view: {
    name: 'embed',
    effect: 'Embeds and pictures with the old address will stop showing the room.',
    listing: null,
  },
  host: {
    name: 'host',
    effect: 'Every other browser that has the old link will be an ordinary player.',
    listing: null,
  },
};

export function ReplaceLink({ link }: { link: keyof typeof REPLACEMENTS }): JSX.Element {
  const room = useRoom();
  const { connection, page, state } = room;
  const { name, effect, listing } = REPLACEMENTS[link];
  const ask = (): void => {
    const isListed = state.value.listing === listing;
    page.dialog.value = confirmation({
      title: `Replace the ${name} link?`,
      text: `${effect}${isListed ? ' The lobby will show the new one to anyone, unless you unlist the room.' : ''}`,
      verb: 'Replace',
      confirm: async () => {
        const key = await connection.replaceLink(link);
        if (link === 'host') {
          replaceHostKey(room.address.id, key);
          // The panel shows the old link.
          page.panel.value = null;
        }
        page.dialog.value = link === 'host' ? HOST_LINK_DIALOG : SHARE_DIALOG;
      },
    });
  };
  return <Item label={`Replace the ${name} link…`} icon={RefreshCw} run={ask} />;
}
