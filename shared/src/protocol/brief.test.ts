import { expect, test } from 'vitest';
import { briefFromComments } from './brief.ts';
import * as field from './fields.ts';

test("a file's brief is the start of its comments, without rulers, and is cut between words", () => {
  expect(briefFromComments(['-----', ' A gun. ', '', 'Period 30.'])).toBe('A gun.\nPeriod 30.');
  expect(briefFromComments([...'abcdefg'])).toBe('a\nb\nc\nd\ne\nf …');
  expect(briefFromComments(['seven77 '.repeat(60)])).toBe(`${'seven77 '.repeat(49)}seven77 …`);
});

test("a host's brief keeps its lines and loses control characters", () => {
  expect(field.validate(field.brief, ' One\u202e\r\n\n\n\n<b>two</b>\n', 'brief')).toBe('One\n\n<b>two</b>');
  expect(() => field.validate(field.brief, 'x'.repeat(1001), 'brief')).toThrow('at most 1,000');
});
