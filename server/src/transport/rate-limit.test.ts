import { expect, test } from 'vitest';
import { RateLimit } from './rate-limit.ts';

test.each([
  [1, '1 second'],
  [60, '60 seconds'],
  [3600, '60 minutes'],
  [86_400, '24 hours'],
])('a wait of %i seconds is told as %s', async (seconds, words) => {
  const limit = new RateLimit({ what: 'new rooms', points: 1, seconds }, 1);
  await limit.spend('key');
  await expect(limit.spend('key')).rejects.toMatchObject({
    code: 'too-fast',
    message: `Too many new rooms: the limit is 1 in ${words}. Try again in ${words}.`,
    retryAfterSeconds: seconds,
  });
});
