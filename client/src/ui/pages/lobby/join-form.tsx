import type { JSX } from 'preact';
import { getJson } from '../../common/api.ts';
import { MessagePage } from '../../common/brand.tsx';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';

async function join(answers: Answers): Promise<void> {
  const code = answers.text('code').replace(/[^a-z\d]/gi, '') || '-';
  location.assign(`/r/${(await getJson<{ id: string }>(`/api/codes/${code}`)).id}`);
}

export function JoinForm({ autofocus }: { autofocus?: boolean }): JSX.Element {
  return (
    <Form onSubmit={join}>
      <Field
        label="Join code"
        name="code"
        autocapitalize="characters"
        placeholder="BCDF GHJ"
        required
        autofocus={autofocus}
      />
      <Submit label="Join" />
    </Form>
  );
}

export function JoinPage(): JSX.Element {
  return (
    <MessagePage title="Type the code that your host shows">
      <JoinForm autofocus />
    </MessagePage>
  );
}
