// Forms keep their state in the DOM and are read when submitted.

import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { type Signal, useSignal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes, JSX } from 'preact';
import { useId, useMemo } from 'preact/hooks';
import { problem } from '../../tools/notify.ts';
import { Key } from './icon-button.tsx';
import { InFlight } from './in-flight.ts';
import { parseWhole } from './wording.ts';

/** What a form held when it was submitted, with the name and value of the button that was pressed. */
export class Answers {
  constructor(
    private readonly data: FormData,
    readonly form: HTMLFormElement,
  ) {}

  text(name: string): string {
    return String(this.data.get(name) ?? '').trim();
  }

  whole(
    name: string,
    least: number = Number.MIN_SAFE_INTEGER,
    most: number = Number.MAX_SAFE_INTEGER,
  ): number {
    const value = parseWhole(this.text(name));
    if (value >= least && value <= most) return value;
    const input = this.form.elements.namedItem(name) as HTMLInputElement;
    const from = least > Number.MIN_SAFE_INTEGER ? ` from ${grouped(least)}` : '';
    const to = most < Number.MAX_SAFE_INTEGER || value > most ? ` to ${grouped(most)}` : '';
    throw new Refusal('bad-request', `${input.labels?.[0].textContent} must be a whole number${from}${to}.`);
  }
}

interface FormProps {
  class?: string;
  /** What it throws is shown under the form. Until it has settled, the same answers are not submitted again. */
  onSubmit(answers: Answers): unknown;
  onInput?(): void;
  children: ComponentChildren;
}

/** On a phone, the end of a long form may be out of sight. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

export function Form({ onSubmit, onInput, children, ...rest }: FormProps): JSX.Element {
  const complaint = useSignal('');
  const submissions = useMemo(() => new InFlight<unknown>(), []);
  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    complaint.value = '';
    try {
      const data = new FormData(form, event.submitter);
      await submissions.share([...data], async () => onSubmit(new Answers(data, form)));
    } catch (error) {
      complaint.value = problem(error).text;
    }
  };
  return (
    <form class={rest.class ?? 'row'} autocomplete="off" onSubmit={submit} onInput={onInput}>
      {children}
      {complaint.value && (
        <p class="complaint" role="alert" ref={reveal}>
          {complaint}
        </p>
      )}
    </form>
  );
}

type FieldProps = Omit<InputHTMLAttributes<HTMLInputElement>, 'type' | 'role'> & {
  label: string;
  list?: string;
  /** When this changes, it replaces what was typed. */
  initial?: string | number;
};

export function Field({ label, initial, ...input }: FieldProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input key={initial} defaultValue={String(initial ?? '')} spellcheck={false} {...(input as object)} />
    </label>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  name?: string;
  options: Record<Value, string>;
  value?: Value;
  onChange?(value: Value): unknown;
}

export function Select<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { label, name, options, value, onChange } = props;
  /** A choice shows until `onChange` has settled, and then `value` does: the choice may have been refused. */
  const chosen = useSignal<Value | null>(null);
  const choose = async (choice: Value): Promise<void> => {
    chosen.value = choice;
    await onChange?.(choice);
    chosen.value = null;
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select
        name={name}
        value={chosen.value ?? value}
        onChange={(event) => choose(event.currentTarget.value as Value)}
      >
        {Object.entries<string>(options).map(([each, text]) => (
          <option key={each} value={each}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segments<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { label, options, value, onChange } = props;
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {Object.entries<string>(options).map(([each, text]) => (
          <label key={each}>
            <input
              type="radio"
              name={group}
              checked={each === value}
              onChange={() => onChange?.(each as Value)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SwitchProps {
  label: string;
  hint?: string;
  shortcut?: string;
  on: boolean;
  onChange(on: boolean): void;
}

export function Switch({ label, hint, shortcut, on, onChange }: SwitchProps): JSX.Element {
  return (
    <button type="button" class="switch" role="switch" aria-checked={on} onClick={() => onChange(!on)}>
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <Key shortcut={shortcut} />
    </button>
  );
}

/** Ties a `Select` or `Segments` to a signal. */
export function tiedTo<Value extends string>(
  chosen: Signal<Value>,
): Pick<ChoiceProps<Value>, 'value' | 'onChange'> {
  return { value: chosen.value, onChange: (to) => (chosen.value = to) };
}

type SubmitProps = Pick<ButtonHTMLAttributes<HTMLButtonElement>, 'name' | 'value' | 'disabled'> & {
  label: string;
  icon?: LucideIcon;
  class?: string;
};

export function Submit({ label, icon: Icon, ...rest }: SubmitProps): JSX.Element {
  return (
    <button type="submit" {...rest} class={`button ${rest.class ?? ''}`}>
      {Icon && <Icon />}
      {label}
    </button>
  );
}

interface DraftProps {
  value: string;
  onInput(event: { currentTarget: HTMLInputElement }): void;
}

/** Ties an input to one of the page's drafts. */
export function typingInto(draft: Signal<string>): DraftProps {
  return { value: draft.value, onInput: (event) => (draft.value = event.currentTarget.value) };
}

interface SettingFormProps {
  /** Reads the fields at once. If it throws then, a slip of typing is left to be corrected. */
  onSubmit(answers: Answers): Promise<unknown>;
  children: ComponentChildren;
}

/** Fields that show a setting of the room. Once a change is decided, either way, they show what holds. */
export function SettingForm({ onSubmit, children }: SettingFormProps): JSX.Element {
  const submit = (answers: Answers): Promise<unknown> => {
    const typed = (): string => JSON.stringify([...new FormData(answers.form).values()]);
    const sent = typed();
    return onSubmit(answers).finally(() => typed() === sent && answers.form.reset());
  };
  return <Form onSubmit={submit}>{children}</Form>;
}
