// A command as a control. None shows to someone who may not use it.

import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Switch } from '../common/fields.tsx';
import { IconButton } from '../common/icon-button.tsx';
import { useBoardModel } from './board-view-model.ts';
import { Item } from './buttons.tsx';
import { type Command, isAllowed, shortcutOf } from './command.ts';
import { useRoomIfAny } from './room-view-model.ts';

interface CommandProps {
  command: Command;
  class?: string;
  children?: ComponentChildren;
}

/** What every kind of control takes from its command. Null if this person may not use it. */
function useControl(command: Command): { label: string; shortcut?: string; run(): unknown } | null {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  const run = (): unknown => model.page.attempt(() => command.run(model, room));
  return isAllowed(command, model, room)
    ? { label: command.label, shortcut: shortcutOf(command), run }
    : null;
}

function addsUp(command: Command): true | undefined {
  return command.addsUp || command.repeats || undefined;
}

export function CommandIcon({ command, ...rest }: CommandProps): JSX.Element | null {
  const [model, control] = [useBoardModel(), useControl(command)];
  if (!control) return null;
  const tip = command.term && `${command.label} (${command.term})`;
  const look = { icon: command.icon as LucideIcon, tip, pressed: command.active?.(model), ...rest };
  return <IconButton {...control} {...look} addsUp={addsUp(command)} onClick={control.run} />;
}

export function CommandItem({ command }: CommandProps): JSX.Element | null {
  const control = useControl(command);
  return (
    control && <Item {...control} icon={command.icon} tip={command.term} data-adds-up={addsUp(command)} />
  );
}

export function CommandSwitch({ command, hint }: { command: Command; hint?: string }): JSX.Element | null {
  const [model, control] = [useBoardModel(), useControl(command)];
  const smallPrint = [command.term, hint].filter(Boolean).join(': ');
  return (
    control && (
      <Switch {...control} hint={smallPrint} on={command.active?.(model) ?? false} onChange={control.run} />
    )
  );
}
