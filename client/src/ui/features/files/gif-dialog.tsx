import {
  countFrames,
  DEFAULT_FPS,
  GIF_LIMITS,
  type GifRequest,
} from '@colife/shared/pictures/gif-request.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import { Download } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { LIGHT } from '../../../view/palette.ts';
import { useBoardModel } from '../../board/board-view-model.ts';
import { type Answers, Field, Form, Segments, tiedTo } from '../../common/fields.tsx';
import './pictures.css';

const DEFAULT_FRAMES = 100;

export function TimeLapseDialog(): JSX.Element {
  return <GifMaker isTimeLapse />;
}

export function GifDialog(): JSX.Element {
  return <GifMaker isTimeLapse={false} />;
}

function GifMaker({ isTimeLapse }: { isTimeLapse: boolean }): JSX.Element {
  const { board, editor, viewport, page, ...onScreen } = useBoardModel();
  // A look at the past holds one generation, and none of the edits that followed it.
  const { files, board: whole } = page.screens.lookingAt.value?.source ?? { ...onScreen, board };
  const selection = editor.selection.value;
  const part = useSignal<'action' | 'all' | 'view' | 'selection'>(selection ? 'selection' : 'action');
  const making = useSignal<AbortController | null>(null);
  const progress = useSignal(0);
  const made = useSignal<{ url: string; bytes: number } | null>(null);
  const first = useMemo(() => {
    const { generation, verdict } = board.picture;
    // One whole period loops without a jump.
    const period = verdict?.kind === 'periodic' && verdict.period <= GIF_LIMITS.frames && verdict.period;
    return { from: generation, to: generation + (period || DEFAULT_FRAMES) - 1 };
  }, []);
  const forget = (): void => {
    making.value?.abort();
    if (made.value) URL.revokeObjectURL(made.value.url);
    making.value = made.value = null;
  };
  useEffect(() => forget, []);
  const cancelIfMaking = (event: Event): void => {
    if (!making.value) return;
    event.preventDefault();
    forget();
  };

  const asked = (answers: Answers): GifRequest => {
    if (isTimeLapse) return { from: whole.state.start, to: whole.picture.generation, timeLapse: true };
    const { x, y, width, height } = viewport.camera.view;
    return {
      from: answers.whole('from', 0),
      to: answers.whole('to', 0),
      step: answers.whole('step', 1),
      fps: answers.whole('fps', 1, GIF_LIMITS.fps),
      follow: part.value === 'all' ? false : undefined,
      box: {
        action: undefined,
        all: undefined,
        view: { x, y, width, height },
        selection: selection ?? undefined,
      }[part.value],
    };
  };
  const make = async (answers: Answers): Promise<void> => {
    const request: GifRequest = {
      ...asked(answers),
      theme: viewport.palette.value === LIGHT ? 'light' : 'dark',
    };
    countFrames(request);
    forget();
    const controller = new AbortController();
    const { signal } = controller;
    making.value = controller;
    progress.value = 0;
    try {
      const file = await files.gif(request, (share) => (progress.value = share), signal);
      if (!signal.aborted) made.value = { url: URL.createObjectURL(file), bytes: file.size };
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (making.value === controller) making.value = null;
    }
  };

  return (
    <Form class="stack" onSubmit={make} onInput={forget}>
      {isTimeLapse ? (
        <p>
          The whole run so far, as a GIF of up to 12 seconds that follows the action. A long run speeds up as
          it goes.
        </p>
      ) : (
        <>
          <div class="row">
            <Field label="From generation" name="from" initial={first.from} inputMode="numeric" />
            <Field label="To generation" name="to" initial={first.to} inputMode="numeric" data-first-focus />
          </div>
          <div class="row">
            <Field label="Generations a frame" name="step" initial={1} inputMode="numeric" />
            <Field label="Frames a second" name="fps" initial={DEFAULT_FPS} inputMode="numeric" />
            <p class="hint">
              Up to {grouped(GIF_LIMITS.frames)} frames and {GIF_LIMITS.mebibytes} MiB. The range may go past
              the present.
            </p>
          </div>
          <Segments
            label="What to show"
            options={
              {
                action: 'The action',
                all: 'Everything',
                view: 'My view',
                ...(selection && { selection: 'Selection' }),
              } as Record<typeof part.value, string>
            }
            {...tiedTo(part)}
          />
        </>
      )}
      {made.value && (
        <figure class="gif-preview">
          <img src={made.value.url} alt="The GIF" />
          <figcaption class="hint">{grouped(Math.ceil(made.value.bytes / 1024))} KiB</figcaption>
        </figure>
      )}
      <div class="row end gif-actions">
        {making.value && <progress class="grow" aria-label="Making the GIF" value={progress.value} />}
        {/* One button throughout, so that it keeps the focus. */}
        <button
          type="submit"
          class={making.value || made.value ? 'button' : 'button primary'}
          onClick={cancelIfMaking}
        >
          {making.value ? 'Cancel' : made.value ? 'Make again' : 'Make GIF'}
        </button>
        {made.value && (
          <a class="button primary" href={made.value.url} download={`${board.state.name}.gif`}>
            <Download /> Save
          </a>
        )}
      </div>
    </Form>
  );
}
