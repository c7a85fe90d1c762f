import { useSignal } from '@preact/signals';
import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Disposer } from '../../board/disposer.ts';
import { Pointers } from '../../tools/pointers.ts';
import { absorbLatePresses } from '../../tools/shield.ts';
import { measureCovers, measureViewport } from '../../view/measure.ts';
import { placeFromFragment } from '../../view/place-link.ts';
import { useBoardModel } from '../board/board-view-model.ts';
import { ContextBar } from '../board/context-bar.tsx';
import { TimeBar } from '../board/time-bar.tsx';
import { ToolRail, ViewBar } from '../board/tool-rail.tsx';
import { loadFile } from '../board/transfers.ts';
import { listenToKeyboard } from '../commands/keyboard.ts';
import { onFileDrop } from '../common/file-input.ts';
import { SidePanel } from '../panels/side-panel.tsx';
import { BallotCard } from './ballot-card.tsx';
import { Dialogs } from './dialogs.tsx';
import { Notices, ToastList } from './notices.tsx';
import { useRoom } from './room-view-model.ts';
import { TopBar } from './top-bar.tsx';

export function RoomLayout(): JSX.Element {
  const [model, room] = [useBoardModel(), useRoom()];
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
    );
    return () => disposer.dispose();
  }, [model]);

  const panel = room.page.panel.value;
  useLayoutEffect(() => {
    const covers = [...document.querySelectorAll('.bar:not(.open-area *)')];
    return canvas.current ? measureCovers(model.viewport, canvas.current, covers) : undefined;
  }, [model, panel]);

  return (
    <main class="room" data-panel={panel ?? undefined}>
      <Universe canvas={canvas} />
      <div class="controls">
        <TopBar />
        <ToolRail />
        <div class="open-area" ref={openArea}>
          <div class="above">
            <BallotCard />
            <Notices />
          </div>
          <div class="below">
            <ToastList />
            <ContextBar />
          </div>
        </div>
        <SidePanel />
        <div class="bottom">
          <TimeBar />
          <ViewBar />
        </div>
      </div>
      {dropping.value && <p class="drop-target">Drop a pattern file to load it</p>}
      <Dialogs />
    </main>
  );
}

function Universe({ canvas }: { canvas: RefObject<HTMLCanvasElement | null> }): JSX.Element {
  const { editor } = useBoardModel();
  return (
    <canvas
      ref={canvas}
      class="universe"
      data-tool={editor.tool}
      tabIndex={0}
      aria-label="The universe. Press ? for the keys."
    />
  );
}
