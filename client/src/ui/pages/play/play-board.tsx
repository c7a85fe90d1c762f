import type { Box, Point } from '@colife/shared/cells/torus.ts';
import { type ReadonlySignal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { DARK, LIGHT } from '../../../view/palette.ts';
import { paintScene, placing, type Scene } from './paint-scene.ts';

interface PlayBoardProps {
  /** It is painted whenever it changes, without Preact. */
  scene: ReadonlySignal<Scene>;
  label: string;
  onTouch?(cell: Point, isDrag: boolean): void;
  onRelease?(): void;
}

/** The camera covers all but a third of its way in this time. */
const GLIDE_MS = 90;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function PlayBoard({ scene, label, onTouch, onRelease }: PlayBoardProps): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  /** Where the camera is, on its way to the scene's view. */
  const camera = useRef<Box>(scene.peek().view);
  const pressed = useRef<Point | null>(null);
  const caret = useSignal<Point | null>(null);

  useLayoutEffect(() => {
    const canvas = element.current as HTMLCanvasElement;
    const [dark, still] = ['color-scheme: dark', 'reduced-motion'].map((wish) =>
      matchMedia(`(prefers-${wish})`),
    );
    let [frame, paintedAt] = [0, 0];
    const paint = (time: number): void => {
      const { view } = scene.peek();
      const share = still.matches ? 1 : 1 - Math.exp(-(paintedAt ? time - paintedAt : 16) / GLIDE_MS);
      const glided = towards(camera.current, view, share);
      [camera.current, frame, paintedAt] = [glided, 0, glided === view ? 0 : time];
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      paintScene(canvas, { ...scene.peek(), view: glided }, dark.matches ? DARK : LIGHT, caret.peek());
      canvas.dataset.view = glided === view ? [view.x, view.y, view.width, view.height].join(' ') : '';
      if (glided !== view) repaint();
    };
    const repaint = (): void => {
      frame ||= requestAnimationFrame(paint);
    };
    const resizes = new ResizeObserver(repaint);
    resizes.observe(canvas);
    dark.addEventListener('change', repaint);
    const stops = [scene.subscribe(repaint), caret.subscribe(repaint)];
    return () => {
      for (const stop of stops) stop();
      resizes.disconnect();
      dark.removeEventListener('change', repaint);
      cancelAnimationFrame(frame);
    };
  }, [scene]);

  // The arrows and Space work as soon as a round opens, unless the focus is in use, as in the chat.
  const takesInput = onTouch !== undefined;
  useLayoutEffect(() => {
    if (takesInput && document.activeElement === document.body)
      element.current?.focus({ preventScroll: true, focusVisible: false });
  }, [takesInput]);

  const touch = (event: PointerEvent, isDrag: boolean): void => {
    const canvas = element.current as HTMLCanvasElement;
    const { pitch, left, top } = placing(camera.current, canvas.clientWidth, canvas.clientHeight);
    const cell = {
      x: Math.floor((event.offsetX - left) / pitch),
      y: Math.floor((event.offsetY - top) / pitch),
    };
    if (isDrag && (!pressed.current || (pressed.current.x === cell.x && pressed.current.y === cell.y)))
      return;
    canvas.setPointerCapture(event.pointerId);
    [pressed.current, caret.value] = [cell, null];
    onTouch?.(cell, isDrag);
  };
  const release = (): void => {
    if (pressed.current) onRelease?.();
    pressed.current = null;
  };
  const press = (event: KeyboardEvent): void => {
    const zone = scene.peek().zones.find(({ isOwn }) => isOwn)?.box;
    const places = event.key === ' ' || event.key === 'Enter';
    if (!zone || !(places || ARROWS[event.key])) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const { x, y } = caret.value ?? zone;
    const within = (at: number, from: number): number => Math.max(from, Math.min(from + zone.width - 1, at));
    caret.value = { x: within(x + dx, zone.x), y: within(y + dy, zone.y) };
    if (!places) return;
    onTouch?.(caret.value, false);
    onRelease?.();
  };
  const input = onTouch && {
    tabIndex: 0,
    onPointerDown: (event: PointerEvent) => event.isPrimary && event.button === 0 && touch(event, false),
    onPointerMove: (event: PointerEvent) => event.isPrimary && touch(event, true),
    onPointerUp: release,
    onPointerCancel: release,
    onKeyDown: press,
    onBlur: () => (caret.value = null),
  };
  return (
    <canvas
      ref={element}
      class="play-board"
      role={onTouch ? 'application' : 'img'}
      aria-label={label}
      {...input}
    />
  );
}

/** It is `to` itself once the rest of the way would not show. */
function towards(from: Box, to: Box, share: number): Box {
  const parts = ['x', 'y', 'width', 'height'] as const;
  const [x, y, width, height] = parts.map((part) => from[part] + (to[part] - from[part]) * share);
  const next = { x, y, width, height };
  return parts.every((part) => Math.abs(next[part] - to[part]) < to.width / 200) ? to : next;
}
