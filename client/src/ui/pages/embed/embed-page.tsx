import { boxesOverlap } from '@colife/shared/cells/torus.ts';
import type { Game, Round } from '@colife/shared/protocol/game.ts';
import { settledInShort } from '@colife/shared/protocol/wording.ts';
import { type Fault, grouped, toFault } from '@colife/shared/refusal.ts';
import { effect, type ReadonlySignal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Board } from '../../../board/board.ts';
import { Disposer } from '../../../board/disposer.ts';
import { RoomBoard } from '../../../board/room-board.ts';
import { joinRoom } from '../../../connection/join-room.ts';
import type { RoomConnection, RoomEvents } from '../../../connection/room-connection.ts';
import { labelsDecorator } from '../../../tools/label-shapes.ts';
import { measureViewport } from '../../../view/measure.ts';
import { DARK, LIGHT } from '../../../view/palette.ts';
import { Viewport } from '../../../view/viewport.ts';
import { areasDecorator } from '../../board/area-outlines.ts';
import { type Figures, throttledFigures } from '../../board/figures.ts';
import { storedViewSettings } from '../../board/page-view-model.ts';
import { MessagePage } from '../../common/brand.tsx';
import { eventSignals } from '../../common/event-signals.ts';
import { mirrorOptions } from '../entering.ts';
import { roundInWords, SeatList } from '../play/seat-list.tsx';
import { type EmbedOptions, embedOptions } from './embed-options.ts';
import './embed.css';

/** Nobody is there to reload a stream's browser source. */
const RETRY_MS = 5000;

/** A room's universe alone, on its broadcast. It takes no input, so the page around it scrolls as ever. */
export function EmbedPage({ id }: { id: string }): JSX.Element {
  const options = useMemo(() => embedOptions(location), []);
  const connection = useSignal<RoomConnection | null>(null);
  const fault = useSignal<Fault | null>(null);
  useLayoutEffect(() => {
    if (options.theme) document.documentElement.dataset.theme = options.theme;
    const enter = async (): Promise<void> => {
      try {
        const room = await joinByEitherId(id);
        room.on('status', () => (fault.value = room.closedBy));
        [connection.value, fault.value] = [room, null];
      } catch (error) {
        fault.value = toFault(error);
        if (!isGone(fault.value)) setTimeout(enter, RETRY_MS * (0.5 + Math.random()));
      }
    };
    void enter();
  }, []);

  if (fault.value)
    return (
      <MessagePage
        title={isGone(fault.value) ? 'This room is no longer shown here' : 'Waiting for the room…'}
      />
    );
  if (!connection.value) return <MessagePage title="Joining the room…" />;
  return <EmbeddedView connection={connection.value} options={options} />;
}

/** The server marks the page of a watch id, unless its store could not say which kind the id is. */
function joinByEitherId(id: string): Promise<RoomConnection> {
  const joinAt = (route: 'embed' | 'watch'): Promise<RoomConnection> =>
    joinRoom(`${location.origin}/${route}/${id}`, { broadcast: true, ...mirrorOptions() });
  if (isByWatchId()) return joinAt('watch');
  return joinAt('embed').catch((error) => (isGone(toFault(error)) ? joinAt('watch') : Promise.reject(error)));
}

function isByWatchId(): boolean {
  return document.querySelector('meta[name=watch-id]') !== null;
}

function isGone({ code }: Fault): boolean {
  return code === 'not-found' || code === 'deleted';
}

function EmbeddedView({
  connection,
  options,
}: {
  connection: RoomConnection;
  options: EmbedOptions;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const openArea = useRef<HTMLDivElement>(null);
  const { board, disposer, figures, state, status, round } = useMemo(() => {
    const [board, disposer] = [new RoomBoard(connection), new Disposer()];
    const track = eventSignals<keyof RoomEvents>(connection, disposer);
    return {
      board,
      disposer,
      figures: throttledFigures(board, disposer),
      state: track('state', () => connection.state),
      round: track('round', () => connection.round),
      status: track('status', () => connection.status),
    };
  }, []);

  useLayoutEffect(() => {
    if (!canvas.current || !openArea.current) return;
    const viewport = new Viewport(board, storedViewSettings());
    viewport.camera.anchor = 'middle';
    const palette = options.theme && { dark: DARK, light: LIGHT }[options.theme];
    const followVisibility = (): void => connection.setHidden(document.hidden);
    document.addEventListener('visibilitychange', followVisibility, { signal: disposer.signal });
    if (document.hidden) followVisibility();
    disposer.add(
      measureViewport(viewport, canvas.current, openArea.current),
      viewport.decorate(labelsDecorator(board, viewport)),
      viewport.decorate(areasDecorator(connection, viewport)),
      connection.on('areas', () => viewport.redraw()),
      viewport.redrawOn(round),
      effect(() => {
        if (palette && viewport.palette.value !== palette) viewport.palette.value = palette;
      }),
      () => viewport.dispose(),
    );
    // A match is shown whole.
    const isMatch = options.follow && connection.state.game;
    openAsAsked(viewport, canvas.current, isMatch ? { ...options, follow: false, autoscale: true } : options);
    if (!options.place && options.zoom) disposer.add(keepLifeInView(board, viewport, options.zoom));
    if (!options.place) {
      const followPresenter = (): void => {
        viewport.presented.value = connection.presentation?.view ?? connection.round?.arena ?? null;
      };
      disposer.add(connection.on('presentation', followPresenter));
      followPresenter();
      disposer.add(connection.on('round', followPresenter));
    }
    return () => disposer.dispose();
  }, []);

  const { name, brief, settled } = state.value;
  useLayoutEffect(() => {
    document.title = `${name} · colife`;
  }, [name]);
  return (
    <main class="room embed">
      <canvas ref={canvas} class="universe" role="img" aria-label={`The universe of the room ${name}`} />
      <div ref={openArea} class="embed-area" />
      {round.value && state.value.game && (
        <MatchScore round={round.value} game={state.value.game} figures={figures} />
      )}
      {options.title && !round.value && (
        <header class="bar embed-title">
          <h1>
            {/* A view id leads to no other link of the room. */}
            <a href={isByWatchId() ? `/watch/${connection.watchId}` : '/'} target="_blank" rel="noopener">
              {name} <span>colife</span>
            </a>
          </h1>
          {brief && <p>{brief}</p>}
        </header>
      )}
      {options.counters && (
        <Counters
          figures={figures}
          note={
            status.value === 'offline' ? 'Reconnecting…' : settled?.since ? settledInShort(settled) : null
          }
        />
      )}
    </main>
  );
}

function openAsAsked(viewport: Viewport, canvas: HTMLCanvasElement, options: EmbedOptions): void {
  const { place, autoscale, follow, grid } = options;
  viewport.followsAction.value = follow;
  viewport.open(canvas, place);
  // What lives now, since the areal of a long run is mostly empty.
  viewport.settings.arealByLiveCells.value = true;
  viewport.settings.grid.value = grid;
  if (autoscale) viewport.toggleAutoscale();
}

/**
 * Nobody can steer an embed. So at a fixed zoom it goes to the pattern by itself: at first, after a load, and
 * when the pattern has left the view. Returns how to stop.
 */
function keepLifeInView(board: Board, viewport: Viewport, zoom: number): () => void {
  let { timeline } = board.state;
  viewport.centreOnLife(zoom);
  return board.on('picture', () => {
    const { bounds, size } = board.picture;
    if (!bounds || viewport.presented.value || viewport.autoscale.value || viewport.followsAction.value)
      return;
    if (timeline !== board.state.timeline || !boxesOverlap(bounds, viewport.camera.view, size))
      viewport.centreOnLife(zoom);
    timeline = board.state.timeline;
  });
}

function MatchScore({
  round,
  game,
  figures,
}: {
  round: Round;
  game: Game;
  figures: ReadonlySignal<Figures>;
}): JSX.Element {
  const { ready, results, seats } = round;
  const standing = results
    ? `${results.filter(({ met }) => met).length} of ${seats.length} met the goal`
    : `${ready.length} of ${seats.length} are ready`;
  return (
    <div class="bar embed-match">
      <h2>{roundInWords(round, game.rounds)}</h2>
      {game.goal.kind === 'duel' ? (
        <SeatList round={round} scores={figures.value.scores} />
      ) : (
        <p>{standing}</p>
      )}
    </div>
  );
}

function Counters({ figures, note }: { figures: ReadonlySignal<Figures>; note: string | null }): JSX.Element {
  const { generation, population } = figures.value;
  return (
    <div class="bar embed-counters">
      <dl>
        <dt>Generation</dt>
        <dd>{grouped(generation)}</dd>
      </dl>
      <dl>
        <dt>Population</dt>
        <dd>{grouped(population)}</dd>
      </dl>
      {note && <p role="status">{note}</p>}
    </div>
  );
}
