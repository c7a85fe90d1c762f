import { expect, test } from 'vitest';
import { embedOptions } from './embed-options.ts';

test.each([
  [
    '',
    '',
    {
      place: null,
      zoom: null,
      autoscale: false,
      follow: true,
      title: true,
      theme: null,
      counters: true,
      grid: true,
    },
  ],
  ['?x=3&y=-4&zoom=1/8', '', { place: { x: 3, y: -4, zoom: 0.125 }, autoscale: false }],
  [
    '?theme=light&counters=0',
    '#x=1&y=2&zoom=4',
    { place: { x: 1, y: 2, zoom: 4 }, theme: 'light', counters: false },
  ],
  ['?zoom=8', '', { place: null, zoom: 8, follow: false }],
  ['?x=3&y=4&autoscale=1&grid=off', '', { autoscale: true, grid: false }],
  ['?autoscale=0&title=0', '', { autoscale: false, follow: false, title: false }],
  ['?x=left&y=4&theme=pink&zoom=', '', { place: null, zoom: null, follow: true, theme: null }],
])('the options of an embed at %s%s', (search, hash, expected) => {
  expect(embedOptions({ search, hash })).toMatchObject(expected);
});
