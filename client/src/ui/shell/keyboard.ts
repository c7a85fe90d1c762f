import type { Pointers } from '../../tools/pointers.ts';
import { DOUBLE_CLICK_MS } from '../../tools/shield.ts';
import type { BoardViewModel } from '../board/board-view-model.ts';
import { isAllowed } from '../board/command.ts';
import type { RoomViewModel } from '../board/room-view-model.ts';
import { pasteFile } from '../board/transfers.tsx';
import { EDIT } from '../features/editing/index.ts';
import { chordOf } from './chord.ts';
import { COMMAND_GROUPS } from './features.ts';

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How much of the screen's shorter side an arrow pans. */
const PAN_SHARE = 0.1;
const LONG_MOVE = 10;
const PRESSABLE = 'button, a, summary, [role=slider], [type=radio], [type=checkbox]';
/** One that has just closed may still hold the focus, and must not swallow the next key. */
const DIALOG = 'dialog[open]';

function within(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function isTyping(target: EventTarget | null): boolean {
  return within(target, `input:not([type=checkbox]), textarea, select, ${DIALOG}`);
}

/** Listens until `signal` aborts. */
export function listenToKeyboard(
  model: BoardViewModel,
  room: RoomViewModel | null,
  pointers: Pointers,
  signal: AbortSignal,
): void {
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true), { signal, capture: true });
  addEventListener('keydown', () => (byPointer = false), { signal, capture: true });
  // A clicked button takes no focus, so Space and Enter still step and run. One reached by Tab keeps them.
  const dropFocus = ({ target }: FocusEvent): void => {
    if (byPointer && within(target, PRESSABLE) && !within(target, DIALOG)) (target as HTMLElement).blur();
  };
  addEventListener('focusin', dropFocus, { signal });
  const leaveList = ({ target }: Event): void => {
    if (byPointer && target instanceof HTMLSelectElement) target.blur();
  };
  addEventListener('change', leaveList, { signal });

  // The Enter or Backspace that ends a floating piece or a draft must not go on to move time, if held or pressed twice.
  let ending: KeyboardEvent | null = null;
  const onKey = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || event.isComposing) return;
    if (event.key === ending?.key && (event.repeat || event.timeStamp - ending.timeStamp < DOUBLE_CLICK_MS))
      return;
    const held = (): unknown => model.editor.floating.value ?? model.editor.draft.gathered.value;
    const wasHeld = held();
    if (handleKey(model, room, pointers, event)) event.preventDefault();
    ending =
      wasHeld &&
      held() !== wasHeld &&
      !model.editor.floating.value &&
      /^(Enter|Backspace|Delete)$/.test(event.key)
        ? event
        : null;
  };
  addEventListener('keydown', onKey, { signal });

  const onPaste = ({ target, clipboardData }: ClipboardEvent): void => {
    if (isTyping(target) || !clipboardData) return;
    pasteFile(model, clipboardData.files[0] ?? new Blob([clipboardData.getData('text/plain')]));
  };
  document.addEventListener('paste', onPaste, { signal });
}

/** False leaves the key to the browser. */
function handleKey(
  model: BoardViewModel,
  room: RoomViewModel | null,
  pointers: Pointers,
  event: KeyboardEvent,
): boolean {
  const { target } = event;
  const { floating, selection } = model.editor;
  // A Mac's delete key sends Backspace.
  const chord = chordOf(event).replace(/^Backspace$/, floating.value || selection.value ? 'Delete' : '$&');
  if (chord === 'Esc' && !within(target, DIALOG)) {
    if (isTyping(target)) (target as HTMLElement).blur();
    else backOut(model, pointers);
    return true;
  }
  if (isTyping(target)) return false;
  if (/^(Shift\+)?(Enter|Space)$/.test(chord) && within(target, PRESSABLE)) return false;
  if (event.key in ARROWS) return handleArrow(model, event);
  if (floating.value && /^(Shift\+)?Enter$/.test(chord)) {
    if (!event.repeat) model.editor.place(event.shiftKey);
    return true;
  }
  if (chord === 'Enter' && model.editor.draft.gathered.value) {
    if (!event.repeat) model.editor.landDraft();
    return true;
  }
  const commands = Object.values(COMMAND_GROUPS).flat();
  const command = commands.find((each) => each.keys?.includes(chord) && isAllowed(each, model, room));
  const copiesText = command === EDIT.copy && getSelection()?.isCollapsed === false;
  if (!command || command === EDIT.paste || copiesText) return false;
  const mustWait = command.needs === 'proposing' && model.openProposals.size > 0;
  if (!event.repeat || (command.repeats && !mustWait)) model.page.attempt(() => command.run(model, room));
  return true;
}

function handleArrow({ editor, viewport, caret }: BoardViewModel, event: KeyboardEvent): boolean {
  const { key, shiftKey, altKey, ctrlKey, metaKey, target } = event;
  const [dx, dy] = ARROWS[key];
  if (editor.floating.value && !altKey && !ctrlKey && !metaKey) {
    const distance = 2 ** viewport.camera.level * (shiftKey ? LONG_MOVE : 1);
    editor.floatBy(dx * distance, dy * distance);
  } else if (shiftKey) {
    const distance = ctrlKey || metaKey ? LONG_MOVE : 1;
    caret.move(dx * distance, dy * distance);
  } else if (altKey || ctrlKey || metaKey || within(target, '.panel')) {
    return false;
  } else {
    const { screen, pitch } = viewport.camera;
    const distance = Math.ceil((Math.min(screen.width, screen.height) * PAN_SHARE) / pitch) * pitch;
    viewport.move((camera) => camera.drag(-dx * distance, -dy * distance));
  }
  return true;
}

/** Escape undoes one thing at a time, the most recent kind first. */
function backOut({ editor, caret, page, viewport }: BoardViewModel, pointers: Pointers): void {
  if (pointers.cancel() || caret.dropDrag()) return;
  caret.hide();
  if (editor.floating.value) editor.floating.value = null;
  else if (editor.selection.value) editor.selection.value = null;
  else if (page.controlsHidden.value) page.controlsHidden.value = false;
  else if (viewport.following.value) viewport.follow(null);
  else if (page.screens.past.value) page.screens.past.value.close();
  else page.panel.value = null;
}
