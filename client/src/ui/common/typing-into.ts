import type { Signal } from '@preact/signals';

interface DraftProps {
  value: string;
  onInput(event: { currentTarget: HTMLInputElement }): void;
}

/** Ties an input to one of the page's drafts. */
export function typingInto(draft: Signal<string>): DraftProps {
  return { value: draft.value, onInput: (event) => (draft.value = event.currentTarget.value) };
}
