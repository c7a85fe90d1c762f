import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HashLog } from './hash-log.ts';

test('every repeated hash is a suspect, whether it is found by a scan or by the index', () => {
  const anyBatch = fc.record({ length: fc.integer({ min: 1, max: 600 }), isVouchedFor: fc.boolean() });
  const property = fc.property(fc.array(anyBatch, { minLength: 4, maxLength: 10 }), (batches) => {
    const log = new HashLog({ start: 100, hashes: new Float64Array(0), cleared: 0 });
    const seen = new Map();
    for (const { length, isVouchedFor } of batches) {
      const first = log.end;
      const hashes = Float64Array.from({ length }, (_, at) => 2 ** 40 + ((first + at) ** 3 % 99_991));
      const unchecked = isVouchedFor ? first + length - 3 : first - 1;
      const expected = [];
      hashes.forEach((hash, at) => {
        const earlier = seen.get(hash) ?? [];
        if (earlier.length > 0 && first + at > unchecked) expected.push([first + at, earlier]);
        seen.set(hash, [...earlier, first + at]);
      });
      log.append(hashes);
      log.clearThrough(unchecked);
      const found = [];
      for (let suspect = log.nextSuspect(1e9); suspect !== null; suspect = log.nextSuspect(1e9)) {
        found.push([suspect, log.lookalikes()]);
        log.clearThrough(suspect);
      }
      expect(found).toEqual(expected);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
