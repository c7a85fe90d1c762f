import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { soup } from '@colife/shared/pattern/seeded-soup.ts';
import type { ChronicleEntry, SoupCensus } from '@colife/shared/protocol/chronicle.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import {
  Eye,
  Flag,
  FlaskConical,
  FolderOpen,
  Gem,
  type LucideIcon,
  Moon,
  Mountain,
  Trophy,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { CommandItem } from '../../board/command-controls.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { IconButton } from '../../common/icon-button.tsx';
import { counted, timeLabel } from '../../common/wording.ts';
import { FILES } from '../files/index.tsx';
import { useChronicle } from './chronicle-model.ts';
import './chronicle.css';

const ICONS: Record<ChronicleEntry['kind'], LucideIcon> = {
  load: FolderOpen,
  peak: Mountain,
  settled: Moon,
  ending: Flag,
  rare: Gem,
  record: Trophy,
};
const LISTED_OBJECTS = 5;

export function ChroniclePanel(): JSX.Element {
  const { state, connection } = useRoom();
  const chronicle = useChronicle(true);
  const entries = chronicle.entries.value;
  const census = useSignal<SoupCensus | null>(null);
  const { brief, settled } = state.value;
  useEffect(() => {
    // If this fails, the next entry tries again.
    connection.soups().then(
      (found) => (census.value = found),
      () => {},
    );
  }, [entries?.find(({ kind }) => kind === 'load')?.time]);
  return (
    <>
      <div class="stack">
        {brief && <p class="brief">{brief}</p>}
        {settled && settled.since > 0 && <p class="hint">{settled.text}.</p>}
        <div class="menu">
          <CommandItem command={FILES.timeLapse} />
        </div>
      </div>
      {census.value && <Soups census={census.value} />}
      <section>
        <h3>What has happened</h3>
        {entries?.length === 0 && (
          <p class="empty">Nothing yet. The room notes loads, peaks, endings and rare finds.</p>
        )}
        <ul class="chronicle">
          {entries?.map((entry) => (
            <Entry
              key={entry.time}
              entry={entry}
              isKept={chronicle.isOfThisRun(entry)}
              isNew={chronicle.missed.value.some(({ time }) => time === entry.time)}
              census={census.value}
            />
          ))}
        </ul>
      </section>
    </>
  );
}

interface EntryProps {
  entry: ChronicleEntry;
  isKept: boolean;
  isNew: boolean;
  census: SoupCensus | null;
}

function Entry({
  entry: { kind, text, generation, time, seed },
  isKept,
  isNew,
  census,
}: EntryProps): JSX.Element {
  const { boardModel, page, connection } = useRoom();
  const Icon = ICONS[kind];
  const look = (): void => {
    page.screens.lookingAt.value =
      generation < connection.generation ? { source: boardModel, generation } : null;
    if (generation >= connection.generation)
      page.notify({
        text:
          generation > connection.generation
            ? 'The room has been rewound to before that.'
            : 'That is the present.',
      });
  };
  return (
    <li>
      <Icon />
      <p>
        {text}
        <small>
          Generation {grouped(generation)} · {timeLabel(time)} {isNew && <b>New</b>}
        </small>
      </p>
      {isKept ? (
        <IconButton icon={Eye} label={`Look at generation ${grouped(generation)}`} onClick={look} />
      ) : (
        seed && census && <OpenSoup seed={seed} census={census} />
      )}
    </li>
  );
}

function Soups({ census }: { census: SoupCensus }): JSX.Element {
  const { soups, objects, longest } = census;
  const rows = (title: string, lines: [name: string, figure: number, seed: string][]): JSX.Element => (
    <table class="soup-table">
      <caption>{title}</caption>
      <tbody>
        {lines.map(([name, figure, seed]) => (
          <tr key={name + seed}>
            <th scope="row">{name}</th>
            <td>{grouped(figure)}</td>
            <td>
              <OpenSoup seed={seed} census={census} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
  const counts = objects.map(({ name, count, seed }): [string, number, string] => [name, count, seed]);
  const rarest = counts.slice(LISTED_OBJECTS).slice(-LISTED_OBJECTS).reverse();
  return (
    <section class="stack">
      <h3>Census of {counted(soups, 'soup')}</h3>
      {rows('Commonest', counts.slice(0, LISTED_OBJECTS))}
      {rarest.length > 0 && rows('Rarest', rarest)}
      {rows(
        'Longest-lived, in generations',
        longest.map(({ seed, lifespan }) => [`Soup ${seed}`, lifespan, seed]),
      )}
    </section>
  );
}

/** On a private board, so that it disturbs nobody. */
function OpenSoup({ seed, census: { rule, size, wrap } }: { seed: string; census: SoupCensus }): JSX.Element {
  const open = (): unknown => {
    const rle = formatPattern({ ...soup(seed, size), rule, ...(!wrap && { wrap }) }, 'rle');
    return window.open(`/solo#${new URLSearchParams({ rle })}`, '_blank', 'noopener');
  };
  return <IconButton icon={FlaskConical} label={`Open soup ${seed}`} onClick={open} />;
}
