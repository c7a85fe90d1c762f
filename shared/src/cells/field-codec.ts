import { type ByteReader, damaged } from '../binary/byte-reader.ts';
import type { ByteWriter } from '../binary/byte-writer.ts';
import type { Verdict } from './summary.ts';
import type { Box } from './torus.ts';

const VERDICT_KINDS: readonly Verdict['kind'][] = ['extinct', 'still', 'periodic'];

/** A width of 0 stands for no box. */
export function writeBox(writer: ByteWriter, box: Box | null): void {
  writer.unsigned(box?.width ?? 0);
  if (!box) return;
  writer.unsigned(box.height);
  writer.signed(box.x);
  writer.signed(box.y);
}

export function readBox(reader: ByteReader): Box | null {
  const width = reader.unsigned();
  if (width === 0) return null;
  const height = reader.unsigned();
  return { x: reader.signed(), y: reader.signed(), width, height };
}

export function writeVerdict(writer: ByteWriter, verdict: Verdict | null): void {
  writer.byte(verdict ? VERDICT_KINDS.indexOf(verdict.kind) + 1 : 0);
  if (!verdict) return;
  writer.unsigned(verdict.since);
  writer.unsigned(verdict.period);
}

export function readVerdict(reader: ByteReader): Verdict | null {
  const tag = reader.byte();
  if (tag === 0) return null;
  if (tag > VERDICT_KINDS.length) throw damaged(`${tag} is no kind of verdict`);
  return { kind: VERDICT_KINDS[tag - 1], since: reader.unsigned(), period: reader.unsigned() };
}
