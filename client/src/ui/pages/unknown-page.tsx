import type { JSX } from 'preact';
import { MessagePage } from '../common/brand.tsx';

export function UnknownPage(): JSX.Element {
  return (
    <MessagePage title="There is no such page">
      <p>Check that the link is complete.</p>
      <a class="button primary" href="/">
        Go to the lobby
      </a>
    </MessagePage>
  );
}
