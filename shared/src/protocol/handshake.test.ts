import { expect, test } from 'vitest';
import { parseHandshake } from './handshake.ts';

test.each([[['planes', 'receipts']], ['planes'], [[1]]])('a handshake ignores features of %j', (features) => {
  expect(parseHandshake({ protocol: 1, token: 't', features })).toEqual({ token: 't', spectate: false });
});
