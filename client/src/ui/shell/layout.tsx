import { useComputed, useSignal } from '@preact/signals';
import { Eye } from 'lucide-preact';
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Disposer } from '../../board/disposer.ts';
import { Pointers } from '../../tools/pointers.ts';
import { absorbLatePresses } from '../../tools/shield.ts';
import type { Camera } from '../../view/camera.ts';
import { measureCovers, measureViewport } from '../../view/measure.ts';
import { placeFromFragment } from '../../view/place-link.ts';
import { BoardContext, type BoardViewModel, useBoardModel } from '../board/board-view-model.ts';
import { isAllowed } from '../board/command.ts';
import { useRoomIfAny } from '../board/room-view-model.ts';
import { loadFile } from '../board/transfers.tsx';
import { DialogSlot } from '../common/dialog.tsx';
import { onFileDrop } from '../common/file-input.ts';
import { IconButton } from '../common/icon-button.tsx';
import { lazy } from '../common/lazy.tsx';
import { fetchedAhead } from '../common/missing-code.ts';
import { ArrivalCard } from '../features/chronicle/index.tsx';
import { CellBar } from '../features/colours/cell-bar.tsx';
import { LearningCard } from '../features/learning/index.tsx';
import { showLooksAtPast } from '../features/past/index.ts';
import { TimeBar } from '../features/time/time-bar.tsx';
import { BallotCard } from '../features/voting/ballot-card.tsx';
import { listenToKeyboard } from './keyboard.ts';
import { Notices } from './notices.tsx';
import { SidePanel } from './side-panel.tsx';
import { ToolRail, ViewBar } from './tool-rail.tsx';
import { TopBar } from './top-bar.tsx';

interface LayoutProps {
  /** The page's own board. A sandbox or a look at the past may take its place on screen. */
  home: BoardViewModel;
  /** For the top bar. */
  actions: ComponentChildren;
  notices?: ComponentChildren;
}

export function Layout({ home, actions, notices }: LayoutProps): JSX.Element {
  const room = useRoomIfAny();
  const { page } = home;
  const { top, past, sandbox } = page.screens;
  const model = top?.model ?? home;
  const lastCamera = useRef<Camera | null>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const openArea = useRef<HTMLDivElement>(null);
  const dropping = useSignal(false);

  useLayoutEffect(() => {
    if (!canvas.current || !openArea.current) return;
    const { viewport, editor, selection } = model;
    const disposer = new Disposer();
    const { signal } = disposer;
    disposer.add(measureViewport(viewport, canvas.current, openArea.current));
    viewport.open(canvas.current, placeFromFragment(location.hash));
    if (lastCamera.current) viewport.camera.copyFrom(lastCamera.current);
    lastCamera.current = viewport.camera;
    const pointers = new Pointers(canvas.current, editor, selection);
    listenToKeyboard(model, room, pointers, signal);
    const goToLinkedPlace = (): void => {
      const place = placeFromFragment(location.hash);
      if (place) viewport.move((camera) => camera.goTo(place));
    };
    addEventListener('hashchange', goToLinkedPlace, { signal });
    const stopDrops = onFileDrop(
      (file) => loadFile(model, file),
      (hovering) => (dropping.value = hovering && model.mayReplace.value),
    );
    disposer.add(
      stopDrops,
      absorbLatePresses(openArea.current),
      () => pointers.dispose(),
      () => viewport.close(),
      () => (editor.cursor.value = null),
    );
    return () => disposer.dispose();
  }, [model]);

  useLayoutEffect(() => showLooksAtPast(page), [page]);

  const panel = page.panel.value;
  const panelIsGone = panel !== null && !isAllowed(panel, model, room);
  useLayoutEffect(() => {
    if (panelIsGone) page.panel.value = null;
  }, [panelIsGone]);
  useLayoutEffect(() => {
    const covers = [...document.querySelectorAll('.bar:not(.open-area *)')];
    return canvas.current ? measureCovers(model.viewport, canvas.current, covers) : undefined;
  }, [model, panel]);

  return (
    <BoardContext.Provider value={model}>
      <main
        class="room"
        data-panel={panel?.name}
        data-simple={!page.showsAll.value || undefined}
        data-bare={page.controlsHidden.value || undefined}
        data-private={top ? (past.value ? 'past' : 'sandbox') : undefined}
      >
        <Universe canvas={canvas} />
        <div class="controls">
          <TopBar>{actions}</TopBar>
          <ToolRail />
          <div class="open-area" ref={openArea}>
            <div class="above">
              {top && <top.Bar />}
              {room && <BallotCard />}
              <Notices key={model}>{notices}</Notices>
            </div>
            <div class="below">
              {room && <ArrivalCard room={room} />}
              <LearningCard />
              <BarForWork key={model} />
              <CellBar />
            </div>
          </div>
          <SidePanel />
          <div class="bottom">
            <TimeBar graphed={sandbox.value?.model ?? home} />
            <ViewBar />
          </div>
        </div>
        {page.controlsHidden.value && (
          <IconButton
            icon={Eye}
            label="Show the controls"
            shortcut="Z"
            class="show-controls"
            onClick={() => (page.controlsHidden.value = false)}
          />
        )}
        {dropping.value && <p class="drop-target">Drop a pattern file to load it</p>}
        <DialogSlot open={page.dialog} />
      </main>
    </BoardContext.Provider>
  );
}

const ContextBar = lazy(fetchedAhead(async () => (await import('./context-bar.tsx')).ContextBar));
// Copy and Cut need it.
fetchedAhead(() => import('@colife/shared/pattern/write/write-rle.ts'));

function BarForWork(): JSX.Element | null {
  const { floating, selection, draft } = useBoardModel().editor;
  const hasWork = useComputed(() =>
    Boolean(floating.value || selection.value || draft.on.value || draft.gathered.value),
  );
  return hasWork.value ? <ContextBar /> : null;
}

function Universe({ canvas }: { canvas: RefObject<HTMLCanvasElement | null> }): JSX.Element {
  const { editor } = useBoardModel();
  return (
    <canvas
      ref={canvas}
      class="universe"
      data-tool={editor.tool}
      tabIndex={0}
      aria-label="The universe. Press Ctrl+K to search for a command, or ? for the keys."
    />
  );
}
