import type { WhenSettled } from '@colife/shared/protocol/chronicle.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { JSX } from 'preact';
import { useRoom } from '../../board/room-view-model.ts';
import { Form, Select, Submit } from '../../common/fields.tsx';

const WHEN_SETTLED: Record<WhenSettled, string> = {
  stay: 'Stay',
  reseed: 'Start a fresh soup',
  next: 'Go on to the next pattern',
};

const EFFECTS: Record<WhenSettled, string> = {
  stay: '',
  reseed: 'The chronicle counts what the soups leave. The room waits while it is paused or people draw.',
  next: 'The list is the snapshots that you have named, oldest first. Without any, it is the classic methuselahs.',
};

/** What a host has typed and not yet set, by connection, so that it outlasts the panel. */
const unsentBriefs = new WeakMap<object, string>();

export function BriefForm(): JSX.Element {
  const { connection, state } = useRoom();
  const { brief } = state.value;
  return (
    <Form
      class="row end"
      onSubmit={async (answers) => {
        await connection.configure({ brief: answers.text('brief').replaceAll('\r', '') });
        unsentBriefs.delete(connection);
      }}
    >
      <label class="field" style={{ flexBasis: '100%' }}>
        <span>Brief</span>
        <textarea
          key={brief}
          name="brief"
          rows={3}
          maxLength={LIMITS.briefLength}
          placeholder="What this room is for. Visitors see it on arrival."
          defaultValue={unsentBriefs.get(connection) ?? brief}
          onInput={(event) => unsentBriefs.set(connection, event.currentTarget.value)}
        />
      </label>
      <Submit label="Set the brief" />
    </Form>
  );
}

export function WhenSettledChoice(): JSX.Element | null {
  const { connection, state, page } = useRoom();
  const { whenSettled, game } = state.value;
  if (game) return null;
  return (
    <>
      <Select
        label="When it settles"
        options={WHEN_SETTLED}
        value={whenSettled}
        onChange={(to) => page.attempt(() => connection.configure({ whenSettled: to }))}
      />
      {EFFECTS[whenSettled] && <p class="hint">{EFFECTS[whenSettled]}</p>}
    </>
  );
}
