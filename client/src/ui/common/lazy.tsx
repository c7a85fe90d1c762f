import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';

/** A component whose code is fetched when it is first shown. Until then, and if that fails, `Meanwhile` shows. */
export function lazy<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
  Meanwhile: FunctionComponent<Props> = () => null,
  Failed: FunctionComponent<Props> = Meanwhile,
): FunctionComponent<Props> {
  const shown = signal(Meanwhile);
  return (props) => {
    useEffect(() => {
      load().then(
        (loaded) => (shown.value = loaded),
        () => (shown.value = Failed),
      );
    }, []);
    const Shown = shown.value;
    return <Shown {...props} />;
  };
}

/** For the body of a panel or a dialog, which must not stand empty meanwhile. */
export function lazyBody<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  return lazy<Props>(
    load,
    () => <p class="hint">Loading…</p>,
    () => <p class="empty">This panel could not be fetched. Reload the page to try again.</p>,
  );
}
