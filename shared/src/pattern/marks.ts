// The states of a History or Super file only mark cells, unless one is a wall. So such a file opens as its
// two-state rule, and its marks come along for whoever asks for them.
import type { Pattern } from './pattern.ts';

/** The pattern under its History rule, with all its states. Any other comes back as it is. */
export function withMarks(pattern: Pattern): Pattern {
  const { marked, ...rest } = pattern;
  return marked ? { ...rest, ...marked } : pattern;
}
