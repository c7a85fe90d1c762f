import { quoted } from '../../quoted.ts';
import { decodeWechsler } from '../wechsler.ts';
import { CATAGOLUE_ADDRESS } from './detect.ts';
import type { Draft } from './draft.ts';
import { Lines, type Passage, withoutInvisibles } from './lines.ts';

export function readApgcode(passage: Passage, draft: Draft): void {
  const lines = new Lines(passage);
  while (lines.nextFilled() && lines.first === '#') draft.addHashNote(lines.text());
  const line = withoutInvisibles(lines.source.slice(lines.start, lines.end)).toLowerCase();
  const [, code = line, rule] = CATAGOLUE_ADDRESS.exec(line) ?? [];
  if (rule) draft.setRule(lines.number, rule);
  if (/^x[spq]\d+_[a-z\d]*_[a-z\d]/.test(code))
    throw lines.refusal(
      `The apgcode ${quoted(code)} has the layers of a multi-state rule; only two states can be read.`,
    );
  if (!code.startsWith('x'))
    throw lines.refusal(`The apgcode ${quoted(code)} holds no cells; only xs, xp and xq codes do.`);
  const [, kind, number, cells] = /^x([spq])(\d+)_([a-z\d]+)$/.exec(code) ?? [];
  let population = 0;
  const isWhole =
    cells !== undefined &&
    decodeWechsler(cells, (x, y) => {
      draft.addBits(x, y, 1);
      population++;
    });
  if (!isWhole || (kind === 's' ? population !== Number(number) : population === 0)) {
    throw lines.refusal(
      `The apgcode ${quoted(code)} is cut off or damaged: its cells do not match its prefix.`,
    );
  }
  if (lines.nextFilled()) throw lines.refusal('An apgcode must stand alone, but more text follows it.');
  draft.addNote('name', code);
}
