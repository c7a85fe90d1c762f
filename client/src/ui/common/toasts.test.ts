import { expect, onTestFinished, test, vi } from 'vitest';
import { Toasts } from './toasts.ts';

test('a message replaces those of earlier actions, but an offer gives way only to its own topic', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const toasts = new Toasts();
  const offer = { label: 'Take it', accept() {} };
  const after = (...messages) => {
    vi.advanceTimersByTime(500);
    for (const message of messages) toasts.show(message);
    return toasts.messages.value.map(({ text }) => text);
  };
  expect(after({ text: 'Loaded' }, { text: 'A warning' })).toEqual(['Loaded', 'A warning']);
  expect(after({ text: 'A glider', topic: 'finding', offer })).toEqual(['A glider']);
  expect(after({ text: 'Copied' })).toEqual(['A glider', 'Copied']);
  expect(after({ text: 'A block', topic: 'finding' })).toEqual(['A block']);
});
