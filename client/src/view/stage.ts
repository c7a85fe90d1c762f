import type { Box, Point } from '@colife/shared/cells/torus.ts';
import { effect, type Signal, signal } from '@preact/signals';
import type { RoomConnection } from '../connection/room-connection.ts';
import { Camera, middleOf, type Place } from './camera.ts';
import { type EdgeMark, edgeMarks } from './edge-marks.ts';
import { glideTo, keepFitted, matchView, Stride } from './glide.ts';
import { emptyOverlay, type Overlay } from './overlay.ts';
import { DARK, LIGHT, type Palette } from './palette.ts';
import { Renderer } from './renderer.ts';
import { DRAWING_ZOOM } from './zoom.ts';

const FRAME_MS = 1000 / 60;

/** One person's look at a room: the camera, what steers it, and the loop that draws and asks for tiles. */
export class Stage {
  readonly camera = new Camera();
  readonly grid = signal(true);
  readonly autoscale = signal(false);
  readonly arealByLiveCells = signal(false);
  /** The id of the player whose view the camera follows. */
  readonly following = signal<string | null>(null);
  readonly zoom: Signal<number> = signal(this.camera.zoom);
  readonly palette: Signal<Palette> = signal(DARK);
  /** Each adds what it wants drawn over the cells. */
  readonly decorators: ((overlay: Overlay) => void)[] = [];
  marks: EdgeMark[] = [];

  private renderer: Renderer | null = null;
  private flight: Point | null = null;
  private readonly stride = new Stride();
  private arealShown = false;
  private frameAsked = false;
  /** When the camera last glided; null while it rests. */
  private glidedAt: number | null = null;
  private askedView = '';
  private readonly calm = matchMedia('(prefers-reduced-motion: reduce)');

  constructor(private readonly connection: RoomConnection) {
    this.camera.setSize(connection.picture.size);
    connection.on('frame', () => this.onFrame());
    connection.on('pointers', () => this.redraw());
    connection.on('presence', () => this.redraw());

    const dark = matchMedia('(prefers-color-scheme: dark)');
    dark.onchange = () => this.setPalette(dark.matches);
    this.setPalette(dark.matches);
    this.redrawOn(this.grid, this.autoscale, this.arealByLiveCells, this.following, this.palette);
  }

  /** What Show areal and Autoscale fit. */
  get areal(): Box | null {
    const { bounds, areal } = this.connection.picture;
    return this.arealByLiveCells.value ? bounds : areal;
  }

  /** Starts drawing, once the camera knows the screen. */
  open(canvas: HTMLCanvasElement, place: Place | null): void {
    this.renderer = new Renderer(canvas, this.camera);
    const { bounds } = this.connection.picture;
    if (place) this.camera.goTo(place);
    else if (bounds) this.camera.fit(bounds);
    else this.camera.goToOrigin();
    this.redraw();
  }

  redraw(): void {
    if (this.frameAsked) return;
    this.frameAsked = true;
    requestAnimationFrame((time) => this.drawFrame(time));
  }

  redrawOn(...signals: Signal<unknown>[]): void {
    effect(() => {
      for (const each of signals) each.value;
      this.redraw();
    });
  }

  /** A move that the person makes takes the camera back from whatever steered it. */
  move(change: (camera: Camera) => void): void {
    this.autoscale.value = false;
    this.follow(null);
    this.flight = null;
    this.arealShown = false;
    change(this.camera);
    this.redraw();
  }

  /** Fits a box, or goes to the origin when there is none. */
  fit(box: Box | null): void {
    this.move((camera) => {
      if (box) return camera.fit(box);
      camera.zoomAt(DRAWING_ZOOM, middleOf(camera.screen));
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

  flyTo(cell: Point): void {
    this.move(() => {});
    this.flight = { x: cell.x + 0.5, y: cell.y + 0.5 };
  }

  follow(playerId: string | null): void {
    if (playerId === this.following.value) return;
    if (playerId) this.autoscale.value = false;
    this.following.value = playerId;
    this.connection.follow(playerId).catch(() => {
      if (this.following.value === playerId) this.following.value = null;
    });
  }

  private setPalette(dark: boolean): void {
    this.palette.value = dark ? DARK : LIGHT;
  }

  private onFrame(): void {
    const { size, running, bounds } = this.connection.picture;
    this.stride.note(running ? bounds : null, size);
    if (size.join() !== this.camera.size.join()) this.camera.setSize(size);
    this.redraw();
  }

  private drawFrame(time: number): void {
    this.frameAsked = false;
    if (!this.renderer) return;
    const elapsedMs = this.glidedAt === null ? FRAME_MS : time - this.glidedAt;
    const resting = this.steer(this.calm.matches ? Number.POSITIVE_INFINITY : elapsedMs);
    this.glidedAt = resting ? null : time;
    if (!resting) this.redraw();
    this.zoom.value = this.camera.zoom;
    this.askForView();

    const { picture } = this.connection;
    this.marks = edgeMarks(picture.markers, this.camera);
    const [grid, palette] = [this.grid.value, this.palette.value];
    this.renderer.draw({ picture, overlay: this.overlay(), marks: this.marks, grid, palette });
  }

  /** True when the camera has come to rest. */
  private steer(elapsedMs: number): boolean {
    const { camera, areal } = this;
    const followed = this.connection.pointers.find(({ playerId }) => playerId === this.following.value);
    if (followed?.view) return matchView(camera, followed.view, elapsedMs);
    if (this.autoscale.value && areal)
      return keepFitted(camera, this.arealByLiveCells.value ? this.stride.around(areal) : areal, elapsedMs);
    if (!this.flight) return true;
    const leash = 4 * camera.screen.width;
    if (glideTo(camera, this.flight, camera.clearing, elapsedMs, leash)) this.flight = null;
    return this.flight === null;
  }

  private askForView(): void {
    const { view } = this.camera;
    const key = JSON.stringify(view);
    if (key === this.askedView) return;
    this.askedView = key;
    this.connection.view(view).catch(() => {
      // The next frame asks again.
      this.askedView = '';
    });
  }

  private overlay(): Overlay {
    const overlay = emptyOverlay();
    const { areal } = this;
    if (areal && (this.arealShown || (this.autoscale.value && !this.arealByLiveCells.value))) {
      overlay.outlines.push({ box: areal, colour: this.palette.value.seam, style: 'dashed' });
    }
    for (const decorate of this.decorators) decorate(overlay);
    return overlay;
  }
}
