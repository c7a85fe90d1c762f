import type { Wire } from './logic.ts';
import { I32, type Int, SIMD, WasmFunction } from './wasm-function.ts';

const [I64, RETURN] = [0x7e, 0x0f];
const [I64_CONST, I64_IS_ZERO, I64_CTZ, I64_POPCNT, I64_SUB, I64_AND, I64_OR] = [
  0x42, 0x50, 0x7a, 0x7b, 0x7d, 0x83, 0x84,
];
const [TO_I32, TO_I64] = [0xa7, 0xad];
const [EXTRACT_HALF, BYTE_MASK] = [0x1d, 0x64];
const [GET, LOAD_BYTE, STORE_INT, CONST] = [0x20, 0x2d, 0x36, 0x0c];
const SHIFT_LEFT = [0xab, 1];

/** A function that works on cells as numbers, not only as bits, and returns vectors. */
export class CellFunction extends WasmFunction {
  /** Returns these vectors. */
  give(wires: Wire[]): void {
    for (const wire of wires) this.push(wire);
    this.code.push(RETURN);
    this.results = wires.length;
  }

  loadByte(address: Int, offset: number): Int {
    this.emit(GET, address);
    this.code.push(LOAD_BYTE);
    this.emit(0, offset);
    return this.keep(I32) as Int;
  }

  storeInt(address: Int, offset: number, value: Int): void {
    for (const operand of [address, value]) this.emit(GET, operand);
    this.code.push(STORE_INT);
    this.emit(2, offset);
  }

  /** A vector with this number in every lane of 16 bits. */
  constant(value: number): Wire {
    this.code.push(SIMD, CONST, ...new Uint8Array(new Uint16Array(8).fill(value).buffer));
    return this.keepVector();
  }

  countBits(wire: Wire): Int {
    const [low, high] = this.halvesOf(wire).map((half) => this.scalar(I32, [I64_POPCNT, TO_I32], half));
    return this.compute(low, '+', high);
  }

  /** Runs the body for the place of each bit that is set, of which there must be one. It has one branch in all. */
  forEachBit(wire: Wire, body: (place: Int) => void): void {
    const [low, high] = this.halvesOf(wire);
    this.repeat(() => {
      const isHigh = this.scalar(I32, [I64_IS_ZERO], low);
      const [inLow, inHigh] = [low, high].map((half) => this.scalar(I32, [I64_CTZ, TO_I32], half));
      const dropLowest = (half: Int, one: number[], ...operands: Int[]): void =>
        this.set(half, this.scalar(I64, [...one, I64_SUB, I64_AND], half, half, ...operands));
      dropLowest(low, [I64_CONST, 1]);
      dropLowest(high, [TO_I64], isHigh);
      body(this.choose(isHigh, this.compute(inLow, '+', inHigh), inLow));
      return this.compute(this.scalar(I32, [I64_OR, I64_IS_ZERO], low, high), '^', this.int(1));
    });
  }

  /** The top bit of each byte, once all are shifted up by less than 8. */
  topBits(wire: Wire, shift?: Int): Int {
    this.push(wire);
    if (shift === undefined) return this.scalar(I32, [SIMD, BYTE_MASK]);
    return this.scalar(I32, [SIMD, ...SHIFT_LEFT, SIMD, BYTE_MASK], shift);
  }

  private halvesOf(wire: Wire): Int[] {
    return [0, 1].map((half) => {
      this.push(wire);
      return this.scalar(I64, [SIMD, EXTRACT_HALF, half]);
    });
  }
}
