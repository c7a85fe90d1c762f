/** The formats that can be written. */
export type PatternFormat = 'rle' | 'plaintext' | 'life106' | 'macrocell';

/** The first extension of each format is the one to suggest. */
export const FORMAT_EXTENSIONS: Record<string, PatternFormat> = {
  rle: 'rle',
  cells: 'plaintext',
  txt: 'plaintext',
  lif: 'life106',
  life: 'life106',
  mc: 'macrocell',
};

/** Of the formats that are only read. */
export const READ_ONLY_EXTENSIONS = ['mcl', 'zip'];

export function formatOfExtension(extension: string): PatternFormat | undefined {
  return Object.hasOwn(FORMAT_EXTENSIONS, extension) ? FORMAT_EXTENSIONS[extension] : undefined;
}
