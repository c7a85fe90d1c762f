import type { Theme } from '@colife/shared/cells/cell-colours.ts';
import { DEFAULT_FPS, GIF_LIMITS } from '@colife/shared/pictures/gif-request.ts';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseCount } from './pattern-options.ts';

export interface GifFlags {
  from?: number;
  step?: number;
  fps?: number;
  theme?: Theme;
  timeLapse?: boolean;
  whole?: boolean;
}

function countIn(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const count = parseCount(text);
    if (count >= least && count <= most) return count;
    throw new InvalidArgumentError(
      count < least ? `Expected at least ${least}.` : `Expected at most ${most}.`,
    );
  };
}

export function withGifOptions(command: Command): Command {
  return command
    .option('--from <generation>', "for a GIF: its first generation (default: the file's own)", parseCount)
    .option('--step <n>', 'for a GIF: generations from one frame to the next (default: 1)', countIn(1))
    .option('--fps <n>', `for a GIF: frames a second (default: ${DEFAULT_FPS})`, countIn(1, GIF_LIMITS.fps))
    .option('--time-lapse', 'for a GIF: 240 frames from end to end, which follow the action')
    .option('--whole', 'for a GIF: show all cells, however far they spread')
    .addOption(
      new Option('--theme <theme>', 'for a GIF: its colours (default: dark)').choices(['dark', 'light']),
    );
}

export function hasGifFlags({ from, step, fps, theme, timeLapse, whole }: GifFlags): boolean {
  return [from, step, fps, theme, timeLapse, whole].some((value) => value !== undefined);
}
