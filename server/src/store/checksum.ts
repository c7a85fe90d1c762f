import { crc32 } from 'node:zlib';
import type { Moment } from '@colife/shared/moment.ts';

export interface CheckedData {
  data: Uint8Array;
  checksum: number;
}

/** What the data is filed under: a moment, or a snapshot's id. The checksum covers it too. */
type Label = Moment | string;

export function withChecksum(label: Label, data: Uint8Array): CheckedData {
  const text = typeof label === 'string' ? label : `${label.generation}/${label.sequence}`;
  return { data, checksum: crc32(text, crc32(data)) };
}

export function isIntact(label: Label, data: unknown, checksum: unknown): data is Uint8Array {
  // SQLite lets a column hold a value of any type.
  return data instanceof Uint8Array && withChecksum(label, data).checksum === checksum;
}
