import { expect, test } from 'vitest';
import { FEATURES } from './features.ts';
import { parseHandshake } from './handshake.ts';

const featuresOf = (features?: unknown) => parseHandshake({ protocol: 1, token: 't', features }).features;

test('a handshake keeps the features that the server knows, and ignores the rest', () => {
  expect(featuresOf()).toEqual([]);
  expect(featuresOf(['from a later client', ...FEATURES, ...FEATURES])).toEqual(FEATURES);
});

test.each([['planes'], [{ 0: 'planes' }], [[1]]])('features given as %j are refused by name', (features) => {
  expect(() => featuresOf(features)).toThrow(/^handshake: features.* must be a list of names/);
});
