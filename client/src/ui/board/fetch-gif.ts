import { fromBase64 } from '@colife/shared/binary/base64.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import { type Fault, fromFault, Refusal } from '@colife/shared/refusal.ts';
import { request } from '../common/api.ts';

type Line = { progress: number } | { gif: string } | { error: Fault };

/** `api` is where the room's HTTP routes begin. */
export async function fetchGif(
  api: string,
  { box, ...range }: GifRequest,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const query = new URLSearchParams(
    Object.entries({ ...range, ...box }).map(([key, value]) => [key, String(value ?? '')]),
  );
  const { body } = await request(`${api}/pattern.gif?${query}`, {
    signal,
    headers: { accept: 'application/x-ndjson' },
  });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const text = (await reader?.read().catch(() => null))?.value;
    if (text === undefined) throw new Refusal('offline', 'The connection was lost before the GIF was done.');
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines.map((each): Line => JSON.parse(each))) {
      if ('error' in line) throw fromFault(line.error);
      if ('gif' in line) return new Blob([fromBase64(line.gif)], { type: 'image/gif' });
      onProgress(line.progress);
    }
  }
}
