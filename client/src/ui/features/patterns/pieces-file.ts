// A set of pieces as one file: RLEs one below another, each under its name. Other programs open the first.
import { formatPattern } from '@colife/shared/pattern/format-pattern.ts';
import { parsePattern, patternTexts } from '@colife/shared/pattern/parse-pattern.ts';
import { decodeText } from '@colife/shared/pattern/read/decode-text.ts';
import { MOST_PATTERNS } from '@colife/shared/pattern/read/split-patterns.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import type { NamedPiece } from '../../board/own-pieces.ts';

const LARGEST_BYTES = 50_000_000;

export function piecesToText(pieces: NamedPiece[]): string {
  return pieces.map(({ name, rle }) => `#N ${name}\n${rle.trim()}\n`).join('\n');
}

/** Also any other file or post with one pattern or several. All of it is read, or none. */
export async function piecesInFile(file: File): Promise<NamedPiece[]> {
  if (file.size > LARGEST_BYTES) throw new Refusal('too-large', 'A file of pieces may have at most 50 MB.');
  const limits = {
    maxBytes: LARGEST_BYTES,
    maxInflatedBytes: LARGEST_BYTES,
    maxChunks: LIMITS.chunksPerEdit,
  };
  // A reader takes only so many patterns from one post, and a set may have more.
  const posts = decodeText(await file.arrayBuffer(), limits).split(/(?<=\n)\r?\n(?=#N )/);
  return posts.flatMap((post) => {
    const texts = patternTexts(new TextEncoder().encode(post), LARGEST_BYTES);
    if (texts.length === MOST_PATTERNS)
      throw new Refusal(
        'too-large',
        'So many patterns must each have an empty line and a #N name above them.',
      );
    return texts.map(({ path, text }) => {
      const pattern = parsePattern(text, limits);
      return {
        name: pattern.name ?? (path || file.name),
        rle: formatPattern({ ...pattern, name: null }, 'rle'),
      };
    });
  });
}
