import type { Box, Point } from '@colife/shared/cells/torus.ts';
import { effect, type Signal, signal } from '@preact/signals';
import type { Board } from '../board/board.ts';
import { Disposer } from '../board/disposer.ts';
import { Camera, middleOf, type Place } from './camera.ts';
import { coverMarks, type EdgeMark, edgeMarks } from './edge-marks.ts';
import { Flight } from './flight.ts';
import { FocusGlide, flyToFit, keepFitted, matchView, RecentMove, zoomForFocus } from './glide.ts';
import type { Look } from './looks/look.ts';
import { missingBoxes } from './missing-cells.ts';
import { nearestCell } from './nearest-cell.ts';
import { type Decorator, emptyOverlay, type Overlay } from './overlay.ts';
import { DARK, LIGHT, type Palette } from './palette.ts';
import { Renderer } from './renderer.ts';
import type { ColourLook, ViewSettings } from './settings.ts';
import { ruleColours, shadesOf } from './state-shades.ts';
import { DRAWING_ZOOM } from './zoom.ts';

const FRAME_MS = 1000 / 60;
/** A screen with a side under this many CSS pixels is a phone's, where a board opens at `PHONE_ZOOM` or closer. */
const PHONE_SIDE = 520;
const PHONE_ZOOM = 5;
/** Cells that come sooner than this are not shown as missing, or every pan would flicker. */
const PATIENCE_MS = 300;

/** One person's look at a board: the camera, what steers it, and the loop that draws and asks for tiles. */
export class Viewport {
  readonly camera = new Camera();
  readonly autoscale = signal(false);
  readonly followsAction = signal(false);
  /** The id of the player whose view the camera follows. */
  readonly following = signal<string | null>(null);
  /** The view that is presented to everyone, while the camera follows it. */
  readonly presented = signal<Box | null>(null);
  readonly zoom: Signal<number> = signal(this.camera.zoom);
  readonly palette: Signal<Palette> = signal(DARK);
  readonly look = signal<Look | null>(null);
  /** Cells in view have been on their way for a while. */
  readonly loading = signal(false);
  marks: EdgeMark[] = [];

  private readonly decorators = new Set<Decorator>();
  private readonly disposer = new Disposer();
  private renderer: Renderer | null = null;
  private flight: Flight | null = null;
  private destination: Box | null = null;
  private readonly recentMove = new RecentMove();
  private readonly focusGlide = new FocusGlide();
  private arealShown = false;
  private askedFrame: number | null = null;
  /** When the camera last glided; null while it rests. */
  private glidedAt: number | null = null;
  private askedView = '';
  private missingSince: number | null = null;
  private laterFrame: { at: number; timer: ReturnType<typeof setTimeout> } | null = null;
  /** The camera opened on the middle of a large pattern, where nothing may live. */
  private seeksLife = false;
  private readonly reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(
    private readonly board: Board,
    readonly settings: ViewSettings,
  ) {
    this.camera.setSize(board.picture.size, board.picture.wrap);
    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.addEventListener('change', () => this.setPalette(dark.matches), { signal: this.disposer.signal });
    this.setPalette(dark.matches);
    this.disposer.add(
      board.on('picture', () => this.onPicture()),
      board.on('others', () => this.redraw()),
      board.on('labels', () => this.redraw()),
      board.on('state', () => this.redraw()),
      board.on('focus', () => this.redraw()),
      this.redrawOn(
        ...Object.values(settings),
        this.autoscale,
        this.followsAction,
        this.following,
        this.presented,
        this.palette,
        this.look,
        ruleColours,
      ),
    );
  }

  /** What Show areal and Autoscale fit. */
  get areal(): Box | null {
    const { bounds, areal } = this.board.picture;
    return this.settings.arealByLiveCells.value ? bounds : areal;
  }

  /** Colours that the host has turned off show to nobody. */
  get colours(): ColourLook {
    return this.board.state.colours === false ? 'off' : this.settings.colours.value;
  }

  /** Starts drawing, once the camera knows the screen. */
  open(canvas: HTMLCanvasElement, place: Place | null): void {
    this.renderer = new Renderer(canvas, this.camera);
    const { bounds } = this.board.picture;
    const focus = this.followsAction.value && this.board.focus;
    if (place) this.camera.goTo(place);
    else if (focus) this.camera.fit(focus, zoomForFocus(this.camera, focus));
    else if (bounds) this.camera.fit(bounds);
    else this.camera.goToOrigin();
    const { screen, ratio, zoom } = this.camera;
    if (
      !place &&
      !this.followsAction.value &&
      zoom < PHONE_ZOOM &&
      Math.min(screen.width, screen.height) < PHONE_SIDE * ratio
    )
      this.centreOnLife(PHONE_ZOOM);
    this.redraw();
  }

  /** Goes to the middle of the pattern and then, if nothing lives there, to the nearest life. */
  centreOnLife(zoom: number): void {
    const { bounds } = this.board.picture;
    if (bounds) this.camera.fit(bounds, zoom);
    else this.camera.zoomAt(zoom, this.camera.focus);
    this.seeksLife = true;
    this.redraw();
  }

  /** Stops drawing, and leaves the canvas to others. */
  close(): void {
    this.renderer = null;
    this.askedView = '';
    if (this.askedFrame !== null) cancelAnimationFrame(this.askedFrame);
    this.askedFrame = null;
    clearTimeout(this.laterFrame?.timer);
    this.laterFrame = null;
  }

  dispose(): void {
    this.close();
    this.follow(null);
    this.disposer.dispose();
  }

  /** Returns how to take the decorator off again. */
  decorate(decorator: Decorator): () => void {
    this.decorators.add(decorator);
    return () => {
      this.decorators.delete(decorator);
      this.redraw();
    };
  }

  redraw(): void {
    if (this.renderer) this.askedFrame ??= requestAnimationFrame((time) => this.drawFrame(time));
  }

  /** For what fades. Of several such wishes the earliest holds, and its frame makes the others again. */
  redrawIn(ms: number): void {
    const at = performance.now() + ms;
    if (this.laterFrame && this.laterFrame.at <= at) return;
    clearTimeout(this.laterFrame?.timer);
    const timer = setTimeout(() => {
      this.laterFrame = null;
      this.redraw();
    }, ms);
    this.laterFrame = { at, timer };
  }

  /** Returns how to stop. */
  redrawOn(...signals: Signal<unknown>[]): () => void {
    return effect(() => {
      for (const each of signals) each.value;
      this.redraw();
    });
  }

  /** A move that the person makes takes the camera back from whatever steered it. */
  move(change: (camera: Camera) => void): void {
    this.autoscale.value = false;
    this.follow(null);
    this.endFlight();
    this.arealShown = this.seeksLife = false;
    change(this.camera);
    this.redraw();
  }

  /** Fits a box, or goes to the origin when there is none. */
  fit(box: Box | null): void {
    this.move((camera) => {
      if (box) return camera.fit(box);
      camera.zoomAt(DRAWING_ZOOM, camera.focus);
      camera.goToOrigin();
    });
  }

  showAreal(): void {
    this.fit(this.areal);
    this.arealShown = true;
  }

  toggleAutoscale(): void {
    const wanted = !this.autoscale.value;
    this.move(() => {});
    this.autoscale.value = wanted;
  }

  toggleFollowAction(): void {
    const wanted = !this.followsAction.value;
    this.move(() => {});
    this.followsAction.value = wanted;
  }

  flyTo(cell: Point): void {
    this.move(() => {});
    this.flight = new Flight(this.camera, cell, this.board.picture);
  }

  /** Unlike `flyTo`, this stays with the place, whatever its cells do. */
  flyToBox(box: Box): void {
    this.move(() => {});
    this.destination = box;
  }

  /** So that the picture holds still under a tool. */
  endFlight(): void {
    this.flight = this.destination = this.presented.value = null;
    this.followsAction.value = false;
  }

  follow(playerId: string | null): void {
    if (playerId === this.following.value) return;
    if (playerId) {
      this.autoscale.value = this.followsAction.value = false;
      this.presented.value = null;
    }
    this.following.value = playerId;
    this.board.follow(playerId).catch(() => {
      if (this.following.value === playerId) this.following.value = null;
    });
  }

  private setPalette(dark: boolean): void {
    this.palette.value = dark ? DARK : LIGHT;
  }

  private onPicture(): void {
    const { size, wrap, running, bounds } = this.board.picture;
    this.recentMove.note(running ? bounds : null, size);
    this.flight?.see(this.board.picture);
    if (this.seeksLife) this.findLife();
    if (size.join() !== this.camera.size.join() || wrap !== this.camera.wraps)
      this.camera.setSize(size, wrap);
    this.redraw();
  }

  private findLife(): void {
    const { picture } = this.board;
    if (!picture.window || missingBoxes(picture, this.camera).length > 0) return;
    this.seeksLife = false;
    const [mark] = edgeMarks(picture.markers, this.camera);
    const { view, zoom } = this.camera;
    if (mark && !nearestCell(picture, view, middleOf(view))) this.camera.goTo({ ...mark.target, zoom });
  }

  private drawFrame(time: number): void {
    this.askedFrame = null;
    if (!this.renderer) return;
    const elapsedMs = this.glidedAt === null ? FRAME_MS : time - this.glidedAt;
    const resting = this.steer(this.reducedMotion.matches ? Number.POSITIVE_INFINITY : elapsedMs);
    this.glidedAt = resting ? null : time;
    if (!resting) this.redraw();
    this.zoom.value = this.camera.zoom;
    this.askForView();

    const { picture } = this.board;
    this.marks = [...coverMarks(picture, this.camera), ...edgeMarks(picture.markers, this.camera)];
    const [grid, palette] = [this.settings.grid.value, this.palette.value];
    this.renderer.draw({
      picture,
      overlay: this.overlay(),
      marks: this.marks,
      missing: this.longMissing(),
      grid,
      palette,
      ...shadesOf(this.board.state.rule, picture.states, palette),
      colours: this.colours,
      look: this.look.value,
    });
  }

  private longMissing(): Box[] {
    const boxes = missingBoxes(this.board.picture, this.camera);
    const now = performance.now();
    this.missingSince = boxes.length > 0 ? (this.missingSince ?? now) : null;
    const leftMs = PATIENCE_MS - (now - (this.missingSince ?? now));
    if (boxes.length > 0 && leftMs > 0) this.redrawIn(leftMs);
    this.loading.value = leftMs <= 0;
    return leftMs <= 0 ? boxes : [];
  }

  /** True when the camera has come to rest. */
  private steer(elapsedMs: number): boolean {
    const { camera, areal } = this;
    const followed = this.board.others.find(({ playerId }) => playerId === this.following.value);
    const view = this.presented.value ?? followed?.view;
    if (view) return matchView(camera, view, elapsedMs);
    if (this.autoscale.value && areal)
      return keepFitted(
        camera,
        this.settings.arealByLiveCells.value ? this.recentMove.around(areal) : areal,
        elapsedMs,
      );
    if (this.followsAction.value && this.board.focus)
      return this.focusGlide.steer(camera, this.board.focus, elapsedMs);
    if (this.destination) {
      if (!flyToFit(camera, this.destination, elapsedMs)) return false;
      this.endFlight();
    }
    if (!this.flight) return true;
    const arrived = this.flight.steer(elapsedMs);
    if (arrived && this.flight.settled) this.endFlight();
    return arrived;
  }

  private askForView(): void {
    const { view } = this.camera;
    const key = JSON.stringify(view);
    if (key === this.askedView) return;
    this.askedView = key;
    this.board.view(view).catch(() => {
      // The next frame asks again.
      this.askedView = '';
    });
  }

  private overlay(): Overlay {
    const overlay = emptyOverlay();
    const { areal } = this;
    if (areal && (this.arealShown || (this.autoscale.value && !this.settings.arealByLiveCells.value))) {
      overlay.outlines.push({ box: areal, colour: this.palette.value.seam, style: 'dashed' });
    }
    for (const decorate of this.decorators) decorate(overlay);
    return overlay;
  }
}
