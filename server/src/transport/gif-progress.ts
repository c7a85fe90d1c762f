import type { Fault } from '@colife/shared/refusal.ts';
import type { Response } from 'express';

export const WITH_PROGRESS = 'application/x-ndjson';
const PROGRESS_MS = 200;

/**
 * Writes a line of JSON with the progress now and then, and gives the last line, which holds the GIF or the error.
 * A refusal that comes before the first line is thrown, and so gets its status.
 */
export async function withProgressLines(
  response: Response,
  making: Promise<Uint8Array>,
  progress: Float32Array,
  faultOf: (error: unknown) => Fault,
): Promise<Buffer> {
  const line = (value: object): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);
  // Neither compression nor nginx may hold the lines back.
  response.type(WITH_PROGRESS).set({ 'cache-control': 'no-store, no-transform', 'x-accel-buffering': 'no' });
  const timer = setInterval(
    () => response.write(line({ progress: Number(progress[0].toFixed(3)) })),
    PROGRESS_MS,
  );
  try {
    const file = await making;
    return line({ gif: Buffer.from(file.buffer, file.byteOffset, file.length).toString('base64') });
  } catch (error) {
    if (!response.headersSent) throw error;
    return line({ error: faultOf(error) });
  } finally {
    clearInterval(timer);
  }
}
