import type { ComponentChildren, JSX } from 'preact';

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 20 20" aria-hidden="true">
      <path d="M14 7h6v6h-6zM0 14h6v6H0zM7 14h6v6H7zM14 14h6v6h-6z" />
      <path class="spark" d="M7 0h6v6H7z" />
    </svg>
  );
}

/** A page with one thing to say. */
export function MessagePage({
  title,
  children,
}: {
  title: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <main class="screen">
      <Logo />
      <h1>{title}</h1>
      {children}
    </main>
  );
}
