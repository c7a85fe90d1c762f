// Arbitraries for the rules of every family.
import fc from 'fast-check';

const LETTERS = ['', 'ce', 'aceikn', 'aceijknqry', 'aceijknqrtwyz'];

function countRules(most: number, suffix: string): fc.Arbitrary<string> {
  const counts = [...Array(most + 1).keys()];
  return fc
    .tuple(fc.subarray(counts), fc.subarray(counts))
    .map(([birth, survival]) => `B${birth.join('')}/S${survival.join('')}${suffix}`);
}

const letteredList = fc
  .tuple(
    ...[0, 1, 2, 3, 4, 5, 6, 7, 8].map((count) =>
      fc.oneof(
        fc.constant(''),
        fc.subarray([...LETTERS[Math.min(count, 8 - count)]]).map((letters) => count + letters.join('')),
      ),
    ),
  )
  .map((items) => items.join(''));

export const anyMapRule: fc.Arbitrary<string> = fc
  .constantFrom(64, 64, 16, 4)
  .chain((length) => fc.noBias(fc.uint8Array({ minLength: length, maxLength: length })))
  .map((bytes) => `MAP${btoa(String.fromCharCode(...bytes))}`);

/** About half of them have B0. */
export const anyTwoStateRule: fc.Arbitrary<string> = fc.oneof(
  { weight: 3, arbitrary: countRules(8, '') },
  { weight: 1, arbitrary: countRules(4, 'V') },
  { weight: 1, arbitrary: countRules(6, 'H') },
  { weight: 3, arbitrary: fc.tuple(letteredList, letteredList).map(([b, s]) => `B${b}/S${s}`) },
  { weight: 2, arbitrary: anyMapRule },
);
