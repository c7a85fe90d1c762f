import { FALSE, type Wire } from '../../compiler/logic.ts';
import type { Int, WasmFunction } from '../../compiler/wasm-function.ts';

const LANES_DIFFER = 0x38;

/** For `Survey.storeChange`. Lane k of vector v holds row 8k + v. */
export function storeFarChange(code: WasmFunction, address: Int, vectors: Wire[], range: number): void {
  const inRows = (isNear: (row: number) => boolean): Wire[] =>
    vectors.flatMap((vector, first) => {
      const lanes = [0, 1, 2, 3].map((lane) => (isNear(8 * lane + first) ? lane : 4 + lane));
      return lanes.some((lane) => lane < 4) ? [code.shuffle(vector, FALSE, lanes)] : [];
    });
  const parts = [vectors, inRows((row) => row < range), inRows((row) => 31 - row < range)];
  for (const [at, part] of parts.entries()) {
    const rows = code.any(...part);
    const halves = code.or(rows, code.shuffle(rows, rows, [2, 3, 0, 1]));
    const columns = code.or(halves, code.shuffle(halves, halves, [1, 0, 3, 2]));
    const [west, east] = [32 - range, range - 32].map((away) =>
      code.instruction(LANES_DIFFER, code.shift(columns, away), FALSE),
    );
    code.store(address, 16 * at, code.any(columns, code.shift(west, -31), code.shift(east, 31)));
  }
}
