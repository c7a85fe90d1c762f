import type { Ballot, Proposal } from './model.ts';

/** What may be proposed in place of a rewind that would drop edits, from the generation `present`. Both keep them. */
export function alternativesTo({ proposal, drops }: Ballot, present = 0): Proposal[] {
  if (proposal.kind !== 'rewind' || !drops) return [];
  const to = 'to' in proposal ? proposal.to : present - proposal.generations;
  return [{ kind: 'restart' }, { kind: 'replay', to: Math.max(0, to) }];
}
