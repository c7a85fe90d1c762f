import { useSignal } from '@preact/signals';
import { Check, Copy } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { copyText } from './clipboard.ts';

export function LinkRow({ path, ...words }: { label: string; hint: string; path: string }): JSX.Element {
  return <CopyRow {...words} text={location.origin + path} />;
}

export function HostLinkRow({ id, hostKey }: { id: string; hostKey: string }): JSX.Element {
  return (
    <LinkRow
      label="Host link"
      hint="Makes any browser a host. Keep it secret."
      path={`/r/${id}#host=${hostKey}`}
    />
  );
}

export function CopyRow({ label, hint, text }: { label: string; hint: string; text: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const copied = useSignal<string | null>(null);
  const copy = async (): Promise<void> => {
    // If the browser refuses, the text is at least selected.
    input.current?.select();
    if (await copyText(text)) copied.value = text;
  };
  return (
    <div class="row">
      <label class="field">
        <span>{label}</span>
        <input ref={input} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" class="button copy" aria-label={`Copy the ${label.toLowerCase()}`} onClick={copy}>
        {copied.value === text ? <Check /> : <Copy />} {copied.value === text ? 'Copied' : 'Copy'}
      </button>
      <p class="hint">{hint}</p>
    </div>
  );
}
