import type { Guides, Lane } from '@colife/shared/analysis/lanes.ts';
import { Cells } from '@colife/shared/cells/cells.ts';
import { type Point, wrap } from '@colife/shared/cells/torus.ts';
import { crop } from '@colife/shared/pattern/transform.ts';
import { signal } from '@preact/signals';
import { specimenOn, trials } from '../board/trials/remote-trials.ts';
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

/** With arrows along it. The way into a part is dashed. */
function drawLane(
  context: CanvasRenderingContext2D,
  camera: Camera,
  lane: Lane,
  corner: Point,
  colour: string,
): void {
  const { across, down, ratio, pitch, level } = camera;
  const { from, to, comesIn, goesOn } = lane;
  const [x, y] = [corner.x + from.x, corner.y + from.y];
  const scale = pitch / 2 ** level;
  const start = comesIn ? -BEYOND * scale : 0;
  const end = (Math.hypot(to.x - from.x, to.y - from.y) + (goesOn ? BEYOND : 0)) * scale;
  const side = ARROW_SIDE * ratio;
  context.save();
  context.translate(across.toPixel(across.nearest(x)), down.toPixel(down.nearest(y)));
  context.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  context.strokeStyle = `${colour}b0`;
  context.lineWidth = lineWidth(camera);
  context.beginPath();
  for (let at = end; at > start; at -= ARROW_GAP * ratio) {
    context.moveTo(at - side, -side);
    context.lineTo(at, 0);
    context.lineTo(at - side, side);
  }
  context.stroke();
  context.beginPath();
  context.setLineDash(comesIn ? [side, side] : []);
  context.moveTo(start, 0);
  context.lineTo(end, 0);
  context.stroke();
  context.restore();
}
