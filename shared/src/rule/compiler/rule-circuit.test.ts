import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anyMapRule, anyTwoStateRule } from '../../../../test/support/random-rules.ts';
import { parseRule } from '../rule.ts';
import { NAMED_RULES } from '../rule-names.ts';
import { circuitOf } from './rule-circuit.ts';
import { assemble, WasmFunction } from './wasm-function.ts';

const memory = new WebAssembly.Memory({ initial: 1 });
const bytes = new Uint8Array(memory.buffer);

/** Runs the real code on a multiple of 128 cases, where bit i of a case is input i. */
function run(inputCount, cases, build) {
  const stride = cases.length / 8;
  const code = new WasmFunction(1);
  const [at] = code.parameters;
  code.repeat(() => {
    const inputs = Array.from({ length: inputCount }, (_, input) => code.load(at, input * stride));
    const square = (first) => (dx, dy) => inputs[first + 3 * dy + dx + 4];
    code.store(at, inputCount * stride, build(code, square));
    code.increase(at, 16);
    return code.compute(at, '<', code.int(stride));
  });
  bytes.fill(0);
  cases.forEach((bits, place) => {
    for (let input = 0; input < inputCount; input++)
      bytes[input * stride + (place >> 3)] |= ((bits >> input) & 1) << (place & 7);
  });
  new WebAssembly.Instance(assemble({ code }), { host: { memory } }).exports.code(0);
  return cases.map((_, place) => (bytes[inputCount * stride + (place >> 3)] >> (place & 7)) & 1);
}

const SQUARES = [...Array(512).keys()];

function checkTable(text, pairsDown) {
  const circuit = circuitOf(text);
  const { table } = circuit.rule;
  // Under B0 a stored cell is one that differs from the background.
  const backgrounds = table[0] === 0 ? [0, 0] : table[511] === 1 ? [1, 1] : [0, 1, 0];
  expect(circuit.phases).toBe(backgrounds.length - 1);
  for (let phase = 0; phase < circuit.phases; phase++) {
    const fates = run(9, SQUARES, (code, square) => {
      return circuit.next(code, { own: () => square(0)(0, 0), signals: [square(0)], phase, pairsDown })[0];
    });
    const expected = SQUARES.map(
      (bits) => table[backgrounds[phase] ? 511 - bits : bits] ^ backgrounds[phase + 1],
    );
    expect(fates.join('')).toBe(expected.join(''));
  }
}

test('the compiled circuit equals the table on all 512 neighbourhoods, for random rules', () => {
  fc.assert(fc.property(anyTwoStateRule, fc.boolean(), checkTable), { seed: 1, numRuns: 150 });
});

test('and for the rules that have names', () => {
  for (const { rule } of NAMED_RULES.filter(({ rule }) => parseRule(rule).table))
    checkTable(circuitOf(rule).rule.base, true);
});

test('a newborn takes a colour that more than half of its live neighbours have', () => {
  const count = (bits) => bits.toString(2).replaceAll('0', '').length;
  const masks = { moore: 0b111101111, 'von-neumann': 0b010101010, hexagonal: 0b110101011 };
  const rules = fc.oneof(anyTwoStateRule, anyMapRule).filter((text) => circuitOf(text).rule.table[0] === 0);
  const squares = fc.array(fc.nat(2 ** 18 - 1), { minLength: 1024, maxLength: 1024 });
  const property = fc.property(rules, fc.noBias(squares), fc.boolean(), (text, samples, pairsDown) => {
    const circuit = circuitOf(text);
    const { table, neighbourhood } = circuit.rule;
    const cases = samples.map((bits) => (bits & 511) | (bits & (bits << 9)) | (table[bits & 511] << 18));
    const inherited = run(19, cases, (code, square) =>
      circuit.inherit(code, square(0), square(9), square(14)(0, 0), pairsDown),
    );
    const mask = masks[neighbourhood];
    const expected = cases.map((bits) => {
      if (bits >> 18 === 0) return 0;
      return bits & 16 ? (bits >> 13) & 1 : Number(2 * count((bits >> 9) & mask) > count(bits & mask));
    });
    expect(inherited.join('')).toBe(expected.join(''));
  });
  fc.assert(property, { seed: 2, numRuns: 40, endOnFailure: true });
});
