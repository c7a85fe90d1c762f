import type { BoardFiles } from '../../board/board.ts';
import { postFile, request } from '../common/api.ts';

/** `api` gives where the room's HTTP routes begin. */
export function roomFiles(api: () => string): BoardFiles {
  return {
    upload: (file, onProgress) => postFile(`${api()}/uploads`, file, onProgress),
    gif: async (...wanted) => (await import('./fetch-gif.ts')).fetchGif(api(), ...wanted),
    // Fetched rather than linked, so that a refusal is shown and not saved as the file.
    async download(extension, part) {
      const query = new URLSearchParams(
        Object.entries(part ?? {}).map(([key, value]) => [key, String(value)]),
      );
      return (await request(`${api()}/pattern.${extension}?${query}`)).blob();
    },
  };
}
