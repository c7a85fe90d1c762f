// Moving the piece in hand to the nearby places where it survives and changes what happens.
import { MEETS_BY } from '@colife/shared/analysis/limits.ts';
import type { Grade, Place } from '@colife/shared/analysis/places.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { trials } from '../board/trials/remote-trials.ts';
import { pushedInside } from './edges.ts';
import type { Editor, Floating } from './editor.ts';
import { type Transform, transformed } from './piece.ts';
import { afterStep, stepOf } from './stepping.ts';
import { meetingOf, readSurroundings, widened } from './surroundings.ts';

const MOST_OFFERED = 12;
/** About a second for the piece as it is held, and less for each other way to turn it. */
const [FIRST_WORK, FURTHER_WORK] = [50_000_000, 15_000_000];
const BEST_FIRST: Grade[] = ['as-meant', 'clean', 'catalyst'];
/** One after the other, these lead through the seven other ways in which a piece can lie. */
const TURNS: Transform[] = ['flip-x', 'flip-y', 'flip-x', 'clockwise', 'flip-x', 'flip-y', 'flip-x'];

/** Goes to the next of the places on offer, and first looks for them if the piece is at none. */
export async function findPlace(editor: Editor): Promise<void> {
  const { board, floating, lookAhead } = editor;
  const { places, isSearching } = lookAhead;
  const piece = floating.value;
  if (!piece) throw new Refusal('bad-request', 'Pick up or paste a pattern first.');
  if (board.state.running)
    throw new Refusal('bad-request', 'Pause first: a place is right for one generation.');
  if (isSearching.value) return;
  const at = places.value.indexOf(piece);
  if (at >= 0) {
    floating.value = places.value[(at + 1) % places.value.length];
    return;
  }

  // A passing pointer must not carry it off while the search goes on.
  const held = { ...piece, box: pushedInside(piece.box, board.picture), pinned: true };
  floating.value = held;
  lookAhead.on.value = isSearching.value = true;
  const { generation } = board.picture;
  const found = await search(editor, held).finally(() => (isSearching.value = false));
  if (floating.value !== held || board.picture.generation !== generation) return;
  if (found.length === 0) {
    floating.value = piece;
    return editor.notify({ text: 'There is no place nearby where it survives and changes anything.' });
  }
  lookAhead.generations.value = Math.max(lookAhead.generations.value, MEETS_BY);
  places.value = found;
  floating.value = found[0];
  const stop = board.on('picture', () => {
    if (board.picture.generation === generation && places.value === found) return;
    if (places.value === found) places.value = [];
    stop();
  });
}

async function search(editor: Editor, held: Floating): Promise<Floating[]> {
  const read = await readSurroundings(editor, widened(held.box, MEETS_BY, editor.board.picture));
  const found: { piece: Floating; place: Place }[] = [];
  let piece = held;
  for (const turn of [null, ...TURNS]) {
    if (turn) piece = { ...piece, ...transformed(piece, turn) };
    const places = await trials.places(
      meetingOf(editor, piece, read).meeting,
      turn ? FURTHER_WORK : FIRST_WORK,
    );
    found.push(...places.map((place) => ({ piece, place })));
    if (editor.floating.value !== held || places.some(({ grade }) => grade === BEST_FIRST[0])) break;
  }
  const best = BEST_FIRST.find((grade) => found.some(({ place }) => place.grade === grade));
  const offered = found.filter(({ place }) => place.grade === best).slice(0, MOST_OFFERED);
  return Promise.all(offered.map(({ piece, place }) => movedTo(editor, piece, place)));
}

async function movedTo({ board }: Editor, piece: Floating, { x, y, phase }: Place): Promise<Floating> {
  const moved = { ...piece, box: { ...piece.box, x: piece.box.x + x, y: piece.box.y + y } };
  if (phase === 0) return moved;
  // The search ran it from the board's generation, whatever phase it had been given before.
  const step = await stepOf(board, { ...moved, phase: 0 }, phase, false);
  return { ...moved, ...afterStep(moved, step), phase: (piece.phase ?? 0) + phase };
}
