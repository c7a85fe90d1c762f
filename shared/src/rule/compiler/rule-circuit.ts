import { familyOf, parseRule } from '../loaded-rules.ts';
import type { Rule } from '../rule-facts.ts';
import type { RuleCircuit } from './circuit.ts';

export type { Around, RuleCircuit } from './circuit.ts';

/** A larger circuit lasts only as long as a universe uses it. */
const KEPT_BYTES = 2 ** 20;

const circuits = new WeakMap<Rule, { deref(): RuleCircuit | undefined }>();

/** Refuses what `parseRule` does. What is compiled from the result can be kept in a `WeakMap` by it. */
export function circuitOf(text: string): RuleCircuit {
  const rule = parseRule(text);
  const circuit = circuits.get(rule)?.deref() ?? familyOf(rule).circuit(rule);
  circuits.set(rule, (circuit.bytes ?? 0) > KEPT_BYTES ? new WeakRef(circuit) : { deref: () => circuit });
  return circuit;
}
