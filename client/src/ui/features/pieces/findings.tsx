// Telling people what their cells are.
import type { CensusEntry } from '@colife/shared/analysis/census.ts';
import { fateInWords } from '@colife/shared/analysis/fate-in-words.ts';
import type { Specimen } from '@colife/shared/analysis/isolated.ts';
import { grouped } from '@colife/shared/refusal.ts';
import type { JSX } from 'preact';
import { specimenOn, trials } from '../../../board/trials/remote-trials.ts';
import type { Finding } from '../../../board/trials/trials.ts';
import { type Piece, pieceOf } from '../../../tools/piece.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { copyOrShow } from '../../board/transfers.tsx';
import { Thumbnail } from '../../common/thumbnail.tsx';
import { counted } from '../../common/wording.ts';
import './pieces.css';

const MOST_LISTED = 200;
const SLOW_MS = 400;

export function findingLabel(finding: Finding): string {
  if (finding.kind === 'becoming') return `It ${fateInWords(finding)}.`;
  const { kind, displacement, speed } = finding;
  const period = `period ${grouped(finding.period)}`;
  const motion = `${speed}, ${period}, moves (${displacement.x}, ${displacement.y})`;
  const what = {
    'still-life': 'Still life',
    oscillator: `Oscillator, ${period}`,
    spaceship: `Spaceship, ${motion}`,
    gun: `Gun, ${period}`,
    puffer: `Puffer, ${motion}`,
  }[kind];
  if (!('apgcode' in finding)) return what;
  return [finding.name, what, counted(finding.population, 'cell'), finding.apgcode]
    .filter(Boolean)
    .join(' · ');
}

async function specimenOf({ board, selection }: BoardViewModel): Promise<Specimen> {
  const { cells, generation } = await selection.sample();
  return { ...specimenOn(board, cells), generation };
}

/** Says that the work goes on, if it takes a while. */
async function patiently<Value>({ page }: BoardViewModel, work: Promise<Value>): Promise<Value> {
  const message = { text: 'Running it to find out…' };
  const timer = setTimeout(() => page.notify(message), SLOW_MS);
  return work.finally(() => {
    clearTimeout(timer);
    page.toasts.dismiss(message);
  });
}

export async function showIdentity(model: BoardViewModel): Promise<void> {
  const finding = await patiently(model, specimenOf(model).then(trials.identify));
  const topic = 'finding';
  if (!finding) {
    return model.page.notify({
      topic,
      text: 'No still life, oscillator, spaceship, gun or puffer was found.',
      offer: { label: 'Count its objects', accept: () => model.page.attempt(() => showCensus(model)) },
    });
  }
  if (finding.kind === 'becoming') {
    const list = { label: 'List them', accept: () => listObjects(model, 'In the end', finding.objects) };
    return model.page.notify({
      topic,
      text: findingLabel(finding),
      offer: finding.objects.length > 1 ? list : undefined,
    });
  }
  const apgcode = 'apgcode' in finding && finding.apgcode;
  const offer = apgcode
    ? { label: 'Copy apgcode', accept: () => copyOrShow(model, apgcode, 'the apgcode') }
    : undefined;
  model.page.notify({ text: findingLabel(finding), topic, offer });
}

export async function showCensus(model: BoardViewModel): Promise<void> {
  listObjects(model, 'Census', await patiently(model, specimenOf(model).then(trials.census)));
}

function listObjects(model: BoardViewModel, title: string, entries: CensusEntry[]): void {
  const total = entries.reduce((sum, { count }) => sum + count, 0);
  model.page.dialog.value = {
    title: `${title}: ${counted(total, 'object')}`,
    Body: () => <Census entries={entries} />,
  };
}

function Census({ entries }: { entries: CensusEntry[] }): JSX.Element {
  return (
    <>
      <ul class="census">
        {entries.slice(0, MOST_LISTED).map(({ name, apgcode, count, example }) => (
          <li key={apgcode ?? name}>
            <Thumbnail piece={pieceOf(example) as Piece} />
            <span>
              {name}
              {apgcode && <small>{apgcode}</small>}
            </span>
            <b>{grouped(count)}</b>
          </li>
        ))}
      </ul>
      {entries.length > MOST_LISTED && (
        <p class="hint">And {counted(entries.length - MOST_LISTED, 'rarer kind')}.</p>
      )}
    </>
  );
}
