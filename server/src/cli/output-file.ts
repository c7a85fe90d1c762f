import {
  FORMAT_EXTENSIONS,
  formatOfExtension,
  type PatternFormat,
} from '@colife/shared/pattern/format-extensions.ts';
import { InvalidArgumentError } from 'commander';

export interface OutputFile {
  path: string;
  format: PatternFormat | 'png' | 'gif';
  gzip: boolean;
}

export const OUTPUT_EXTENSIONS: string = [...Object.keys(FORMAT_EXTENSIONS), 'png', 'gif']
  .map((extension) => `.${extension}`)
  .join(' ');

export function parseOutputFile(path: string): OutputFile {
  const [, extension = '', gzip] = /\.(\w+?)(\.gz)?$/.exec(path.toLowerCase()) ?? [];
  const format =
    (extension === 'png' || extension === 'gif') && !gzip ? extension : formatOfExtension(extension);
  if (!format)
    throw new InvalidArgumentError(`The extension picks the format, and is one of ${OUTPUT_EXTENSIONS}.`);
  return { path, format, gzip: gzip !== undefined };
}
