import type { Specimen } from '@colife/shared/analysis/isolated.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { type Remote, remote } from '@colife/shared/remote.ts';
import type { Board } from '../board.ts';
import type { PrivatePort } from '../private/private-port.ts';
import type { trials as local } from './trials.ts';

let port: PrivatePort | undefined;

/** The page has one worker for these. It starts at the first call, and again after a failure to start. */
export const trials: Remote<typeof local> = remote(async (call) => {
  const { openWorkerPort, TRIALS } = await import('../private/private-port.ts');
  port ??= openWorkerPort(() => {});
  try {
    return await port.call({ ...call, target: TRIALS });
  } catch (error) {
    if (error instanceof Refusal && error.code === 'unavailable') port = undefined;
    throw error;
  }
});

/** Cells under the board's rule, `phase` generations after its present. */
export function specimenOn({ state, picture }: Board, cells: Cells, phase = 0): Specimen {
  return { cells, rule: state.rule, generation: Math.abs(picture.generation + phase) };
}
