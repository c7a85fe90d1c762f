import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { SnapshotInfo } from '@colife/shared/protocol/model.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useComputed, useSignal } from '@preact/signals';
import { Diff, Download, GitFork, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { saveFile } from '../../board/transfers.tsx';
import { type CreatedRoom, enterAsHost, postJson } from '../../common/api.ts';
import { confirmation } from '../../common/confirmation.tsx';
import { type Answers, Field, Form, Submit, typingInto } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { ListingField } from '../../common/listing-field.tsx';
import { rememberColour } from '../../common/storage.ts';
import { counted, timeLabel } from '../../common/wording.ts';
import { compareWith } from '../compare/index.tsx';
import { SnapshotPicture } from './snapshot-picture.tsx';

export function SnapshotsPanel(): JSX.Element {
  return (
    <>
      {!useRoom().self.value.spectator && <Snapshots />}
      <Fork />
    </>
  );
}

function Fork(): JSX.Element {
  const { api, connection, page } = useRoom();
  const forking = useSignal(false);
  const fork = async (answers: Answers): Promise<void> => {
    const generation = answers.text('generation') === '' ? undefined : answers.whole('generation', 0);
    const choices = { generation, name: answers.text('name'), listing: answers.text('listing') };
    forking.value = true;
    try {
      const room = await postJson<CreatedRoom>(`${api}/forks`, choices);
      // The cells keep their colours, so their owner keeps the team.
      if (!connection.self.spectator) rememberColour(room.id, connection.self.colour);
      await enterAsHost(room);
    } finally {
      forking.value = false;
    }
  };
  return (
    <section>
      <Form class="stack" onSubmit={fork}>
        <p class="hint">A fork is a copy in a new room, with you as its host.</p>
        <Field
          label="Name of the fork"
          name="name"
          placeholder="Optional"
          maxLength={LIMITS.titleLength}
          {...typingInto(page.drafts.forkName)}
        />
        <div class="row">
          <ListingField />
        </div>
        <div class="row">
          <Field label="Fork at generation" name="generation" placeholder="The present" inputMode="numeric" />
          <Submit label="Fork" icon={GitFork} disabled={forking.value} />
        </div>
      </Form>
    </section>
  );
}

function Snapshots(): JSX.Element {
  const { connection, page, state, status } = useRoom();
  const snapshots = useSignal<SnapshotInfo[] | null>(null);
  const version = useComputed(() => state.value.snapshotsVersion);
  useEffect(() => {
    if (status.value === 'online') page.attempt(async () => (snapshots.value = await connection.snapshots()));
  }, [version.value, status.value]);

  const save = async (answers: Answers): Promise<void> => {
    await connection.saveSnapshot(answers.text('name') || `Generation ${grouped(connection.generation)}`);
    page.drafts.snapshotName.value = '';
  };
  return (
    <section class="stack">
      <Form onSubmit={save}>
        <Field
          label="New snapshot"
          name="name"
          placeholder="Its name"
          maxLength={LIMITS.titleLength}
          {...typingInto(page.drafts.snapshotName)}
        />
        <Submit label="Save" />
      </Form>
      {snapshots.value?.length === 0 && (
        <p class="empty">
          No snapshots yet. The room also keeps what a load, a clear or a rewind leaves behind, with its past.
        </p>
      )}
      <ul class="snapshots">
        {snapshots.value?.map((snapshot) => (
          <Snapshot key={snapshot.id} snapshot={snapshot} />
        ))}
      </ul>
    </section>
  );
}

function Snapshot({ snapshot }: { snapshot: SnapshotInfo }): JSX.Element {
  const { connection, page, boardModel, self } = useRoom();
  const { id, name, generation, population, time, automatic } = snapshot;
  const askToDelete = (): void => {
    page.dialog.value = confirmation({
      title: `Delete “${name}”?`,
      text: 'This cannot be undone.',
      verb: 'Delete',
      confirm: () => connection.deleteSnapshot(id),
    });
  };
  return (
    <li>
      <SnapshotPicture id={id} />
      <p>
        {name}
        <small>
          Generation {grouped(generation)} · {counted(population, 'cell')}
        </small>
        <small>{pastInWords(snapshot)}</small>
      </p>
      <footer>
        <small>
          {timeLabel(time)}
          {automatic && ' · automatic'}
        </small>
        {self.value.host && <IconButton icon={Trash2} label={`Delete ${name}`} onClick={askToDelete} />}
        <IconButton
          icon={Diff}
          label={`Compare with ${name}`}
          onClick={() => page.attempt(() => compareWith(boardModel, { snapshot: id, name }))}
        />
        <IconButton
          icon={Download}
          label={`Download ${name}`}
          onClick={() => page.attempt(() => saveFile(boardModel, 'rle', { snapshot: id }, name))}
        />
        {boardModel.mayReplace.value && (
          <Button
            label="Restore"
            aria-label={`Restore ${name}`}
            run={() => boardModel.proposeAndShow({ kind: 'restore', snapshotId: id })}
          />
        )}
      </footer>
    </li>
  );
}

function pastInWords({ past }: SnapshotInfo): string {
  if (!past) return 'This moment only';
  const edits = past.edits > 0 ? ` and ${counted(past.edits, 'edit')}` : '';
  return `With its past from generation ${grouped(past.start)}${edits}`;
}
