import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import isUtf8 from 'uv';
import { noteDemand } from '../../demand.ts';
import { Refusal } from '../../refusal.ts';
import { type PatternLimits, tooManyBytes } from '../pattern-limits.ts';
import { gunzip, isGzip } from './gunzip.ts';

const MAX_GZIP_LAYERS = 3;
// biome-ignore lint/suspicious/noControlCharactersInRegex: text saved from a terminal keeps its colours.
const COLOUR_CODE = /\x1b\[[\d;]{0,40}m/g;

/** Other kinds of file, by how they begin when read as Latin-1. */
const OTHER_FILES: [start: string, kind: string][] = [
  ['\x89PNG', 'a PNG picture'],
  ['\xff\xd8\xff', 'a JPEG picture'],
  ['GIF87a', 'a GIF picture'],
  ['GIF89a', 'a GIF picture'],
  ['PK\x03\x04', 'a ZIP archive (unpack it first)'],
  ['7z\xbc\xaf', 'a 7-Zip archive (unpack it first)'],
  ['\xfd7zXZ', 'an xz file (unpack it first)'],
  ['BZh', 'a bzip2 file (unpack it first)'],
  ['%PDF-', 'a PDF document'],
  ['{\\rtf', 'a rich text document (save it as plain text)'],
];

export type Source = string | Uint8Array | ArrayBuffer;

/** The text of a pattern file, from whatever compression and encoding it came in. */
export function decodeText(source: Source, limits: PatternLimits): string {
  const content = typeof source === 'string' ? source : toBytes(source);
  if (content.length > limits.maxBytes) throw tooManyBytes('The file is', limits.maxBytes);
  noteDemand('characters', content.length);
  const text = typeof content === 'string' ? content : decodeBytes(inflate(content, limits.maxInflatedBytes));
  refuseOtherFile(text);
  if (text.includes('\0')) throw notPattern('binary data');
  return text.replace(COLOUR_CODE, '');
}

export function notPattern(kind: string): Refusal {
  return new Refusal('bad-pattern', `This is ${kind}, not a pattern.`);
}

export function toBytes(source: Uint8Array | ArrayBuffer): Uint8Array {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (typeof source?.byteLength === 'number') return new Uint8Array(source);
  throw new TypeError('A pattern is read from a string, a Uint8Array or an ArrayBuffer.');
}

function inflate(packed: Uint8Array, maxBytes: number): Uint8Array {
  let bytes = packed;
  for (let layer = 0; isGzip(bytes); layer++) {
    if (layer === MAX_GZIP_LAYERS) throw notPattern('gzip inside gzip, over and over');
    bytes = gunzip(bytes, maxBytes);
  }
  return bytes;
}

function decodeBytes(bytes: Uint8Array): string {
  refuseOtherFile(String.fromCharCode(...bytes.subarray(0, 8)));
  // Not a statistical detector: a pattern has too few words for one, and it garbles the names in comments.
  if (isUtf8(bytes)) return legacyHookDecode(bytes, 'utf-8');
  // A Latin-1 editor leaves the mark of UTF-8 in place, and the decoder would obey it.
  return legacyHookDecode(bytes[0] === 0xef && bytes[1] === 0xbb ? bytes.subarray(3) : bytes, 'windows-1252');
}

function refuseOtherFile(text: string): void {
  const other = OTHER_FILES.find(([start]) => text.startsWith(start));
  if (other) throw notPattern(other[1]);
}
