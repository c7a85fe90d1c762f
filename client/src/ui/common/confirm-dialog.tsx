import type { JSX } from 'preact';
import { Dialog } from './dialog.tsx';
import { Form } from './fields.tsx';

interface ConfirmProps {
  title: string;
  text: string;
  verb: string;
  confirm(): Promise<unknown>;
  onClose(): void;
}

export function ConfirmDialog({ title, text, verb, confirm, onClose }: ConfirmProps): JSX.Element {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="stack" onSubmit={() => confirm().then(onClose)}>
        <p>{text}</p>
        <div class="row end">
          <button type="button" class="button" data-first-focus onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="button danger">
            {verb}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
