import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useComputed, useSignal } from '@preact/signals';
import { GitFork, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { enterAsHost, postJson } from '../common/api.ts';
import { type Answers, Field, Form } from '../common/fields.tsx';
import { IconButton } from '../common/icon-button.tsx';
import { counted, timeLabel } from '../common/wording.ts';
import { useRoom } from '../room/room-view-model.ts';

export function SnapshotsPanel(): JSX.Element {
  const { api, self } = useRoom();
  const forking = useSignal(false);
  const fork = async (answers: Answers): Promise<void> => {
    const generation = answers.text('generation') === '' ? undefined : answers.whole('generation', 0);
    forking.value = true;
    try {
      enterAsHost(await postJson(`${api}/forks`, { generation }));
    } finally {
      forking.value = false;
    }
  };
  return (
    <>
      <section>
        <Form onSubmit={fork}>
          <Field label="Fork at generation" name="generation" placeholder="The present" inputMode="numeric" />
          <button type="submit" class="button" disabled={forking.value}>
            <GitFork /> Fork
          </button>
          <p class="hint">Opens a copy as a new room, with you as its host.</p>
        </Form>
      </section>
      {!self.value.spectator && <Snapshots />}
    </>
  );
}

function Snapshots(): JSX.Element {
  const { connection, page, boardModel, self, state, chat, status } = useRoom();
  const snapshots = useSignal<SnapshotInfo[] | null>(null);
  const refresh = async (): Promise<void> => {
    snapshots.value = await connection.snapshots();
  };
  // Whatever saves a snapshot also leaves a line in the room's record.
  const news = useComputed(
    () => `${state.value.timeline} ${chat.value.findLast((line) => !line.author)?.id}`,
  );
  useEffect(() => {
    if (status.value === 'online') page.attempt(refresh);
  }, [news.value, status.value]);

  const save = async (answers: Answers): Promise<void> => {
    await connection.saveSnapshot(answers.text('name') || `Generation ${grouped(connection.generation)}`);
    answers.form.reset();
    await refresh();
  };
  const askToDelete = ({ id, name }: SnapshotInfo): void => {
    const confirm = (): Promise<void> => connection.deleteSnapshot(id).then(refresh);
    page.dialog.value = {
      kind: 'confirm',
      title: `Delete “${name}”?`,
      text: 'This cannot be undone.',
      verb: 'Delete',
      confirm,
    };
  };
  return (
    <section class="stack">
      <Form onSubmit={save}>
        <Field label="New snapshot" name="name" placeholder="Its name" maxLength={LIMITS.titleLength} />
        <button type="submit" class="button">
          Save
        </button>
      </Form>
      {snapshots.value?.length === 0 && (
        <p class="empty">
          No snapshots yet. The room also saves one before a load, a clear or a rewind past edits.
        </p>
      )}
      <ul class="snapshots">
        {snapshots.value?.map((snapshot) => (
          <li key={snapshot.id}>
            <p>
              {snapshot.name}
              <small>
                Generation {grouped(snapshot.generation)} · {counted(snapshot.population, 'cell')}
              </small>
              <small>
                {timeLabel(snapshot.time)}
                {snapshot.automatic && ' · automatic'}
              </small>
            </p>
            {boardModel.mayReplace.value && (
              <button
                type="button"
                class="button"
                aria-label={`Restore ${snapshot.name}`}
                onClick={() =>
                  page.attempt(() => boardModel.proposeAndShow({ kind: 'restore', snapshotId: snapshot.id }))
                }
              >
                Restore
              </button>
            )}
            {self.value.host && (
              <IconButton
                icon={Trash2}
                label={`Delete ${snapshot.name}`}
                onClick={() => askToDelete(snapshot)}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
