import { expect, test } from 'vitest';
import { openUniverse } from '../algorithms/open-universe.ts';
import { parsePattern } from '../pattern/parse-pattern.ts';
import { patternToState } from '../pattern/placement.ts';
import { decodeEdit, encodeEdit } from './edit.ts';
import { encodeState } from './universe-state.ts';

/** A cell copies the neighbour that is the highest bit of the index: NW in format 2, and S in Golly. */
const COPIER = 'MAPAAAAAAAAAAD//////////w';
const OTHER = 'MAPAAAAAAAAAAAAAAAAAAAAAA';

/** The bytes as format 2 wrote them, with the name as it was typed. */
const asFormat2 = (bytes) =>
  Buffer.from(Buffer.from(bytes).toString('latin1').replace(OTHER, COPIER), 'latin1');
const dot = (rule) => patternToState(parsePattern(`#CXRLE Pos=9,9\nx = 1, y = 1, rule = ${rule}\no!`));

test('a hexagonal MAP rule runs as in Golly, and one that format 2 stored runs as it did', () => {
  const [stored, changed] = [openUniverse(asFormat2(encodeState(dot(OTHER)))), openUniverse(dot('Life'))];
  changed.apply(decodeEdit(asFormat2(encodeEdit({ kind: 'rule', rule: OTHER }))));
  const places = [openUniverse(dot(COPIER)), stored, changed, openUniverse(dot(stored.rule))].map(
    (universe) => {
      universe.advance(3);
      return [universe.bounds.x, universe.bounds.y];
    },
  );
  expect(places.join(' ')).toBe('9,6 12,12 12,12 12,12');
});
