// A command as a control. None shows to someone who may not use it.
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Switch } from '../common/fields.tsx';
import { IconButton, Key } from '../common/icon-button.tsx';
import { useBoardModel } from './board-view-model.ts';
import { type Command, isAllowed, shortcutOf } from './command.ts';
import { useRoomIfAny } from './room-view-model.ts';

interface CommandProps {
  command: Command;
  class?: string;
  children?: ComponentChildren;
}

function addsUp(command: Command): true | undefined {
  return command.addsUp || command.repeats || undefined;
}

export function CommandIcon({ command, ...rest }: CommandProps): JSX.Element | null {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  if (!isAllowed(command, model, room)) return null;
  return (
    <IconButton
      icon={command.icon as LucideIcon}
      label={command.label}
      shortcut={shortcutOf(command)}
      pressed={command.active?.(model)}
      addsUp={addsUp(command)}
      onClick={() => model.page.attempt(() => command.run(model, room))}
      {...rest}
    />
  );
}

/** A line of a menu: icon, label and key. */
export function CommandItem({ command }: CommandProps): JSX.Element | null {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  if (!isAllowed(command, model, room)) return null;
  const Icon = command.icon as LucideIcon;
  return (
    <button
      type="button"
      class="item"
      data-adds-up={addsUp(command)}
      onClick={() => model.page.attempt(() => command.run(model, room))}
    >
      <Icon />
      <span>{command.label}</span>
      <Key shortcut={shortcutOf(command)} />
    </button>
  );
}

export function CommandSwitch({ command, hint }: { command: Command; hint?: string }): JSX.Element {
  const [model, room] = [useBoardModel(), useRoomIfAny()];
  return (
    <Switch
      label={command.label}
      hint={hint}
      shortcut={shortcutOf(command)}
      on={command.active?.(model) ?? false}
      onChange={() => model.page.attempt(() => command.run(model, room))}
    />
  );
}
