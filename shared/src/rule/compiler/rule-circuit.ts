import { familyOf, parseRule, type Rule } from '../rule.ts';
import type { RuleCircuit } from './circuit.ts';

export type { Around, RuleCircuit } from './circuit.ts';

const circuits = new WeakMap<Rule, RuleCircuit>();

/** Refuses what `parseRule` does. What is compiled from the result can be kept in a `WeakMap` by it. */
export function circuitOf(text: string): RuleCircuit {
  const rule = parseRule(text);
  const circuit = circuits.get(rule) ?? familyOf(rule).circuit(rule);
  circuits.set(rule, circuit);
  return circuit;
}
