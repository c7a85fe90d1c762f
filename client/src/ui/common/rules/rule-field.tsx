import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { NAMED_RULES } from '@colife/shared/rule/rule-names.ts';
import { useSignal } from '@preact/signals';
import { LayoutGrid } from 'lucide-preact';
import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Field } from '../fields.tsx';
import { IconButton } from '../icon-button.tsx';
import type { RulePickerProps } from './rule-picker.tsx';

/** A rule is typed, or picked from a gallery that is fetched when it is asked for. */
export function RuleField(props: { initial?: string; placeholder?: string }): JSX.Element {
  const [id, list] = [useId(), useId()];
  const opened = useSignal<((props: RulePickerProps) => JSX.Element) | null>(null);
  const input = (): HTMLInputElement => document.getElementById(id) as HTMLInputElement;
  const open = (): Promise<unknown> =>
    import('./rule-picker.tsx').then(
      ({ RulePicker }) => (opened.value = RulePicker),
      // Its list of names is at hand without a connection.
      () => input().focus(),
    );
  const pick = (rule: string): void => {
    input().value = rule;
    opened.value = null;
  };
  const Picker = opened.value;
  return (
    <>
      <Field id={id} label="Rule" name="rule" list={list} maxLength={LIMITS.ruleLength} {...props} />
      <IconButton icon={LayoutGrid} label="Pick from a gallery" onClick={open} />
      <datalist id={list}>
        {NAMED_RULES.map(({ name, rule }) => (
          <option key={rule} value={rule} label={name} />
        ))}
      </datalist>
      {Picker && <Picker onPick={pick} onClose={() => (opened.value = null)} />}
    </>
  );
}
