import type { Guides, Lane } from '@colife/shared/analysis/lanes.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type Point, wrap } from '@colife/shared/cells/torus.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import { signal } from '@preact/signals';
import { specimenOn, trials } from '../board/trials/remote-trials.ts';
import type { Axis } from '../view/axis.ts';
import type { Camera } from '../view/camera.ts';
import { lineWidth } from '../view/guides.ts';
import type { Overlay } from '../view/overlay.ts';
import type { Editor, Floating } from './editor.ts';
import { meetingOf, PieceWatch, type Surroundings } from './surroundings.ts';

/** In cells, like the next. */
const NEARBY = 128;
/** How far a lane is drawn beyond where its ship was seen. */
const BEYOND = 200;
/** In CSS pixels, like the next. */
const ARROW_GAP = 90;
const ARROW_SIDE = 5;
const REREAD_MS = 1000;

/** Until it is disposed, shows the lanes of the piece in hand and of the ships round it. */
export class LaneGuides {
  private readonly own = signal<{ cells: Cells; guides: Guides } | null>(null);
  /** Its lanes count from the corner of the box that was read. */
  private readonly nearby = signal<{ read: Surroundings; lanes: Lane[] } | null>(null);
  private readonly watch: PieceWatch;

  constructor(private readonly editor: Editor) {
    const { viewport } = editor;
    // Nobody has asked for lanes, so they are left out in silence where they cannot be had.
    this.watch = new PieceWatch(editor, (piece) => this.trace(piece).catch(() => {}), REREAD_MS);
    this.watch.disposer.add(
      viewport.decorate((overlay) => this.decorate(overlay)),
      viewport.redrawOn(this.own, this.nearby),
    );
  }

  dispose(): void {
    this.watch.disposer.dispose();
  }

  private async trace(piece: Floating): Promise<void> {
    const { editor, own, nearby } = this;
    const { cells } = piece;
    if (own.value?.cells !== cells)
      own.value = { cells, guides: await trials.guides(specimenOn(editor.board, cells)) };
    const read = await this.watch.around(piece.box, NEARBY);
    if (nearby.value?.read === read) return;
    const { surroundings } = meetingOf(editor, piece, read).meeting;
    nearby.value = {
      read,
      lanes: await trials.lanes({ ...surroundings, cells: crop(surroundings.cells, read.box, editor.size) }),
    };
  }

  private decorate({ drawings, glyphs }: Overlay): void {
    const { floating, viewport, size } = this.editor;
    const { accent, mark } = viewport.palette.value;
    const [piece, own, nearby] = [floating.value, this.own.value, this.nearby.value];
    const draw = (lanes: Lane[], corner: Point, colour: string): void => {
      for (const lane of lanes)
        drawings.push((context, camera) => drawLane(context, camera, lane, corner, colour));
    };
    if (nearby)
      draw(
        nearby.lanes.map((lane) => ({ ...lane, comesIn: false })),
        nearby.read.box,
        mark,
      );
    if (!piece || own?.cells !== piece.cells) return;
    draw(own.guides.lanes, piece.box, accent);
    const signals = own.guides.signals.map(
      ({ x, y }) => [wrap(piece.box.x + x, size[0]), wrap(piece.box.y + y, size[1])] as const,
    );
    glyphs.push({ cells: Cells.fromCells(signals), colour: accent, shape: 'wash' });
  }
}

/** With arrows along it. The way into a part is dashed. What leaves a torus at its seam comes in opposite. */
function drawLane(
  context: CanvasRenderingContext2D,
  camera: Camera,
  lane: Lane,
  corner: Point,
  colour: string,
): void {
  const { across, down, ratio } = camera;
  const { from, to, comesIn, goesOn } = lane;
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  // More than once round a small torus, a lane would only fill it.
  const beyond = Math.min(BEYOND, Math.max(...camera.size));
  const reach = [comesIn ? -beyond : 0, Math.hypot(to.x - from.x, to.y - from.y) + (goesOn ? beyond : 0)];
  const [start, end] = reach.map((cells) => cells * across.scale);
  const side = ARROW_SIDE * ratio;
  const [arrows, line] = [new Path2D(), new Path2D()];
  for (let at = end; at > start; at -= ARROW_GAP * ratio) {
    arrows.moveTo(at - side, -side);
    arrows.lineTo(at, 0);
    arrows.lineTo(at - side, side);
  }
  line.moveTo(start, 0);
  line.lineTo(end, 0);
  const [[left, right], [top, bottom]] = [across, down].map((axis) =>
    axis.visible().map((cell) => axis.toPixel(cell)),
  );
  const inSight = new Path2D();
  inSight.rect(left, top, right - left, bottom - top);
  for (const x of copiesInSight(across, corner.x + from.x, reach, Math.cos(angle))) {
    for (const y of copiesInSight(down, corner.y + from.y, reach, Math.sin(angle))) {
      context.save();
      context.clip(inSight);
      context.translate(across.toPixel(x), down.toPixel(y));
      context.rotate(angle);
      context.strokeStyle = `${colour}b0`;
      context.lineWidth = lineWidth(camera);
      context.stroke(arrows);
      context.setLineDash(comesIn ? [side, side] : []);
      context.stroke(line);
      context.restore();
    }
  }
}

/** The copies of a lane's first point from which some of it shows. It goes `slope` cells along the axis for each of its own. */
function copiesInSight(axis: Axis, cell: number, reach: number[], slope: number): number[] {
  const nearest = axis.nearest(cell);
  if (!axis.wraps) return [nearest];
  const ends = reach.map((cells) => nearest + cells * slope);
  const [from, to] = axis.visible();
  const first = Math.ceil((from - Math.max(...ends)) / axis.side);
  const last = Math.floor((to - Math.min(...ends)) / axis.side);
  return Array.from({ length: last - first + 1 }, (_, turn) => nearest + (first + turn) * axis.side);
}
