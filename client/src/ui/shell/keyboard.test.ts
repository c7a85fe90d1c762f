import { expect, test } from 'vitest';
import { chordOf } from './chord.ts';
import { COMMAND_GROUPS } from './features.ts';

test.each([
  [{ key: 'f', code: 'KeyF' }, 'F'],
  [{ key: 'F', code: 'KeyF' }, 'F'],
  [{ key: 'Z', code: 'KeyZ', shiftKey: true, metaKey: true }, 'Ctrl+Shift+Z'],
  [{ key: '?', code: 'Slash', shiftKey: true }, '?'],
  [{ key: ' ', code: 'Space', shiftKey: true }, 'Shift+Space'],
  [{ key: '+', code: 'Equal', ctrlKey: true }, 'Ctrl++'],
  [{ key: '[', code: 'Digit8', ctrlKey: true, altKey: true }, '['],
  [{ key: 'я', code: 'KeyZ', ctrlKey: true }, 'Ctrl+Z'],
  [{ key: 'z', code: 'KeyY' }, 'Z'],
  // Russian
  [{ key: 'х', code: 'BracketLeft' }, '['],
  [{ key: 'ъ', code: 'BracketRight' }, ']'],
  [{ key: 'Б', code: 'Comma', shiftKey: true }, '<'],
  [{ key: 'Ю', code: 'Period', shiftKey: true }, '>'],
  [{ key: '?', code: 'Digit7', shiftKey: true }, '?'],
  // Greek and Hebrew
  [{ key: ';', code: 'KeyQ' }, 'Q'],
  [{ key: 'ς', code: 'KeyW' }, 'W'],
  [{ key: '/', code: 'KeyQ' }, 'Q'],
  [{ key: "'", code: 'KeyW' }, 'W'],
  [{ key: 'ץ', code: 'Period' }, '.'],
  // Hindi and Thai
  [{ key: 'ि', code: 'KeyF' }, 'F'],
  [{ key: 'ो', code: 'KeyA', ctrlKey: true }, 'Ctrl+A'],
  [{ key: '।', code: 'Period', shiftKey: true }, '>'],
  [{ key: 'ज्ञ', code: 'Digit5', shiftKey: true }, '%'],
  [{ key: 'ั', code: 'KeyY' }, 'Y'],
  [{ key: 'ช', code: 'Equal' }, '='],
  // Latin layouts mean what they type: German, French, Dvorak.
  [{ key: 'ü', code: 'BracketLeft' }, 'Ü'],
  [{ key: '?', code: 'KeyM', shiftKey: true }, '?'],
  [{ key: '.', code: 'KeyE' }, '.'],
  [{ key: 'd', code: 'KeyD', altKey: true }, 'Alt+D'],
])('%o is %s', (event, chord) => {
  expect(chordOf(event)).toBe(chord);
});

test('no key means two things', () => {
  const keys = Object.values(COMMAND_GROUPS).flatMap((commands) =>
    commands.flatMap(({ keys }) => keys ?? []),
  );
  expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
});
