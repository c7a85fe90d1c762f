import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';

export interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** The tooltip, if that is not the label. */
  tip?: string;
  /** Shown in the tooltip, such as "Ctrl+Z". */
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Quick clicks all count. Otherwise a double click is one click. */
  addsUp?: true;
  class?: string;
  onClick(): void;
  children?: ComponentChildren;
}

/** A square button that shows its label and key in a tooltip. */
export function IconButton({ icon: Icon, label, shortcut, pressed, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={`icon-button ${rest.class ?? ''}`}
      aria-label={label}
      aria-pressed={pressed}
      disabled={rest.disabled}
      data-adds-up={rest.addsUp}
      onClick={() => rest.onClick()}
    >
      <Icon />
      {rest.children}
      <Tip label={rest.tip ?? label} shortcut={shortcut} />
    </button>
  );
}

export function Tip({ label, shortcut }: { label: string; shortcut?: string }): JSX.Element {
  return (
    <span class="tip" aria-hidden="true">
      {label}
      <Key shortcut={shortcut} />
    </span>
  );
}

/** A reminder of a control's key, which is no part of its name. */
export function Key({ shortcut }: { shortcut?: string }): JSX.Element | null {
  return shortcut ? <span class="key" data-key={shortcut} aria-hidden="true" /> : null;
}
