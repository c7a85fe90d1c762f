import { open } from 'node:fs/promises';
import { constants, gunzipSync } from 'node:zlib';
import { parsePattern } from '@colife/shared/pattern/parse-pattern.ts';
import type { RuleFinder } from '@colife/shared/pattern/rule-files.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { MissingRule } from '@colife/shared/rule/bad-rule.ts';

/** Every format names its rule and grid before its cells, and after no more than some comments. */
const HEAD_BYTES = 64 * 1024;
/** These few inflate to 4 MB at most. */
const GZIPPED_HEAD_BYTES = 4096;
const LIMITS = { maxChunks: 16 };

/** Why a pattern file cannot be opened, as far as its beginning tells. It takes a millisecond or so. */
export async function glanceAtPattern(file: string, ruleFile: RuleFinder): Promise<string | null> {
  let isWhole = false;
  try {
    let head = await readHead(file);
    if (file.toLowerCase().endsWith('.gz')) {
      const options = { finishFlush: constants.Z_SYNC_FLUSH };
      head = gunzipSync(head.subarray(0, GZIPPED_HEAD_BYTES), options).subarray(0, HEAD_BYTES);
    } else isWhole = head.length < HEAD_BYTES;
    // A rule file is not read, since that can take a second.
    if (!/\.zip$/i.test(file) && !Buffer.from(head).includes('@RULE')) parsePattern(head, LIMITS);
  } catch (error) {
    if (!(error instanceof Refusal)) return null;
    // The rule may yet come below the cells.
    if (error instanceof MissingRule && (!isWhole || ruleFile(error.title))) return null;
    if (error.code === 'bad-rule' || (isWhole && error.code === 'bad-pattern')) return error.message;
  }
  return null;
}

async function readHead(file: string): Promise<Uint8Array> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(new Uint8Array(HEAD_BYTES), 0, HEAD_BYTES, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}
