import { moderates } from '@colife/shared/protocol/permissions.ts';
import { CircleStop, Dices, type LucideIcon, Repeat, Table, UserPlus, Wrench } from 'lucide-preact';
import type { JSX } from 'preact';
import { Item } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { confirmation } from '../../common/confirmation.tsx';
import type { DialogContent } from '../../common/dialog.tsx';
import { GAME_DIALOG, openTemplate } from '../../features/host/game-settings.tsx';
import { Invitation } from '../../features/share/invitation.tsx';
import { Results } from './result-table.tsx';

export function PlayMenu(): JSX.Element {
  const room = useRoom();
  const { connection, page, self, address } = room;
  const isOn = connection.round !== null && connection.round.winners === null;
  const open = (content: DialogContent) => (): unknown => (page.dialog.value = content);
  const stop = confirmation({
    title: 'Stop the match?',
    text: 'The rounds that have been scored decide it. This round does not count.',
    verb: 'Stop',
    confirm: () => connection.stopMatch(),
  });
  const showTools = (): void => {
    page.dialog.value = null;
    page.showsTools.value = true;
  };
  const items: [isOffered: boolean, Icon: LucideIcon, label: string, run: () => unknown][] = [
    [address.route === 'r', UserPlus, 'Invite', open({ title: 'Invite', Body: Invitation })],
    [moderates(self.value), Table, 'Results', open({ title: 'Results', wide: true, Body: Results })],
    [moderates(self.value) && isOn, CircleStop, 'Stop the match…', open(stop)],
    [self.value.host && !isOn, Dices, 'Change the game…', open(GAME_DIALOG)],
    [self.value.host, Repeat, 'Use again in a new room', () => openTemplate(room)],
    [true, Wrench, 'All the tools: history, GIFs and settings', showTools],
  ];
  return (
    <div class="menu">
      {items.map(
        ([isOffered, Icon, label, run]) =>
          isOffered && <Item key={label} label={label} icon={Icon} run={run} />,
      )}
    </div>
  );
}
