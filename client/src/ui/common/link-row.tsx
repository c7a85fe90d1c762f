import { useSignal } from '@preact/signals';
import { Check, Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { copyText } from './clipboard.ts';

export function LinkRow({ label, hint, path }: { label: string; hint: string; path: string }): JSX.Element {
  const link = location.origin + path;
  const input = useRef<HTMLInputElement>(null);
  const copied = useSignal<string | null>(null);
  const copy = async (): Promise<void> => {
    // If the browser refuses, the link is at least selected.
    input.current?.select();
    if (await copyText(link)) copied.value = link;
  };
  return (
    <div class="row">
      <label class="field">
        <span>{label}</span>
        <input ref={input} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" class="button copy" aria-label={`Copy the ${label.toLowerCase()}`} onClick={copy}>
        {copied.value === link ? <Check /> : <Copy />} {copied.value === link ? 'Copied' : 'Copy'}
      </button>
      <p class="hint">{hint}</p>
    </div>
  );
}
