import { familyOf, parseRule } from '../rule.ts';
import type { RuleCircuit } from './circuit.ts';

export type { Around, RuleCircuit } from './circuit.ts';

// Every replay opens a universe, and a rule takes milliseconds.
const recent = new Map<string, RuleCircuit>();
const MOST_RECENT = 64;

/** Refuses what `parseRule` does. What is compiled from the result can be kept in a `WeakMap` by it. */
export function circuitOf(text: string): RuleCircuit {
  const circuit = recent.get(text) ?? compile(text);
  recent.delete(text);
  recent.set(text, circuit).set(circuit.rule.name, circuit);
  for (const oldest of recent.keys()) if (recent.size > MOST_RECENT) recent.delete(oldest);
  return circuit;
}

function compile(text: string): RuleCircuit {
  const rule = parseRule(text);
  return familyOf(rule).circuit(rule);
}
