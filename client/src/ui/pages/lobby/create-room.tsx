import { FULL_SIDE } from '@colife/shared/cells/torus.ts';
import { STARTS as READY_MADE, type StartName } from '@colife/shared/pattern/starts.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { type Signal, useSignal, useSignalEffect } from '@preact/signals';
import { FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { type CreatedRoom, enterAsHost, postFile, postJson } from '../../common/api.ts';
import { Dialog } from '../../common/dialog.tsx';
import { type Answers, Field, Form, Segments, Select, Submit, tiedTo } from '../../common/fields.tsx';
import { chooseFile } from '../../common/file-input.ts';
import { ListingField } from '../../common/listing-field.tsx';
import { RuleField } from '../../common/rules/rule-field.tsx';
import { leaveWarnings } from '../../common/storage.ts';
import { POLICIES } from '../../common/wording.ts';
import { StartPicture } from './starts.tsx';

const STARTS = { empty: 'Empty', random: 'Random', pattern: 'A pattern' };
type Start = keyof typeof STARTS;
type Answer = CreatedRoom & { warnings: string[] };

interface CreateRoomProps {
  file: Signal<File | null>;
  /** It has a size and a rule of its own. */
  readyMade?: StartName;
  onClose(): void;
}

export function CreateRoom({ file, readyMade, onClose }: CreateRoomProps): JSX.Element {
  const start = useSignal<Start>('empty');
  const extent = useSignal<'largest' | 'custom'>('largest');
  const edges = useSignal<'wrap' | 'dead'>('wrap');
  /** Null until the form is sent. */
  const progress = useSignal<number | null>(null);
  useSignalEffect(() => {
    if (file.value) start.value = 'pattern';
  });
  const fromPattern = start.value === 'pattern';

  const send = (answers: Answers): Promise<Answer> => {
    const texts = ['name', 'rule', 'policy', 'listing'].map((name) => [name, answers.text(name)]);
    const options = Object.fromEntries(texts.filter(([, text]) => text !== ''));
    if (readyMade) return postJson('/api/rooms', { ...options, start: readyMade });
    const side = (name: string): number => answers.whole(name, 1, FULL_SIDE);
    const size = extent.value === 'custom' ? [side('width'), side('height')] : undefined;
    const wrap = size && edges.value === 'dead' ? false : undefined;
    if (!fromPattern) {
      const density = start.value === 'random' ? answers.whole('density', 1, 100) / 100 : undefined;
      return postJson('/api/rooms', { ...options, size, wrap, density, colours: start.value === 'empty' });
    }
    const pattern = file.value ?? new Blob([answers.text('pattern')]);
    if (!file.value && pattern.size === 0)
      throw new Refusal('bad-request', 'Choose a file or paste a pattern.');
    const query = new URLSearchParams({
      ...options,
      size: size?.join('x') ?? '',
      wrap: wrap ?? '',
    });
    return postFile(`/api/rooms?${query}`, pattern, (share) => (progress.value = share));
  };

  const create = async (answers: Answers): Promise<void> => {
    progress.value = 0;
    try {
      const room = await send(answers);
      leaveWarnings(room.warnings);
      await enterAsHost(room);
    } finally {
      progress.value = null;
    }
  };

  return (
    <Dialog title={readyMade ? `New room: ${READY_MADE[readyMade].title}` : 'New room'} onClose={onClose}>
      <Form class="stack" onSubmit={create}>
        <Field
          label="Name"
          name="name"
          maxLength={LIMITS.titleLength}
          placeholder="Optional"
          data-first-focus
        />
        {readyMade ? (
          <>
            <StartPicture name={readyMade} />
            <p>{READY_MADE[readyMade].description}</p>
          </>
        ) : (
          <>
            <Segments label="Start with" options={STARTS} {...tiedTo(start)} />
            {start.value === 'random' && <Field label="Density, in percent" name="density" initial={37} />}
            {fromPattern && <PatternSource file={file} />}
            <Segments
              label="Size of the universe"
              options={{
                largest: fromPattern ? 'As the pattern says' : 'Largest, 2³² × 2³²',
                custom: 'Custom',
              }}
              {...tiedTo(extent)}
            />
            {extent.value === 'custom' && (
              <div class="row">
                <Field label="Width" name="width" initial={100} />
                <Field label="Height" name="height" initial={60} />
              </div>
            )}
            {extent.value === 'custom' && (
              <Segments
                label="Edges"
                options={{ wrap: 'Wrap round', dead: 'Dead beyond' }}
                {...tiedTo(edges)}
              />
            )}
            <div class="row">
              <RuleField placeholder={fromPattern ? 'As the pattern says' : "B3/S23, Conway's Life"} />
            </div>
          </>
        )}
        <div class="row">
          <Select label="Who may run and rewind" name="policy" options={POLICIES} />
          <ListingField />
        </div>
        {fromPattern && progress.value !== null && <progress aria-label="Upload" value={progress.value} />}
        <Submit label="Create room" class="primary large" disabled={progress.value !== null} />
      </Form>
    </Dialog>
  );
}

function PatternSource({ file }: { file: Signal<File | null> }): JSX.Element {
  return (
    <>
      <div class="row">
        <Button
          label={file.value?.name ?? 'Choose a file'}
          icon={FileUp}
          class="grow"
          run={() => chooseFile((chosen) => (file.value = chosen))}
        />
        {file.value && <Button label="Remove" run={() => (file.value = null)} />}
      </div>
      {!file.value && (
        <label class="field">
          <span>Or paste RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode</span>
          <textarea name="pattern" rows={3} spellcheck={false} placeholder="bo$2bo$3o!" />
        </label>
      )}
    </>
  );
}
