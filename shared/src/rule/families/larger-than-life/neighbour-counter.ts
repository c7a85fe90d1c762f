// Counts the neighbours of a chunk's cells, whatever the neighbourhood.
//
// Each row of the 96x96 cells around the chunk is first turned into running sums, a byte for each cell:
//
//   cells   . o o . o . o o        The live cells of any span of a row are then one subtraction,
//   sums    0 1 2 2 3 3 4 5        which is done for 16 cells at once.
//
// A neighbourhood is a list of spans. Where that is shorter, a row of the chunk takes the counts of the row above,
// and adds only the spans that come and go: two for a square of any size.
//
//   its memory   the nine chunks | what is found | a byte's sums, as a low and as a high half | the sums | the spans
import { countBits } from '../../../cells/cells.ts';
import { CellFunction } from '../../compiler/cell-function.ts';
import type { Survey } from '../../compiler/circuit.ts';
import { FALSE, type Wire } from '../../compiler/logic.ts';
import type { Int, Operator } from '../../compiler/wasm-function.ts';
import { storeFarChange } from './far-changes.ts';

const [FOUND_AT, LOW_AT, HIGH_AT, SUMS_AT] = [1280, 2048, 6144, 10_240];
/** A row of sums begins with 16 zeros. */
const ROW_BYTES = 112;
const SPANS_AT = SUMS_AT + 96 * ROW_BYTES;
const CHUNK_BYTES = 128;

const [ADD_BYTES, SUBTRACT_BYTES, NARROW] = [0x6e, 0x71, 0x65];
/** These have lanes of 16 bits, and heed the sign. */
const [ADD, IS_LESS, WIDEN_LOW, WIDEN_HIGH] = [0x8e, 0x2f, 0x87, 0x88];
const LAST_BYTE = new Array(16).fill(15);
/** About the instructions of a chunk's generation under B3/S23. */
const UNIT_OF_WORK = 200;

type Run = [first: number, last: number];

interface Span {
  dy: number;
  left: number;
  right: number;
  sign: number;
}

/** It finds, for each list in `sought`, the cells whose count lies in one of its runs. */
export function neighbourCounter(cells: [dx: number, dy: number][], range: number, sought: Run[][]): Survey {
  const members = new Set(cells.map(String));
  const has = (dx: number, dy: number): number => Number(members.has(`${dx},${dy}`));
  const whole = spansOf(range, has);
  const changes = spansOf(range, (dx, dy) => has(dx, dy) - has(dx, dy + 1));
  const lists = changes.length < whole.length ? [whole, changes] : [whole];
  const words: number[] = [];
  const places = lists.map((spans) => appendSpans(words, spans));

  const code = new CellFunction(0, 9 * 8);
  const zero = code.int(0);
  for (const [at, vector] of code.vectorParameters.entries()) code.store(zero, 16 * at, vector);
  sumRows(code, range);
  countRows(code, places, sought);
  code.give(Array.from({ length: 8 * sought.length }, (_, at) => code.load(zero, FOUND_AT + 16 * at)));

  const rowCost = 50 + 14 * (lists[lists.length - 1].length + sought.flat().length);
  const cost = Math.ceil(((32 + 2 * range) * (40 + range) + 32 * rowCost) / UNIT_OF_WORK);
  return {
    code,
    data: tablesOf(words),
    cost,
    storeChange: (step, address, vectors) => storeFarChange(step, address, vectors, range),
  };
}

function spansOf(range: number, weight: (dx: number, dy: number) => number): Span[] {
  const spans: Span[] = [];
  for (let dy = -range - 1; dy <= range; dy++) {
    for (let dx = -range; dx <= range; dx++) {
      const sign = weight(dx, dy);
      if (sign !== 0 && weight(dx - 1, dy) === sign) spans[spans.length - 1].right = dx;
      else if (sign !== 0) spans.push({ dy, left: dx, right: dx, sign });
    }
  }
  return spans;
}

/**
 * Spans are stored in groups whose total fits a signed byte. A group is the address of its end, and for each span
 * those of the sums to add and to subtract for the chunk's first cell. Returns where the list starts and ends.
 */
function appendSpans(words: number[], spans: Span[]): Run {
  const here = (): number => SPANS_AT + 4 * words.length;
  const start = here();
  let group = -1;
  let totals = [0, 0];
  for (const { dy, left, right, sign } of spans) {
    const side = Number(sign < 0);
    if (group < 0 || totals[side] + right - left + 1 > 127) [group, totals] = [words.push(0) - 1, [0, 0]];
    totals[side] += right - left + 1;
    const ends = [right, left - 1].map((dx) => SUMS_AT + (32 + dy) * ROW_BYTES + 16 + 32 + dx);
    words.push(ends[side], ends[1 - side]);
    words[group] = here();
  }
  return [start, here()];
}

function by(code: CellFunction, value: Int, operator: Operator, constant: number): Int {
  return code.compute(value, operator, code.int(constant));
}

/** Within a chunk, lane k of vector v holds row 8k + v. */
function offsetOfRow(code: CellFunction, y: Int): Int {
  return code.compute(by(code, by(code, y, '&', 7), '<<', 4), '+', by(code, by(code, y, '&', 24), '>>', 1));
}

function sumRows(code: CellFunction, range: number): void {
  const [y, target] = [code.int(32 - range), code.int((32 - range) * ROW_BYTES)];
  const firstByte = (32 - range) >> 3;
  code.repeat(() => {
    const source = code.compute(
      by(code, by(code, y, '>>', 5), '*', 3 * CHUNK_BYTES),
      '+',
      offsetOfRow(code, y),
    );
    let sums = FALSE;
    for (let byte = firstByte; byte < 12 - firstByte; byte += 2) {
      const [low, high] = [LOW_AT, HIGH_AT].map((table, half) => {
        const cells = code.loadByte(source, CHUNK_BYTES * ((byte + half) >> 2) + ((byte + half) & 3));
        return code.load(by(code, cells, '<<', 4), table);
      });
      const own = code.instruction(ADD_BYTES, low, high);
      sums = byte === firstByte ? own : code.instruction(ADD_BYTES, own, code.shuffle(sums, sums, LAST_BYTE));
      code.store(target, SUMS_AT + 16 + 8 * byte, sums);
    }
    code.increase(target, ROW_BYTES);
    code.increase(y, 1);
    return by(code, y, '<', 64 + range);
  });
}

/** With two lists, the first is for the top row and the second for the changes from one row to the next. */
function countRows(code: CellFunction, lists: Run[], sought: Run[][]): void {
  const [y, row, start, end] = [0, 0, ...lists[0]].map((value) => code.int(value));
  const counts = [0, 1, 2, 3].map(() => code.variable(FALSE));
  // The addition moves a run to the very lowest numbers, so that one comparison tests both its ends.
  const tests = sought.map((runs) =>
    runs.map(([first, last]) => [code.constant(0x8000 - first), code.constant(0x8001 + last - first)]),
  );
  code.repeat(() => {
    if (lists.length === 1) for (const count of counts) code.assign(count, FALSE);
    addSpans(code, counts, start, end, row);
    const target = offsetOfRow(code, y);
    for (const [at, runs] of tests.entries()) {
      const masks = counts.map((count) =>
        code.any(
          ...runs.map(([shift, limit]) =>
            code.instruction(IS_LESS, code.instruction(ADD, count, shift), limit),
          ),
        ),
      );
      const [left, right] = [0, 2].map((half) =>
        code.topBits(code.instruction(NARROW, masks[half], masks[half + 1])),
      );
      code.storeInt(target, FOUND_AT + CHUNK_BYTES * at, code.compute(left, '+', by(code, right, '<<', 16)));
    }
    for (const [at, bound] of [start, end].entries()) code.set(bound, code.int(lists[lists.length - 1][at]));
    code.increase(row, ROW_BYTES);
    code.increase(y, 1);
    return by(code, y, '<', 32);
  });
}

function addSpans(code: CellFunction, counts: Wire[], start: Int, end: Int, row: Int): void {
  const entry = by(code, start, '+', 0);
  code.repeat(() => {
    const groupEnd = code.loadInt(entry);
    const totals = [0, 1].map(() => code.variable(FALSE));
    code.increase(entry, 4);
    code.repeat(() => {
      const [added, subtracted] = [0, 4].map((at) => code.compute(code.loadInt(entry, at), '+', row));
      for (const [half, total] of totals.entries()) {
        const span = code.instruction(
          SUBTRACT_BYTES,
          code.load(added, 16 * half),
          code.load(subtracted, 16 * half),
        );
        code.assign(total, code.instruction(ADD_BYTES, total, span));
      }
      code.increase(entry, 8);
      return code.compute(entry, '<', groupEnd);
    });
    for (const [at, count] of counts.entries()) {
      const wide = code.instruction(at % 2 === 0 ? WIDEN_LOW : WIDEN_HIGH, totals[at >> 1]);
      code.assign(count, code.instruction(ADD, count, wide));
    }
    return code.compute(entry, '<', end);
  });
}

function tablesOf(spanWords: number[]): Uint8Array {
  const data = new Uint8Array(SPANS_AT + 4 * spanWords.length);
  for (let byte = 0; byte < 256; byte++) {
    for (let lane = 0; lane < 16; lane++) {
      data[LOW_AT + 16 * byte + lane] = countBits(byte & ((2 << lane) - 1));
      data[HIGH_AT + 16 * byte + lane] = countBits((byte << 8) & ((2 << lane) - 1));
    }
  }
  new Int32Array(data.buffer, SPANS_AT).set(spanWords);
  return data;
}
