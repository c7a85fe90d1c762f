import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Command } from '../../board/command.ts';
import type { DialogBodyProps } from '../../common/dialog.tsx';
import { lazyBody } from '../../common/lazy.tsx';

const Results = lazyBody(async () => (await import('./results.tsx')).Results);

interface PaletteProps extends DialogBodyProps {
  commands: Record<string, Command[]>;
}

/** Only the field is part of the first load, so that nothing typed is lost while the rest is fetched. */
export function Palette(props: PaletteProps): JSX.Element {
  const query = useSignal('');
  const field = useRef<HTMLInputElement>(null);
  return (
    <div class="palette">
      <input
        ref={field}
        role="combobox"
        aria-label="Search for a command, pattern or rule"
        aria-expanded="false"
        placeholder="A command, pattern or rule"
        autocomplete="off"
        spellcheck={false}
        data-first-focus
        onInput={({ currentTarget }) => (query.value = currentTarget.value)}
      />
      <Results {...props} query={query.value} field={field} />
    </div>
  );
}
