import type { Forecast } from '@colife/shared/analysis/isolated.ts';
import { MOST_PIECE_CELLS, RECOVERY } from '@colife/shared/analysis/limits.ts';
import { signal } from '@preact/signals';
import { trials } from '../board/trials/remote-trials.ts';
import type { Overlay } from '../view/overlay.ts';
import type { Editor, Floating } from './editor.ts';
import { problem } from './notify.ts';
import { within } from './piece.ts';
import { meetingOf, PieceWatch, widened } from './surroundings.ts';

/** The verdict takes longer than the dots, so it waits until the piece has rested. */
const REST_MS = 120;
const REREAD_MS = 250;

/**
 * Until it is disposed, shows what the piece in hand and its surroundings would become. In N generations it can touch only cells
 * within N of it, and those depend only on cells within 2N, so that much is run, and what shows is exact.
 */
export class LookAhead {
  readonly forecast = signal<Forecast | null>(null);
  private readonly watch: PieceWatch;
  private rest: ReturnType<typeof setTimeout> | undefined;
  /** The piece that the latest forecast is of. */
  private shown: Floating | null = null;

  constructor(private readonly editor: Editor) {
    const { viewport, lookAhead } = editor;
    const look = (piece: Floating): Promise<void> => this.look(piece).catch((error) => this.fail(error));
    this.watch = new PieceWatch(editor, look, REREAD_MS, () => lookAhead.generations.value);
    this.watch.disposer.add(
      viewport.decorate((overlay) => this.decorate(overlay)),
      viewport.redrawOn(this.forecast),
      editor.floating.subscribe((piece) => {
        if (!piece) this.forecast.value = null;
      }),
      () => clearTimeout(this.rest),
      () => (lookAhead.effect.value = null),
    );
  }

  dispose(): void {
    this.watch.disposer.dispose();
  }

  private async look(piece: Floating): Promise<void> {
    const { editor, watch } = this;
    const { lookAhead, size, board } = editor;
    const generations = lookAhead.generations.value;
    const { shown } = this;
    clearTimeout(this.rest);
    if (shown?.cells !== piece.cells || shown.box.x !== piece.box.x || shown.box.y !== piece.box.y)
      lookAhead.effect.value = null;
    this.shown = piece;
    const { meeting, together } = meetingOf(
      editor,
      piece,
      await watch.around(piece.box, 2 * (generations + RECOVERY)),
    );
    const found = await trials.forecast({ ...meeting.surroundings, cells: together }, generations);
    if (!editor.floating.value) return;
    const reach = widened(piece.box, generations, board.picture);
    this.forecast.value = {
      ...found,
      cells: within(found.cells, reach, size),
      touched: within(found.touched, reach, size),
    };
    if (found.isCutShort || piece.cells.population() > MOST_PIECE_CELLS) return;
    const judge = async (): Promise<void> => {
      const effect = await trials.effect(meeting, together, generations);
      if (this.shown === piece && !watch.isStale) lookAhead.effect.value = effect;
    };
    this.rest = setTimeout(() => judge().catch((error) => this.fail(error)), REST_MS);
  }

  private fail(error: unknown): void {
    this.editor.lookAhead.on.value = false;
    this.editor.notify({ ...problem(error), text: `Cannot look ahead. ${problem(error).text}` });
  }

  private decorate({ glyphs }: Overlay): void {
    const forecast = this.forecast.value;
    if (!forecast) return;
    const colour = this.editor.viewport.palette.value.accent;
    glyphs.push(
      { cells: forecast.touched, colour, shape: 'wash' },
      { cells: forecast.cells, colour, shape: 'dot' },
    );
  }
}
