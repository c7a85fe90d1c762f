import type { ComponentChildren, JSX } from 'preact';
import { type Answers, Form } from '../common/fields.tsx';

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
