import type { DialogContent } from './dialog.tsx';
import { Form, Submit } from './fields.tsx';

interface Question {
  title: string;
  text: string;
  verb: string;
  confirm(): Promise<unknown>;
}

export function confirmation({ title, text, verb, confirm }: Question): DialogContent {
  return {
    title,
    Body: ({ onClose }) => (
      <Form class="stack" onSubmit={() => confirm().then(onClose)}>
        <p>{text}</p>
        <div class="row end">
          <button type="button" class="button" data-first-focus onClick={onClose}>
            Cancel
          </button>
          <Submit label={verb} class="danger" />
        </div>
      </Form>
    ),
  };
}
