import { expect, test } from 'vitest';
import { chordOf } from './command.ts';
import { COMMAND_GROUPS } from './keyboard.ts';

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
  [{ key: 'd', code: 'KeyD', altKey: true }, 'Alt+D'],
])('%o is %s', (event, chord) => {
  expect(chordOf(event)).toBe(chord);
});

test('no key means two things', () => {
  const keys = Object.values(COMMAND_GROUPS).flatMap((commands) => commands.flatMap(({ keys }) => keys));
  expect(keys.filter((key, at) => keys.indexOf(key) !== at)).toEqual([]);
});
