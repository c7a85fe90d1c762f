import type { ChronicleEntry } from '@colife/shared/protocol/chronicle.ts';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Panel } from '../../board/command.ts';
import { useRoom } from '../../board/room-view-model.ts';
import { IconButton } from '../../common/icon-button.tsx';
import { useChronicle } from './chronicle-model.ts';
import './chronicle.css';

const SHOWN_MS = 30_000;
const MOST_NEWS = 3;
const WEIGHTIEST_FIRST: ChronicleEntry['kind'][] = ['record', 'rare', 'settled', 'ending', 'peak', 'load'];

/** Tells whoever arrives what the room is for, and what has happened since their last visit. */
export function Arrival({ panel }: { panel: Panel }): JSX.Element | null {
  const { state, page } = useRoom();
  const { missed, isArriving } = useChronicle(false);
  const { brief } = state.value;
  const close = (): unknown => (isArriving.value = false);
  useEffect(() => {
    const timer = setTimeout(close, SHOWN_MS);
    return () => clearTimeout(timer);
  }, []);
  const weight = ({ kind }: ChronicleEntry): number => WEIGHTIEST_FIRST.indexOf(kind);
  const weightiest = missed.value.toSorted((a, b) => weight(a) - weight(b)).slice(0, MOST_NEWS);
  const news = missed.value.filter((entry) => weightiest.includes(entry)).reverse();
  if (!isArriving.value || page.panel.value === panel || page.screens.top || (!brief && news.length === 0))
    return null;
  const readOn = (): void => {
    close();
    page.togglePanel(panel);
  };
  return (
    <section class="bar arrival" aria-label="About this room">
      <div>
        {brief && <p class="brief">{brief}</p>}
        {news.length > 0 && (
          <>
            <h2>Since you were here</h2>
            <ul>
              {news.map(({ time, text }) => (
                <li key={time}>{text}</li>
              ))}
            </ul>
          </>
        )}
      </div>
      <IconButton icon={panel.icon as typeof X} label="Read on" onClick={readOn} />
      <IconButton icon={X} label="Put this away" onClick={close} />
    </section>
  );
}
