import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { Key, Tip } from '../common/icon-button.tsx';
import { BoardContext } from './board-view-model.ts';

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'class' | 'role'> {
  label: string;
  icon?: LucideIcon;
  /** A button's tooltip, or the small print under an item's label. */
  tip?: string;
  shortcut?: string;
  class?: string;
  /** On a page with a board, what it throws is shown. */
  run(): unknown;
}

function useAttempt(run: () => unknown): () => unknown {
  const page = useContext(BoardContext)?.page;
  return () => (page ? page.attempt(run) : run());
}

export function Button({ label, icon: Icon, tip, shortcut, run, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" {...rest} class={`button ${rest.class ?? ''}`} onClick={useAttempt(run)}>
      {Icon && <Icon />}
      <span>{label}</span>
      {tip && <Tip label={tip} shortcut={shortcut} />}
    </button>
  );
}

/** A line of a menu. A picture may be its child, in the place of an icon. */
export function Item({ label, icon: Icon, tip, shortcut, run, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" {...rest} class={`item ${rest.class ?? ''}`} onClick={useAttempt(run)}>
      {Icon ? <Icon /> : children}
      <span>
        {label} {tip && <small>{tip}</small>}
      </span>
      <Key shortcut={shortcut} />
    </button>
  );
}
